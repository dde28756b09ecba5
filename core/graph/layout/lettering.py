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

    def captions(self, items: Array) -> list[str]:
        columns = items, self.hierarchy.roles[items], self.hierarchy.nodes[items]
        return list(map(self._caption, *map(np.ndarray.tolist, columns)))

    def _caption(self, item: int, role: int, node: int) -> str:
        hierarchy, graph = self.hierarchy, self.hierarchy.graph
        if self.times is not None and self.times[item]:
            return time_text(self.times[item], self.times[ROOT])
        if role == Role.NAMESPACE and not graph.is_pipeline:
            count = int(hierarchy.operator_counts[item])
            if count > 1:
                return self._translate("graph.operators", count=f"{count:,}")
            only = item + hierarchy.roles[item : hierarchy.ends[item]].tolist().index(Role.OPERATOR)
            return graph.types[hierarchy.nodes[only]]
        if role == Role.OPERATOR:
            kind = graph.types[node]
            return "" if hierarchy.labels[item].lstrip("(").startswith(kind) else kind
        return ""

    def edge_labels(self, edges: Array) -> list[str]:
        graph, origins = self.hierarchy.graph, self.hierarchy.edges.origins[edges]
        return [edge_label(graph, origin, self._translate) for origin in origins.tolist()]

    def wire_labels(self, edges: Array, counts: Array) -> list[str]:
        """Of edges that are drawn as one, given the first and their count."""
        is_control = self.hierarchy.edges.is_control[edges].tolist()
        wires = zip(self.edge_labels(edges), counts.tolist(), is_control, strict=True)
        return [
            "" if waits else self._translate("graph.edges", count=count) if count > 1 else label
            for label, count, waits in wires
        ]

    def more(self, count: int) -> str:
        return self._translate("graph.more", count=count)
