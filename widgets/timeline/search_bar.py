"""The search field, and the count of matches into which a number can be typed."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QIntValidator, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.timeline.state import TimelineState

OPTIONS = ("match_case", "whole_name", "is_regex", "in_args")
_TYPING_PAUSE_MS = 150


class SearchBar(QWidget):
    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.state = state
        self.field = QLineEdit(clearButtonEnabled=True)
        self.field.setMinimumWidth(110)
        self.field.setMaximumWidth(280)
        self._glass = self.field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.position_field = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        self.position_field.setValidator(QIntValidator(1, 2**31 - 1, self))
        self.position_field.returnPressed.connect(self._go_to_typed)
        self.count_label = ElidedLabel("quiet")
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.submit)
        self.field.textChanged.connect(lambda: self._pause.start())
        self._result_buttons: list[QWidget] = []
        follow_appearance(self.refresh)

    def lay_out(self, actions: ActionTable) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(1)
        row.addWidget(self.field, 100)
        for option in OPTIONS:
            row.addWidget(actions.button(f"search_{option}"))
        row.addSpacing(4)
        row.addWidget(self.position_field)
        row.addWidget(self.count_label)
        for name in ("search_previous", "search_next", "search_hides_others", "show_find"):
            self._result_buttons.append(actions.button(name))
            row.addWidget(self._result_buttons[-1])
        row.addStretch(1)
        self.refresh()

    @property
    def is_waiting(self) -> bool:
        return self._pause.isActive()

    def set_state(self, state: TimelineState) -> None:
        self.state = state
        self.show_query()

    def show_query(self) -> None:
        self._pause.stop()
        with QSignalBlocker(self.field):
            self.field.setText(self.state.search.query.text)
        self.refresh()

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def submit(self) -> None:
        self._pause.stop()
        self.state.search.change(text=self.field.text())

    def step(self, steps: int) -> None:
        """Stepping is a search of all ranks, so it loads those that are not yet."""
        self.submit()
        if self.field.text():
            self.state.load(self.state.unloaded)
        self.state.search.step(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.field.hasFocus():
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def refresh(self) -> None:
        search = self.state.search
        self.field.setPlaceholderText(tr("search.placeholder"))
        self._glass.setIcon(icon("search", "quiet_text"))
        has_matches = bool(search.total) and not search.is_running
        self.position_field.setVisible(has_matches)
        self.position_field.setToolTip(tr("search.position_tip"))
        self.position_field.setText("" if search.position is None else str(search.position + 1))
        self.position_field.setFixedWidth(
            self.fontMetrics().horizontalAdvance(f"{search.total}000")
        )
        for button in self._result_buttons:
            button.setVisible(has_matches)
        count = f" / {search.total:,} "
        # A long message may give way, but not the count.
        self.count_label.setMinimumWidth(self.fontMetrics().horizontalAdvance(count) + 2)
        if search.is_running or search.problem:
            text = tr(search.problem or "search.running")
        elif has_matches:
            text = count
        else:
            text = tr("search.nothing") if search.query.text else ""
        if search.rows is not None and not search.is_running and self.state.unloaded:
            text = f"{text.rstrip()} · {tr('find.more_ranks', count=len(self.state.unloaded))}"
        self.count_label.setText(text)

    def _go_to_typed(self) -> None:
        search, (typed, _) = self.state.search, self.locale().toInt(self.position_field.text())
        search.go_to(min(typed, search.total) - 1)
