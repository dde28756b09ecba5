"""Puts nodes one under another, and scrolls them. Distances are logical pixels."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lanescope.core.trace.view.tree import PROCESS, Node

ROW_HEIGHT, LANE_PADDING = 18, 3
_CARD_HEIGHT, _GROUP_HEIGHT, _COUNTER_HEIGHT = 26, 23, 38
LANE_HEIGHT = ROW_HEIGHT + 2 * LANE_PADDING
# A collapsed lane squeezes this many depths into the height of one.
THUMBNAIL_ROWS = 9


class Placed(NamedTuple):
    """A node on screen. Its pane shows only what lies between `ceiling` and `floor`."""

    node: Node
    top: int
    height: int
    ceiling: int
    floor: int

    @property
    def rows(self) -> int:
        if self.node.lane and self.node.collapsed:
            return min(self.node.row_count, THUMBNAIL_ROWS)
        return max((self.height - 2 * LANE_PADDING) // ROW_HEIGHT, 1)

    @property
    def pitch(self) -> int:
        return ROW_HEIGHT // self.rows if self.node.collapsed else ROW_HEIGHT

    def row_top(self, depth: int) -> int:
        return self.top + LANE_PADDING + min(depth, self.rows - 1) * self.pitch

    def depth_at(self, y: float) -> int:
        return min(max(int(y - self.top - LANE_PADDING) // self.pitch, 0), self.rows - 1)

    def visible_depths(self) -> range:
        return range(self.depth_at(self.ceiling), self.depth_at(self.floor - 1) + 1)


def height_of(node: Node) -> int:
    if node.lane is None:
        return _GROUP_HEIGHT if node.level >= PROCESS else _CARD_HEIGHT
    if node.is_counter:
        return _COUNTER_HEIGHT
    rows = 1 if node.collapsed else node.fitted_rows or node.row_count
    return LANE_HEIGHT + (rows - 1) * ROW_HEIGHT


class Pane:
    def __init__(self) -> None:
        self.top = self.height = self._scroll = 0
        self.nodes: list[Node] = []
        self._tops = [0]
        self._places: dict[Node, int] = {}

    @property
    def content_height(self) -> int:
        return self._tops[-1]

    @property
    def most_scroll(self) -> int:
        return max(self.content_height - self.height, 0)

    @property
    def scroll(self) -> int:
        return min(self._scroll, self.most_scroll)

    @scroll.setter
    def scroll(self, value: int) -> None:
        self._scroll = min(max(value, 0), self.most_scroll)

    def scroll_to(self, node: Node, hidden_part: int) -> None:
        """Holds even while the pane has no size yet."""
        self._scroll = max(self._tops[self._places[node]] + hidden_part, 0)

    def arrange(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self._tops = list(accumulate(map(height_of, self.nodes), initial=0))
        self._places = {node: index for index, node in enumerate(self.nodes)}

    def visible(self) -> Iterator[Placed]:
        index, bottom = bisect_right(self._tops, self.scroll) - 1, self.scroll + self.height
        while index < len(self.nodes) and self._tops[index] < bottom:
            yield self._placed(index)
            index += 1

    def at(self, y: float) -> Placed | None:
        index = bisect_right(self._tops, y - self.top + self.scroll) - 1
        inside = self.top <= y < self.top + self.height and index < len(self.nodes)
        return self._placed(index) if inside else None

    def find(self, node: Node) -> Placed | None:
        """Where the node is, on screen or off."""
        return self._placed(self._places[node]) if node in self._places else None

    def _placed(self, index: int) -> Placed:
        top, bottom = self._tops[index : index + 2]
        floor = self.top + self.height
        return Placed(
            self.nodes[index], top - self.scroll + self.top, bottom - top, self.top, floor
        )
