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

    def __init__(self, name: str, window: QWidget, content: QWidget | None) -> None:
        super().__init__(window)
        self.setObjectName(name)
        if content:
            self.setWidget(content)
        self._bar: _TitleBar | None = None
        follow_appearance(self._refresh)

    def setVisible(self, is_visible: bool) -> None:
        """Most docks never show, and their bars would slow the start."""
        if is_visible and not self._bar:
            self._bar = _TitleBar(self)
            self.setTitleBarWidget(self._bar)
            if not self.widget():  # an empty dock would give up its room
                self.setWidget(QWidget())
        super().setVisible(is_visible)

    def toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating():  # left in place, it would look as if nothing had happened
            self.move(self.pos() + _FLOAT_STEP)

    def _refresh(self) -> None:
        self.setWindowTitle(tr(f"dock.{self.objectName()}"))


class _TitleBar(QFrame):
    def __init__(self, dock: Dock) -> None:
        super().__init__(dock)
        self.setObjectName("dock_title")
        label, row = plain_label(text=dock.windowTitle()), QHBoxLayout(self)
        dock.windowTitleChanged.connect(label.setText)
        row.setContentsMargins(8, 2, 4, 2)
        row.setSpacing(0)
        row.addWidget(label, 1)
        self._buttons = {name: QToolButton(self) for name in ("float", "close")}
        for button in self._buttons.values():
            button.setIconSize(QSize(14, 14))
            row.addWidget(button)
        self._buttons["float"].clicked.connect(dock.toggle_floating)
        self._buttons["close"].clicked.connect(dock.close)
        follow_appearance(self._refresh)

    def _refresh(self) -> None:
        for name, button in self._buttons.items():
            button.setIcon(icon(name, "quiet_text"))
            button.setToolTip(tr(f"dock.button.{name}"))
