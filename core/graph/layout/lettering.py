"""The texts of a drawing, and the room that they take."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache, partial

import numpy as np

from lanescope.core.graph.hierarchy import ROOT, Hierarchy, Role
from lanescope.core.graph.wording import edge_label, time_text
from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate

_LONGEST_TEXT = 160


class Font(Enum):
    """Its height in pixels, and whether it is bold."""

    LABEL = 13, False
    SCOPE = 13, True
    SMALL = 11, False


def on_one_line(text: str) -> str:
    """Only what could not be anyone's name is cut."""
    line = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    return line if len(line) <= _LONGEST_TEXT else line[: _LONGEST_TEXT - 1] + "…"


def _width(advance: Callable[[str], float], text: str) -> float:
    return sum(map(advance, on_one_line(text)))


class Lettering:
    def __init__(
        self,
        hierarchy: Hierarchy,
        advance: Callable[[Font, str], float],
        translate: Translate,
        times: Array | None = None,
    ) -> None:
        """`advance` measures one character. `times` are each item's milliseconds."""
        self.hierarchy, self.times = hierarchy, times
        self._translate = cache(translate)
        self._widths = {
            font: cache(partial(_width, cache(partial(advance, font)))) for font in Font
        }

    def widths(self, texts: Sequence[str], font: Font) -> Array:
        return np.array(list(map(self._widths[font], texts)), np.float64)

    def caption(self, item: int) -> str:
        hierarchy, graph = self.hierarchy, self.hierarchy.graph
        if self.times is not None and self.times[item]:
            return time_text(self.times[item], self.times[ROOT])
        role = hierarchy.roles[item]
        if role == Role.NAMESPACE and not graph.is_pipeline:
            count = int(hierarchy.operator_counts[item])
            if count > 1:
                return self._translate("graph.operators", count=f"{count:,}")
            only = item + np.argmax(hierarchy.roles[item : hierarchy.ends[item]] == Role.OPERATOR)
            return graph.types[hierarchy.nodes[only]]
        if role == Role.OPERATOR:
            kind = graph.types[hierarchy.nodes[item]]
            return "" if hierarchy.labels[item].lstrip("(").startswith(kind) else kind
        return ""

    def wire_label(self, edge: int, count: int) -> str:
        """Of `count` edges that are drawn as one, given the first."""
        edges = self.hierarchy.edges
        if edges.is_control[edge]:
            return ""
        if count > 1:
            return self._translate("graph.edges", count=count)
        return edge_label(self.hierarchy.graph, int(edges.origins[edge]), self._translate)

    def more(self, count: int) -> str:
        return self._translate("graph.more", count=count)
