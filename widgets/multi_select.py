"""A searchable list of things to tick, and a popup to hold such lists."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.theme import theme

_State = Qt.CheckState


class MultiSelect(QWidget):
    def __init__(
        self,
        title: str,
        choices: Mapping[Any, str],
        ticked: Collection[Any],
        changed: Callable[[set[Any]], object],
    ) -> None:
        """`choices` gives each value's text."""
        super().__init__()
        self._values, self._changed = list(choices), changed
        self.field = QLineEdit(placeholderText=tr("choose.search"), clearButtonEnabled=True)
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setIconSize(QSize(10, 10))
        # The style outlines a box in a darker window colour, which a dark list would swallow.
        palette = self.list.palette()
        palette.setColor(QPalette.ColorRole.Window, theme().colour("quiet_text"))
        self.list.setPalette(palette)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items = [QListWidgetItem(text, self.list) for text in choices.values()]
        for value, item in zip(self._values, self.items, strict=True):
            # The whole row toggles, so the box must not do so by itself.
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            item.setCheckState(_State.Checked if value in ticked else _State.Unchecked)
        self.all_button, self.none_button = (
            QPushButton(tr("choose.all")),
            QPushButton(tr("choose.none")),
        )
        self.note = plain_label("quiet")
        self.note.setWordWrap(True)
        self.note.hide()

        buttons = QHBoxLayout()
        buttons.addWidget(self.all_button)
        buttons.addWidget(self.none_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (plain_label("strong", title), self.field, self.list, self.note):
            column.addWidget(widget)
        column.addLayout(buttons)
        self.field.textChanged.connect(self._narrow)
        self.list.itemChanged.connect(self._report)
        space = QShortcut(QKeySequence("Space"), self.list, self._toggle)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.itemDoubleClicked.connect(self._toggle)
        self.list.itemClicked.connect(self._toggle)
        self.all_button.clicked.connect(lambda: self._tick_shown(_State.Checked))
        self.none_button.clicked.connect(lambda: self._tick_shown(_State.Unchecked))

    def set_note(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def set_colours(self, colours: Mapping[Any, int]) -> None:
        with QSignalBlocker(self.list):
            for value, item in zip(self._values, self.items, strict=True):
                colour = QColor(colours[value]) if value in colours else None
                item.setData(Qt.ItemDataRole.DecorationRole, colour)

    def _narrow(self, text: str) -> None:
        for item in self.items:
            item.setHidden(text.casefold() not in item.text().casefold())

    def _toggle(self) -> None:
        if item := self.list.currentItem():
            is_ticked = item.checkState() == _State.Checked
            item.setCheckState(_State.Unchecked if is_ticked else _State.Checked)

    def _tick_shown(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.list):
            for item in self.items:
                if not item.isHidden():
                    item.setCheckState(state)
        self._report()

    def _report(self) -> None:
        pairs = zip(self._values, self.items, strict=True)
        self._changed({value for value, item in pairs if item.checkState() == _State.Checked})


class Popup(QFrame):
    """Opens under a widget, and goes at a click elsewhere."""

    def __init__(self, under: QWidget, *contents: QWidget) -> None:
        super().__init__(under, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        row = QHBoxLayout(self)
        row.setSpacing(14)
        for content in contents:
            row.addWidget(content)
        self.adjustSize()
        corner, screen = under.mapToGlobal(under.rect().bottomLeft()), under.screen().geometry()
        fits_under = corner.y() + self.height() < screen.bottom()
        top = corner.y() + 2 if fits_under else corner.y() - under.height() - self.height()
        self.move(min(corner.x(), screen.right() - self.width()), max(top, screen.top()))
        self.show()
        if field := self.findChild(QLineEdit):
            field.setFocus()
