"""The window's docks: their default arrangement, and the one that the user left."""

from collections.abc import Mapping
from enum import Enum
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from lanescope.core.settings import Settings
from lanescope.widgets.dock import Dock
from lanescope.widgets.lazy_panel import LazyPanel
from lanescope.widgets.training.panels import ROOT_PAGES, RUN_PAGES

ROW = ("explorer", "timeline", "detail", "findings")
# Tabs under the explorer and the timeline, out of sight until they have something to show.
BOTTOM = (
    *("system_view", "cluster_summary", "communication", "step_changes", "slice_list"),
    *("kernel_roofline", "flame", "sql", "find", "chart"),
)
_ALWAYS_PLACED = ("explorer", "timeline", "detail", BOTTOM[0])
# A saved arrangement of another version gives way to the default. New docks need no new version.
_LAYOUT_VERSION = 4
# Tabs in the middle while an operator is shown, with its base info on the right.
OPERATOR_TABS = (
    *("roofline", "memory_workload", "compute_workload", "occupancy"),
    *("source", "cache_map", "stalls"),
)
OPERATOR_DOCKS = ("operator_info", *OPERATOR_TABS)
TRAINING_DOCKS = (*ROOT_PAGES, *RUN_PAGES)
# It serves every mode: where the middle has tabs, it is the last.
_CONSOLE = "sql"
_SIDE_WIDTHS = {"explorer": 160, "detail": 320}
_BOTTOM_SHARE, _LENT_SHARE = 0.4, 0.65


class Mode(Enum):
    """What the window shows. Its value is the setting that keeps its arrangement."""

    TIMELINE = "layout"
    OPERATOR = "operator_layout"
    # Runs and graphs.
    TRAINING = "training_layout"


class _Tabbed(NamedTuple):
    """Tabs in the middle, of which only those show that apply to the item."""

    tabs: tuple[str, ...]
    # The widths of the docks to their right.
    right: dict[str, int]

    @property
    def docks(self) -> set[str]:
        return {*self.tabs, *self.right}


_TABBED: dict[Mode | None, _Tabbed] = {
    Mode.OPERATOR: _Tabbed(OPERATOR_TABS, {"operator_info": 355}),
    Mode.TRAINING: _Tabbed(TRAINING_DOCKS, {}),
}
_TABBED_EXPLORER_WIDTH = 190


def _read_layout(settings: Settings, key: str) -> QByteArray:
    """Empty if it is damaged, since Qt may never finish reading such a one."""
    text = settings.get(key, "").encode(errors="replace")
    is_sound = settings.get(f"{key}_crc", crc32(text)) == crc32(text)
    return QByteArray.fromBase64(text if is_sound else b"")


def _height_in_sight(dock: Dock) -> int:
    return 0 if dock.isFloating() or dock.visibleRegion().isEmpty() else dock.height()


