"""A dock with a title bar that follows the theme."""

from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QDockWidget, QFrame, QHBoxLayout, QToolButton, QWidget

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label

_FLOAT_STEP = QPoint(28, -28)


class Dock(QDockWidget):
    """Its title is the text `dock.<name>`."""

    def __init__(self, name: str, content: QWidget) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setWidget(content)
        self._bar, self._label = QFrame(), plain_label()
        self._bar.setObjectName("dock_title")
        row = QHBoxLayout(self._bar)
        row.setContentsMargins(8, 2, 4, 2)
        row.setSpacing(0)
        row.addWidget(self._label, 1)
        self._buttons = {name: QToolButton() for name in ("float", "close")}
        for button in self._buttons.values():
            button.setIconSize(QSize(14, 14))
            row.addWidget(button)
        self._buttons["float"].clicked.connect(self._toggle_floating)
        self._buttons["close"].clicked.connect(self.close)
        self.setTitleBarWidget(self._bar)
        follow_appearance(self._refresh)

    def _toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating():  # left in place, it would look as if nothing had happened
            self.move(self.pos() + _FLOAT_STEP)

    def _refresh(self) -> None:
        self.setWindowTitle(tr(f"dock.{self.objectName()}"))
        self._label.setText(self.windowTitle())
        for name, button in self._buttons.items():
            button.setIcon(icon(name, "quiet_text"))
            button.setToolTip(tr(f"dock.button.{name}"))
