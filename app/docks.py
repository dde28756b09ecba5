"""The window's docks: their default arrangement, and the one that the user left."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from lanescope.widgets.dock import Dock

# Raise it when docks come or go, so that an older arrangement gives way to the default.
_LAYOUT_VERSION = 1
_SIDE_WIDTHS = {"explorer": 170, "detail": 330}


class Docks:
    """They show only while a profile is open. The welcome page has the window otherwise."""

    def __init__(self, window: QMainWindow, contents: dict[str, QWidget], saved: str) -> None:
        self._window = window
        self.by_name = {name: Dock(name, content) for name, content in contents.items()}
        self._saved = QByteArray.fromBase64(saved.encode(errors="replace"))
        self.are_shown = False
        window.setDockNestingEnabled(True)
        self._arrange()
        self._hide_all()

    def layout(self) -> str:
        state = self._window.saveState(_LAYOUT_VERSION) if self.are_shown else self._saved
        return bytes(state.toBase64().data()).decode()

    def set_shown(self, shown: bool) -> None:
        if shown == self.are_shown:
            return
        if welcome := self._window.centralWidget():
            welcome.setVisible(not shown)
        if not shown:
            self._saved = self._window.saveState(_LAYOUT_VERSION)
            self._hide_all()
        elif self._window.restoreState(self._saved, _LAYOUT_VERSION):
            self.bring_back("timeline")
        else:
            self.reset()
        self.are_shown = shown

    def toggle(self, name: str) -> None:
        if self.by_name[name].isHidden():
            self.bring_back(name)
        else:
            self.by_name[name].hide()

    def bring_back(self, name: str) -> None:
        self.by_name[name].show()
        self.by_name[name].raise_()

    def reset(self) -> None:
        self._arrange()
        for dock in self.by_name.values():
            dock.show()
        widths = _SIDE_WIDTHS | {"timeline": self._window.width() - sum(_SIDE_WIDTHS.values())}
        docks = [self.by_name[name] for name in widths]
        self._window.resizeDocks(docks, list(widths.values()), Qt.Orientation.Horizontal)

    def _arrange(self) -> None:
        # All in one area, where only the timeline grows with the window.
        for dock in self.by_name.values():
            dock.setFloating(False)
            self._window.addDockWidget(
                Qt.DockWidgetArea.LeftDockWidgetArea, dock, Qt.Orientation.Horizontal
            )

    def _hide_all(self) -> None:
        for dock in self.by_name.values():
            dock.hide()
