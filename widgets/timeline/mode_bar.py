"""The floating bar of mouse modes, and its guide."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QLabel, QToolButton, QWidget

from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label

MODES = ("mode_select", "mode_pan", "fit_heights", "mode_rows")
_MARGIN = 10


class ModeBar(QFrame):
    folded = Signal(bool)

    def __init__(self, actions: ActionTable, is_folded: bool, canvas: QWidget) -> None:
        super().__init__(canvas)
        self.setObjectName("floating")
        self._canvas, self._actions, self.is_folded = canvas, actions, is_folded
        self.buttons = {name: actions.button(name) for name in MODES}
        self.guide_button, self.fold_button = QToolButton(), QToolButton()
        row = QHBoxLayout(self)
        row.setContentsMargins(3, 3, 3, 3)
        row.setSpacing(1)
        for button in (*self.buttons.values(), self.guide_button, self.fold_button):
            row.addWidget(button)
        self.guide = self._make_guide()
        for frame in (self, self.guide):  # or the lanes beneath would take the mouse
            frame.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
            frame.setCursor(Qt.CursorShape.ArrowCursor)
        self.guide_button.clicked.connect(lambda: self.guide.setVisible(self.guide.isHidden()))
        self.fold_button.clicked.connect(self._fold)
        follow_appearance(self._refresh)

    def place(self) -> None:
        self.adjustSize()
        self.guide.adjustSize()
        right, bottom = self._canvas.width() - _MARGIN, self._canvas.height() - _MARGIN
        self.move(right - self.width(), bottom - self.height())
        self.guide.move(right - self.guide.width(), self.y() - self.guide.height() - 4)

    def _make_guide(self) -> QFrame:
        guide = QFrame(self._canvas)
        guide.setObjectName("floating")
        self._guide_title, self.close_guide = plain_label("strong"), QToolButton()
        self.close_guide.clicked.connect(guide.hide)
        self._guide_rows = {name: (QLabel(), plain_label(), plain_label("quiet")) for name in MODES}
        grid = QGridLayout(guide)
        grid.addWidget(self._guide_title, 0, 0, 1, 3)
        grid.addWidget(self.close_guide, 0, 3)
        for row, labels in enumerate(self._guide_rows.values(), 1):
            for column, label in enumerate(labels):
                grid.addWidget(label, row, column)
        guide.hide()
        return guide

    def _fold(self) -> None:
        self.is_folded = not self.is_folded
        self.guide.hide()
        self._refresh()
        self.folded.emit(self.is_folded)

    def _refresh(self) -> None:
        for button in (*self.buttons.values(), self.guide_button):
            button.setVisible(not self.is_folded)
        self.fold_button.setIcon(icon("left" if self.is_folded else "right", "quiet_text"))
        self.fold_button.setToolTip(tr("guide.unfold" if self.is_folded else "guide.fold"))
        self.guide_button.setIcon(icon("help", "quiet_text"))
        self.guide_button.setToolTip(tr("guide.title"))
        self._guide_title.setText(tr("guide.title"))
        self.close_guide.setIcon(icon("close", "quiet_text"))
        self.close_guide.setToolTip(tr("dock.button.close"))
        for name, (sign, title, text) in self._guide_rows.items():
            sign.setPixmap(icon(self._actions.records[name].icon).pixmap(16, 16))
            title.setText(tr(f"action.{name}"))
            text.setText(tr(f"guide.{name}"))
        self.place()
