"""The rows of the timeline as a tree: a card for each rank, then its processes and lanes."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate, english
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.model import Lane
from lanescope.core.trace.outline import Branch, outline
from lanescope.core.trace.schema import LaneKind
from lanescope.core.trace.view.colours import name_colours
from lanescope.core.trace.view.rows import RowData

_OPEN_COUNTERS, _OPEN_STACK_ROWS, _OPEN_THREAD_ROWS = 4, 6, 40
_LONGEST_LABEL = 200


class Node:
    def __init__(self, branch: Branch, card: "Card", parent: "Node | None") -> None:
        self.branch, self.card, self.parent, self.lane = branch, card, parent, branch.lane
        self.level: int = parent.level + 1 if parent else 0
        self.children = [Node(child, card, self) for child in branch.children]
        self.collapsed = self._starts_collapsed()

    def title(self, translate: Translate = english) -> str:
        return self.branch.title(translate)

    @property
    def shift(self) -> int:
        return self.card.shift

    @property
    def is_counter(self) -> bool:
        return self.lane is not None and self.lane.kind == LaneKind.COUNTER

    @property
    def can_collapse(self) -> bool:
        return bool(self.children) or (self.lane is not None and self.lane.row_count > 1)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> Iterator["Node"]:
        """Nearest first."""
        node = self.parent
        while node:
            yield node
            node = node.parent

    @cached_property
    def counter_count(self) -> int:
        return self.is_counter + sum(child.counter_count for child in self.children)

    @cached_property
    def busy_rows(self) -> Array:
        """Rows that together cover all the time in which anything below is running."""
        lanes = (node.lane for node in self.walk() if node.lane and not node.lane.holds_instants)
        rows = [lane.first_row + depth for lane in lanes for depth in range(lane.root_rows)]
        return np.array(rows, np.int64)

    def _starts_collapsed(self) -> bool:
        """Whatever would push the slices off the screen."""
        if self.lane:
            is_stack = self.lane.kind == LaneKind.PYTHON_STACK and self.level > 2
            return self.lane.row_count > (_OPEN_STACK_ROWS if is_stack else _OPEN_THREAD_ROWS)
        only_counters = all(child.is_counter or not child.lane for child in self.children)
        return bool(self.parent) and only_counters and self.counter_count > _OPEN_COUNTERS


class Card:
    """One rank. Building it takes time with many lanes, so do it off the UI thread."""

    def __init__(self, indexed: IndexedRank) -> None:
        self.indexed = indexed
        self.trace = trace = indexed.open()
        self.row_data = RowData.of(trace)
        self.name_colours = name_colours(trace)
        if trace.rank is None:
            top = Branch(indexed.source.path.name)
        else:
            top = Branch(str(trace.rank), "lane.rank")
        top.children = outline(trace)
        self.root = Node(top, self, None)
        self._nodes = {node.lane.id: node for node in self.root.walk() if node.lane}
        self.label = lru_cache(1 << 14)(
            lambda name: " ".join(trace.text(name)[:_LONGEST_LABEL].split())
        )

    @property
    def shift(self) -> int:
        """From file time to the timeline's clock."""
        return self.trace.manifest.base_time_ns or 0

    @property
    def extent(self) -> tuple[int, int]:
        return self.trace.manifest.first_ns + self.shift, self.trace.manifest.last_ns + self.shift

    def node_of(self, lane: Lane) -> Node:
        return self._nodes[lane.id]
