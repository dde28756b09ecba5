"""The window's docks: their default arrangement, and the one that the user left."""

from itertools import pairwise

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from lanescope.widgets.dock import Dock

ROW = ("explorer", "timeline", "detail")
# Tabs under the explorer and the timeline, out of sight until they have something to show.
BOTTOM = ("system_view", "slice_list", "flame", "sql", "find", "chart")
# Raise it when docks come or go, so that an older arrangement gives way to the default.
_LAYOUT_VERSION = 3
_SIDE_WIDTHS = {"explorer": 160, "detail": 320}
_BOTTOM_SHARE = 0.4


class Docks:
    """They show only while a profile is open. The welcome page has the window otherwise."""

    def __init__(self, window: QMainWindow, contents: dict[str, QWidget], saved: str) -> None:
        self._window = window
        self.by_name = {name: Dock(name, content) for name, content in contents.items()}
        self._saved = QByteArray.fromBase64(saved.encode(errors="replace"))
        self._folded = [BOTTOM[0]]
        self.are_shown = self._has_sized_bottom = False
        window.setDockNestingEnabled(True)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self._arrange()
        self._hide(*self.by_name)

    @property
    def bottom_is_open(self) -> bool:
        return any(not self.by_name[name].isHidden() for name in BOTTOM)

    def layout(self) -> str:
        state = self._window.saveState(_LAYOUT_VERSION) if self.are_shown else self._saved
        return bytes(state.toBase64().data()).decode()

    def set_shown(self, shown: bool) -> None:
        if shown == self.are_shown:
            return
        if not shown:
            self._saved = self._window.saveState(_LAYOUT_VERSION)
            self._hide(*self.by_name)
        if welcome := self._window.centralWidget():
            welcome.setVisible(not shown)
        if shown and self._window.restoreState(self._saved, _LAYOUT_VERSION):
            self.bring_back("timeline")
        elif shown:
            self.reset()
        self.are_shown = shown

    def toggle(self, name: str) -> None:
        if self.by_name[name].isHidden():
            self.bring_back(name)
        else:
            self._hide(name)

    def toggle_bottom(self) -> None:
        if self.bottom_is_open:
            self._folded = [name for name in BOTTOM if not self.by_name[name].isHidden()]
            self._folded.sort(key=lambda name: not self.by_name[name].visibleRegion().isEmpty())
            self._hide(*BOTTOM)
        else:
            for name in self._folded:
                self.bring_back(name)

    def bring_back(self, name: str) -> None:
        dock, opens_bottom = self.by_name[name], name in BOTTOM and not self.bottom_is_open
        dock.show()
        dock.raise_()
        # Qt forgets the size of a dock that was hidden before it was laid out.
        if opens_bottom and not self._has_sized_bottom and not dock.isFloating():
            self._has_sized_bottom = True
            height = round(self._window.height() * _BOTTOM_SHARE)
            heights = [self._window.height() - height, height]
            self._window.resizeDocks(
                [self.by_name["timeline"], dock], heights, Qt.Orientation.Vertical
            )

    def focus(self, name: str) -> None:
        """Brings it back, and gives it the keyboard if it is for typing."""
        self.bring_back(name)
        if (content := self.by_name[name].widget()) and content.focusProxy():
            content.setFocus()

    def reset(self) -> None:
        self._arrange()
        for dock in self.by_name.values():
            dock.show()
        window = self._window
        widths = _SIDE_WIDTHS | {"timeline": window.width() - sum(_SIDE_WIDTHS.values())}
        docks = [self.by_name[name] for name in widths]
        window.resizeDocks(docks, list(widths.values()), Qt.Orientation.Horizontal)
        self._has_sized_bottom = False
        self._hide(*BOTTOM)

    def _arrange(self) -> None:
        # All in one area, since there is no central widget to lie around.
        window, docks = self._window, self.by_name
        for dock in docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for name in ("explorer", "detail"):
            window.addDockWidget(
                Qt.DockWidgetArea.LeftDockWidgetArea, docks[name], Qt.Orientation.Horizontal
            )
        window.splitDockWidget(docks["explorer"], docks[BOTTOM[0]], Qt.Orientation.Vertical)
        window.splitDockWidget(docks["explorer"], docks["timeline"], Qt.Orientation.Horizontal)
        for first, second in pairwise(BOTTOM):
            window.tabifyDockWidget(docks[first], docks[second])

    def _hide(self, *names: str) -> None:
        for name in names:
            self.by_name[name].hide()
