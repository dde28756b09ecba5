"""What is selected. Views watch it, and never call each other."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from lanescope.core.trace.details import Flow, SourceChangedError, flows_of, slice_args
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.tree import Card
from lanescope.widgets.jobs import Job


@dataclass(frozen=True)
class Details:
    # None if the file has changed since it was indexed.
    args: dict[str, Any] | None
    flows: list[Flow]


class Selection(QObject):
    """A slice of a card, a card alone, or nothing."""

    changed = Signal()
    # Asks the views to bring the selection into sight.
    reveal_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.card: Card | None = None
        self.slice: Slice | None = None
        # Arrives a moment after the slice.
        self.details: Details | None = None
        self._job = Job(self)

    def select(self, card: Card | None, slice_id: int | None = None) -> None:
        self.card, self.slice, self.details = card, None, None
        self._job.cancel()
        if card and slice_id is not None:
            self.slice = card.trace.slice(slice_id)
            self._job.start(lambda: _look_up(card, slice_id), self._take_details)
        self.changed.emit()

    def reveal(self, card: Card, slice_id: int | None = None) -> None:
        self.select(card, slice_id)
        self.reveal_wanted.emit()

    def _take_details(self, details: Details) -> None:
        self.details = details
        self.changed.emit()


def _look_up(card: Card, slice_id: int) -> Details:
    try:
        args = slice_args(card.trace, slice_id)
    except SourceChangedError:
        args = None
    return Details(args, flows_of(card.trace, slice_id))
