"""Type a few letters, choose from a list: for commands and for lanes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from lanescope.widgets.theme import theme

_MOST_SHOWN, _WIDTH, _HEIGHT = 200, 600, 380
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Choice(NamedTuple):
    text: str
    run: Callable[[], object]
    hint: str = ""


def _distance(choice: Choice, phrase: str) -> tuple[bool, ...]:
    """Best is the last part of a path typed in full, then its start, then words in their order."""
    text = choice.text.casefold()
    name = text.rpartition(" › ")[2]
    return name != phrase, not name.startswith(phrase), phrase not in text


class Palette(QFrame):
    def __init__(self, window: QWidget, prompt: str, choices: Sequence[Choice]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices, self._shown = choices, list[Choice]()
        self.field, self.list = QLineEdit(placeholderText=prompt), QTreeWidget(columnCount=2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        column = QVBoxLayout(self)
        column.addWidget(self.field)
        column.addWidget(self.list)
        self.field.textChanged.connect(self._narrow)
        self.field.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self._narrow("")
        self.resize(_WIDTH, _HEIGHT)
        self.move(window.mapToGlobal(QPoint((window.width() - _WIDTH) // 2, 60)))
        self.show()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _narrow(self, text: str) -> None:
        words = text.casefold().split()
        fitting = (c for c in self._choices if all(word in c.text.casefold() for word in words))
        phrase = " ".join(words)
        self._shown = sorted(fitting, key=lambda choice: _distance(choice, phrase))[:_MOST_SHOWN]
        self.list.clear()
        for choice in self._shown:
            item = QTreeWidgetItem(self.list, [choice.text, choice.hint])
            item.setForeground(1, theme().colour("quiet_text"))
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _run(self) -> None:
        row = self.list.currentIndex().row()
        if row >= 0:
            self.close()
            self._shown[row].run()
