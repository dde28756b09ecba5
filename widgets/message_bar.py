"""Says what went wrong, across the top of the window, without stopping the user's work."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolBar, QToolButton

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label, shortened

_MOST_LINES, _LONGEST_LINE = 3, 600
# The width of all but the text.
_AROUND = 80


class MessageBar(QToolBar):
    def __init__(self) -> None:
        super().__init__(movable=False)
        self.setObjectName("message_bar")
        self.toggleViewAction().setVisible(False)
        self._messages: list[Callable[[], str]] = []
        self._sign, self.label, self.close_button = QLabel(), plain_label(), QToolButton()
        self.label.setWordWrap(True)
        self.label.setIndent(8)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.close_button.clicked.connect(self.dismiss)
        for widget in (self._sign, self.label, self.close_button):
            self.addWidget(widget)
        follow_appearance(self.refresh)

    def add(self, message: Callable[[], str]) -> None:
        """A function, so that the message follows the language."""
        if all(each() != message() for each in self._messages):
            self._messages.append(message)
        self.refresh()

    def dismiss(self) -> None:
        self._messages.clear()
        self.refresh()

    def refresh(self) -> None:
        lines = [shortened(each(), _LONGEST_LINE) for each in self._messages[:_MOST_LINES]]
        if len(self._messages) > _MOST_LINES:
            lines.append(tr("message.more", count=len(self._messages) - _MOST_LINES))
        self.label.setText("\n".join(lines))
        self._sign.setPixmap(icon("warning", "error").pixmap(16, 16))
        self.close_button.setIcon(icon("close"))
        self.close_button.setToolTip(tr("dock.button.close"))
        self.setVisible(bool(lines))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """A toolbar takes the height that wrapped text would have if it were narrow."""
        self.label.setMinimumHeight(0)
        self.label.setFixedHeight(max(self.label.heightForWidth(self.width() - _AROUND), 0))
