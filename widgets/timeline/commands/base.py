"""What every group of commands needs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from lanescope.core.trace.view.board import Board
from lanescope.core.trace.view.tree import Node
from lanescope.widgets.actions import Action
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.selection import Selection
from lanescope.widgets.timeline.state import TimelineState

if TYPE_CHECKING:
    from lanescope.widgets.timeline.view import TimelineView

T = TypeVar("T")


class Commands:
    def __init__(self, view: "TimelineView") -> None:
        self.view = view
        self.job = Job(view)

    def actions(self) -> list[Action]:
        raise NotImplementedError

    @property
    def state(self) -> TimelineState:
        return self.view.state

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def selection(self) -> Selection:
        return self.state.selection

    def is_open(self) -> bool:
        return bool(self.state.cards)

    def has_slice(self) -> bool:
        return self.selection.slice is not None

    def list_lanes(self, describe: Callable[[list[Node]], T], offer: Callable[[T], object]) -> None:
        """Naming thousands of lanes is too slow for the UI thread."""
        state, nodes = self.state, [node for node in self.board.nodes() if not node.merged_into]

        def deliver(described: T) -> None:
            if state is self.state:
                offer(described)

        self.job.start(partial(describe, nodes), deliver)

    def warn(self, key: str, **values: object) -> None:
        self.state.warned.emit(partial(tr, key, **values))
