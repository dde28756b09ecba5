"""Searches slice names as the user types, and steps through the matches rank by rank."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from lanescope.core.trace.search import Matches, find_by_name
from lanescope.core.trace.view.tree import Card
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.timeline.state import TimelineState


class SearchBar(QWidget):
    changed = Signal()

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.state = state
        self.field = QLineEdit(clearButtonEnabled=True)
        self.setMinimumWidth(130)
        self.setMaximumWidth(300)
        self._glass = self.field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.count_label = plain_label("quiet")
        self._results: dict[Card, Matches] = {}
        self._position: int | None = None
        self._steps_owed = 0
        self._searching, self._stepping = Job(self), Job(self)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self.search)
        self.field.textChanged.connect(self._typed)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.field)
        follow_appearance(self._refresh)

    @property
    def total(self) -> int:
        return sum(map(len, self._results.values()))

    @property
    def is_busy(self) -> bool:
        return self._pause.isActive() or self._searching.is_busy

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def search(self) -> None:
        self._pause.stop()
        self._stepping.cancel()
        text, cards = self.field.text(), list(self.state.cards)
        if text:
            self._searching.start(
                lambda: {card: find_by_name(card.trace, text) for card in cards}, self._show
            )
        else:
            self._searching.cancel()
            self._show({})

    def step(self, steps: int) -> None:
        if self.is_busy:
            self._steps_owed = steps
            if self._pause.isActive():
                self.search()
        elif self.total:
            before = min(-steps, 0) if self._position is None else self._position
            self._go_to((before + steps) % self.total)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _typed(self) -> None:
        self._steps_owed = 0
        self._pause.start()

    def _show(self, results: dict[Card, Matches]) -> None:
        self._results, self._position = results, None
        self.state.matches = {card: found.ids for card, found in results.items()} or None
        self.state.view_changed.emit()
        self._refresh()
        steps, self._steps_owed = self._steps_owed, 0
        if steps:
            self.step(steps)

    def _go_to(self, position: int) -> None:
        self._position = position
        self._refresh()
        for card, found in self._results.items():  # noqa: B007
            if position < len(found):
                break
            position -= len(found)
        selection = self.state.selection
        self._stepping.start(lambda: found.nth(position), lambda hit: selection.reveal(card, hit))

    def _refresh(self) -> None:
        self.field.setPlaceholderText(tr("search.placeholder"))
        self._glass.setIcon(icon("search", "quiet_text"))
        if self._position is not None:
            self.count_label.setText(f"{self._position + 1:,} / {self.total:,}")
        elif self._results:
            self.count_label.setText(tr("search.count", count=f"{self.total:,}"))
        else:
            self.count_label.clear()
        self.changed.emit()
