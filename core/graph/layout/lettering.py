"""The texts of a drawing, and the room that they take."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache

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
        self._advance, self._translate = advance, cache(translate)

    def widths(self, texts: Sequence[str], font: Font) -> Array:
        lines = list(map(on_one_line, texts))
        characters = np.frombuffer("".join(lines).encode("utf-32-le"), np.uint32)
        distinct, places = np.unique(characters, return_inverse=True)
        advances = np.array([self._advance(font, chr(each)) for each in distinct.tolist()])
        running = np.append(0, np.cumsum(advances[places]))
        return np.diff(running[np.cumsum([0, *map(len, lines)])])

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