class Docks:
    """They show only while a profile is open. The welcome page has the window otherwise."""

    def __init__(
        self, window: QMainWindow, contents: Mapping[str, QWidget | None], settings: Settings
    ) -> None:
        self._window = window
        self.by_name = {name: Dock(name, window, content) for name, content in contents.items()}
        self._saved = {mode: _read_layout(settings, mode.value) for mode in Mode}
        self.mode: Mode | None = None
        # The docks of a tabbed mode that have something to show.
        self.offered: set[str] = set()
        self._closed_by_user: set[str] = set()
        self._folded = [BOTTOM[0]]
        self._opened: set[str] = set()
        self._bottom_height, self._owes_explorer, self._has_lent_room = 0, False, False
        window.setDockNestingEnabled(True)
        for name in BOTTOM:
            self.by_name[name].visibilityChanged.connect(partial(self._note_height, name))
        self._hide(*self.by_name)

    @property
    def bottom_is_open(self) -> bool:
        return any(not self.by_name[name].isHidden() for name in BOTTOM)

    def layouts(self) -> dict[str, object]:
        """As settings."""
        self.lend_timeline_room(None)
        self._remember()
        values: dict[str, object] = {}
        for mode, state in self._saved.items():
            text = bytes(state.toBase64().data())
            values |= {mode.value: text.decode(), f"{mode.value}_crc": crc32(text)}
        return values

    def set_mode(self, mode: Mode | None) -> None:
        if mode == self.mode:
            return
        window = self._window
        self.set_bare(False)
        self._remember()
        self._clear()
        self.mode, self.offered = mode, _TABBED[mode].docks if mode in _TABBED else set()
        if welcome := window.centralWidget():
            welcome.setVisible(mode is None)
        sides = QTabWidget.TabPosition
        side = sides.North if mode in _TABBED else sides.South
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, side)
        if mode and not self._restore(mode):
            self.reset()
        elif mode == Mode.TIMELINE:
            self._place_missing()
            self.bring_back("timeline")
        elif mode:  # those that the last item had no use for were saved as closed
            for name in self.offered - self._closed_by_user:
                self.by_name[name].show()
            self._place_console()
        # A saved arrangement can list another mode's docks as open.
        self._hide(*[name for name in self.by_name if not self.can_show(name)])

    def offer(self, names: set[str]) -> None:
        """Of the mode's docks, only these stay. One that the user closed stays closed."""
        if self.mode in _TABBED:
            tabs = _TABBED[self.mode].tabs
            front = [n for n in tabs if not self.by_name[n].visibleRegion().isEmpty()]
            self._note_closed()
            if self._closed_by_user >= names.intersection(tabs):  # or the middle would be empty
                self._closed_by_user -= names - self.offered
            for name in names - self.offered - self._closed_by_user:
                self.by_name[name].show()
            self._hide(*self.offered - names)
            self.offered = names
            if not names.intersection(front):
                for name in [each for each in tabs if not self.by_name[each].isHidden()][:1]:
                    self.by_name[name].raise_()

    def can_show(self, name: str) -> bool:
        if self.mode in _TABBED:
            return name in ("explorer", _CONSOLE, *self.offered)
        return self.mode is not None and name in (*ROW, *BOTTOM)

    def set_bare(self, is_bare: bool) -> None:
        """The explorer gives way, and comes back if it was there."""
        explorer = self.by_name["explorer"]
        if is_bare:
            self._owes_explorer = not explorer.isHidden()
            explorer.hide()
        elif self._owes_explorer:
            self._owes_explorer = False
            explorer.setVisible(self.mode is not None)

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
        room = self.by_name["timeline"].height()
        dock.show()
        dock.raise_()
        if opens_bottom:  # Qt forgets the size of a hidden dock
            self._fit_bottom(dock, room)

    def offer_findings(self, has_any: bool) -> None:
        """Coming back, they take half of the room that they share with the details."""
        findings, detail = self.by_name["findings"], self.by_name["detail"]
        room, was_hidden = _height_in_sight(detail), findings.isHidden()
        findings.setVisible(has_any)
        if has_any and was_hidden and room and not findings.isFloating():
            self._window.resizeDocks([findings, detail], [room // 2] * 2, Qt.Orientation.Vertical)

    def lend_timeline_room(self, name: str | None) -> None:
        """To a dock at the bottom, for a profile without a timeline. None takes it back."""
        timeline, was_open = self.by_name["timeline"], self.bottom_is_open
        below = max((self.by_name[each] for each in BOTTOM), key=_height_in_sight)
        room = timeline.height() + _height_in_sight(below)
        if name and was_open and not self._has_lent_room:
            self._bottom_height = _height_in_sight(below)
        is_changed, self._has_lent_room = name or (was_open and self._has_lent_room), bool(name)
        if name:
            self.bring_back(name)
        if is_changed:
            self._fit_bottom(self.by_name[name] if name else below, room)

    def focus(self, name: str) -> None:
        """Brings it back, and gives it the keyboard if it is for typing."""
        self.bring_back(name)
        content = self.by_name[name].widget()
        content = content.panel if isinstance(content, LazyPanel) else content
        if content and content.focusProxy():
            content.setFocus()

    def reset(self) -> None:
        self._clear()
        if self.mode in _TABBED:
            self._arrange_tabs(_TABBED[self.mode])
        else:
            self._arrange_for_timeline()

    def _fit_bottom(self, dock: Dock, room: int) -> None:
        """`room` is the height that it shares with the timeline."""
        if not dock.isFloating() and self.mode == Mode.TIMELINE:
            whole = self._window.height()
            usual = self._bottom_height or round(whole * _BOTTOM_SHARE)
            height = round(whole * _LENT_SHARE) if self._has_lent_room else usual
            docks, heights = [self.by_name["timeline"], dock], [max(room - height, 1), height]
            self._window.resizeDocks(docks, heights, Qt.Orientation.Vertical)

    def _restore(self, mode: Mode) -> bool:
        """False if nothing is saved, or it has no place for a dock that needs one."""
        needed = ("explorer", *_TABBED[mode].docks) if mode in _TABBED else _ALWAYS_PLACED
        is_read = self._window.restoreState(self._saved[mode], _LAYOUT_VERSION)
        return is_read and all(map(self._has_place, needed))

    def _has_place(self, name: str) -> bool:
        area = self._window.dockWidgetArea(self.by_name[name])
        return area != Qt.DockWidgetArea.NoDockWidgetArea

    def _arrange_for_timeline(self) -> None:
        window, docks = self._window, self.by_name
        self._line_up("explorer", "detail")
        window.splitDockWidget(docks["explorer"], docks[BOTTOM[0]], Qt.Orientation.Vertical)
        window.splitDockWidget(docks["explorer"], docks["timeline"], Qt.Orientation.Horizontal)
        self._settle(BOTTOM, _SIDE_WIDTHS, "timeline")
        self._place_missing()
        self._bottom_height = 0

    def _place_missing(self) -> None:
        """Out of sight, the docks that the arrangement does not have."""
        window, docks = self._window, self.by_name
        for name in ("findings", *BOTTOM):
            if not self._has_place(name):
                self._line_up(name)
                if name == "findings":
                    self._stack_findings()
                else:
                    window.tabifyDockWidget(docks[BOTTOM[0]], docks[name])
                self._hide(name)

    def _stack_findings(self) -> None:
        findings, detail = self.by_name["findings"], self.by_name["detail"]
        if not detail.isFloating():
            self._window.splitDockWidget(detail, findings, Qt.Orientation.Vertical)
            if not self._window.tabifiedDockWidgets(detail):
                self._window.splitDockWidget(findings, detail, Qt.Orientation.Vertical)

    def _arrange_tabs(self, tabbed: _Tabbed) -> None:
        tabs, right = tabbed
        self._closed_by_user -= tabbed.docks
        self._line_up("explorer", tabs[0], *right)
        self._settle(tabs, {"explorer": _TABBED_EXPLORER_WIDTH} | right, tabs[0])
        for name in tabs:
            self.by_name[name].setVisible(name in self.offered)
        self.by_name[next(name for name in tabs if name in self.offered)].raise_()
        self._hide(*tabbed.docks - self.offered)
        self._place_console()

    def _place_console(self) -> None:
        if not self._has_place(_CONSOLE):
            self._line_up(_CONSOLE)
            first = self.by_name[_TABBED[self.mode].tabs[0]]
            self._window.tabifyDockWidget(first, self.by_name[_CONSOLE])
            self._hide(_CONSOLE)

    def _line_up(self, *names: str) -> None:
        # All in one area, since there is no central widget to lie around.
        for name in names:
            self._window.addDockWidget(
                Qt.DockWidgetArea.LeftDockWidgetArea, self.by_name[name], Qt.Orientation.Horizontal
            )

    def _settle(self, tabs: tuple[str, ...], sides: dict[str, int], middle: str) -> None:
        window, docks = self._window, self.by_name
        for first, second in pairwise(tabs):
            window.tabifyDockWidget(docks[first], docks[second])
        for name in (*sides, middle):
            docks[name].show()
        widths = sides | {middle: window.width() - sum(sides.values())}
        window.resizeDocks(
            [docks[name] for name in widths], list(widths.values()), Qt.Orientation.Horizontal
        )

    def _note_height(self, name: str, _is_in_sight: bool) -> None:
        dock = self.by_name[name]
        is_below = self.mode == Mode.TIMELINE and not dock.isFloating()
        if name in self._opened and dock.isHidden() and is_below and not self._has_lent_room:
            self._bottom_height = dock.height()
        (self._opened.discard if dock.isHidden() else self._opened.add)(name)

    def _note_closed(self) -> None:
        if self.mode in _TABBED:
            self._closed_by_user -= self.offered
            self._closed_by_user |= {name for name in self.offered if self.by_name[name].isHidden()}

    def _remember(self) -> None:
        self._note_closed()
        if self.mode:
            self._saved[self.mode] = self._window.saveState(_LAYOUT_VERSION)

    def _clear(self) -> None:
        for dock in self.by_name.values():
            dock.hide()  # or its place is saved as open, and takes room in the next mode
            dock.setFloating(False)
            self._window.removeDockWidget(dock)

    def _hide(self, *names: str) -> None:
        for name in names:
            self.by_name[name].hide()
