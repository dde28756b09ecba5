"""The rows of the timeline as a tree: hosts, cards, processes, lanes."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate, english
from lanescope.core.trace.model import Lane
from lanescope.core.trace.outline import Branch
from lanescope.core.trace.schema import LaneKind
from lanescope.core.trace.view.stacks import Stack

if TYPE_CHECKING:
    from lanescope.core.trace.view.card import Card

HOST, CARD, PROCESS = -1, 0, 1
_OPEN_COUNTERS, _OPEN_STACK_ROWS, _OPEN_THREAD_ROWS = 4, 6, 40


class Node:
    def __init__(self, branch: Branch, card: "Card", parent: "Node | None", level: int) -> None:
        self.branch, self.card, self.parent, self.lane = branch, card, parent, branch.lane
        self.level = level
        kind = self.lane.kind if self.lane else None
        self.is_counter = kind == LaneKind.COUNTER
        self.is_python_stack = kind == LaneKind.PYTHON_STACK
        self.has_slices = bool(self.lane and not self.is_counter and not self.lane.holds_instants)
        self.children = [Node(child, card, self, level + 1) for child in branch.children]
        self.collapsed = self.starts_collapsed = self._starts_collapsed()
        self.hidden = False
        # Nanoseconds by which a card or a process is moved to the left.
        self.offset = 0
        # Rows in use within the view, while heights fit themselves.
        self.fitted_rows: int | None = None
        # Set where the lane is not drawn as it was indexed.
        self.restacked: Stack | None = None
        self.merges: tuple[Node, ...] = ()
        self.merged_into: Node | None = None

    def title(self, translate: Translate = english) -> str:
        return self.branch.title(translate)

    def path(self, translate: Translate = english) -> str:
        return " › ".join(each.title(translate) for each in [self, *self.ancestors()][::-1])

    @property
    def process(self) -> "Node | None":
        if self.level > PROCESS and self.parent:
            return self.parent.process
        return self if self.level == PROCESS else None

    @property
    def shift(self) -> int:
        """From file time to the timeline's clock."""
        process = self.process
        return self.card.shift - (process.offset if process else 0)

    @property
    def is_stream(self) -> bool:
        is_thread = self.lane is not None and self.lane.kind == LaneKind.THREAD
        return is_thread and (bool(self.merges) or self.branch.name.lower().startswith("stream"))

    @property
    def can_collapse(self) -> bool:
        return bool(self.children) or self.row_count > 1

    @property
    def row_count(self) -> int:
        return (self.restacked or self.lane).row_count if self.lane else 0

    @property
    def sub_lanes(self) -> list["Node"]:
        """Its children; for merged streams, theirs."""
        if not self.merges:
            return self.children
        return [each for stream in self.merges for each in stream.children]

    @property
    def lanes(self) -> list[Lane]:
        return [each.lane for each in self.merges or (self,) if each.lane]

    @property
    def stack(self) -> Stack:
        assert self.lane
        return self.restacked or Stack(self.card.row_data, self.lane.first_row, self.lane.row_count)

    def walk(self) -> Iterator["Node"]:
        """From top to bottom. Nested generators would take twice as long."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            if node.children:
                waiting += reversed(node.children)

    def ancestors(self) -> Iterator["Node"]:
        """Nearest first."""
        node = self.parent
        while node:
            yield node
            node = node.parent

    @cached_property
    def key(self) -> str:
        """Its name within its rank, under which it is saved."""
        if self.level < CARD:
            return json.dumps([None, "host"])
        parts: list[str | None] = []
        if lane := self.lane:
            kind = "merged" if self.merges else lane.kind.name.lower()
            parts = [kind, lane.pid, lane.tid, lane.name]
            parts += [lane.counter_id, lane.series, lane.accelerator] if self.is_counter else []
        elif self.level >= PROCESS:
            parts = [self.branch.pid, self.branch.name][: 1 + (self.level > PROCESS)]
        return json.dumps([self.card.device, "card", *parts])

    @cached_property
    def counter_count(self) -> int:
        return self.is_counter + sum(child.counter_count for child in self.children)

    @cached_property
    def busy_rows(self) -> Array:
        """Rows that together cover all the time in which anything below is running."""
        lanes = (node.lane for node in self.walk() if node.lane and node.has_slices)
        rows = [lane.first_row + depth for lane in lanes for depth in range(lane.root_rows)]
        return np.array(rows, np.int64)

    def _starts_collapsed(self) -> bool:
        """Whatever would push the slices off the screen."""
        if self.lane:
            is_sub_lane = self.is_python_stack and self.level > PROCESS + 1
            return self.lane.row_count > (_OPEN_STACK_ROWS if is_sub_lane else _OPEN_THREAD_ROWS)
        only_counters = all(child.is_counter or not child.lane for child in self.children)
        return self.level >= PROCESS and only_counters and self.counter_count > _OPEN_COUNTERS


class HiddenNote(Node):
    """Stands under a parent for its hidden children."""

    def __init__(self, hidden: list[Node]) -> None:
        first = hidden[0]
        super().__init__(
            Branch(str(len(hidden)), "lane.hidden"), first.card, first.parent, first.level
        )
