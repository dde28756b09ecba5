"""The categories of flows that are drawn for the whole view."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from lanescope.core.trace.model import Trace
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.colours import STRONG
from lanescope.core.trace.view.flow_index import FlowIndex, categories_of
from lanescope.widgets.jobs import Job


class FlowLayer(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.shown: set[str] = set()
        self.indexes: dict[Trace, FlowIndex] = {}
        self._traces: list[Trace] = []
        self._indexing, self._listing = Job(self), Job(self)

    def set_cards(self, cards: list[Card]) -> None:
        self._traces = list(dict.fromkeys(card.trace for card in cards))
        self.show(self.shown)

    def list_categories(self, deliver: Callable[[list[str]], None]) -> None:
        traces = self._traces
        self._listing.start(lambda: sorted(set().union(*map(categories_of, traces))), deliver)

    def show(self, categories: set[str]) -> None:
        self.shown = categories
        if categories and (missing := [each for each in self._traces if each not in self.indexes]):
            self._indexing.start(lambda: {each: FlowIndex(each) for each in missing}, self._take)
        self.changed.emit()

    def colours(self) -> dict[str, int]:
        return {name: STRONG[(n + 1) % len(STRONG)] for n, name in enumerate(sorted(self.shown))}

    def _take(self, indexes: dict[Trace, FlowIndex]) -> None:
        self.indexes |= indexes
        self.changed.emit()
