"""What every group of commands needs."""

from functools import partial
from typing import TYPE_CHECKING

from lanescope.core.trace.view.board import Board
from lanescope.widgets.actions import Action
from lanescope.widgets.language import tr
from lanescope.widgets.selection import Selection
from lanescope.widgets.timeline.state import TimelineState

if TYPE_CHECKING:
    from lanescope.widgets.timeline.view import TimelineView


class Commands:
    def __init__(self, view: "TimelineView") -> None:
        self.view = view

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

    def warn(self, key: str, **values: object) -> None:
        self.state.warned.emit(partial(tr, key, **values))
