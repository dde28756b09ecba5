"""The timeline: toolbar, lane names and lanes, all showing one state."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QScrollBar, QSplitter, QWidget

from lanescope.core.trace.view.markers import Marker
from lanescope.core.trace.view.pane import Pane
from lanescope.core.units import short_time
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import ElidedLabel, plain_label
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.timeline.canvas import Canvas
from lanescope.widgets.timeline.commands.aligning import Aligning
from lanescope.widgets.timeline.commands.display import Display
from lanescope.widgets.timeline.commands.lanes import Lanes
from lanescope.widgets.timeline.commands.menus import context_menu
from lanescope.widgets.timeline.commands.navigation import Navigation
from lanescope.widgets.timeline.commands.selecting import Selecting
from lanescope.widgets.timeline.headers import Headers
from lanescope.widgets.timeline.marker_dialogs import MarkerEditor
from lanescope.widgets.timeline.mode_bar import ModeBar
from lanescope.widgets.timeline.motion import SCROLL_STEP
from lanescope.widgets.timeline.ruler import marks_of, time_filter
from lanescope.widgets.timeline.search_bar import SearchBar
from lanescope.widgets.timeline.state import TimelineState

HEADER_WIDTH = 220
_SCROLL_BAR_WIDTH = 12
_LEFT_BUTTONS = ("marker_list", "filter", "flows")
_RIGHT_BUTTONS = ("end_analysis", "fit_selection", "reset_view", "zoom_out", "zoom_in")


class TimelineView(QWidget):
    find_wanted = Signal()

    def __init__(self, actions: ActionTable, preferences: Preferences) -> None:
        super().__init__()
        self._actions, self._preferences = actions, preferences
        self._empty = self.state = TimelineState(self)
        self.canvas, self.headers = Canvas(self.state), Headers(self.state)
        self.search = SearchBar(self.state)
        self._lane_commands, aligning = Lanes(self), Aligning(self)
        for group in (
            Navigation(self),
            Selecting(self),
            self._lane_commands,
            Display(self),
            aligning,
        ):
            actions.add(group.actions())
        self.buttons = {name: actions.button(name) for name in (*_LEFT_BUTTONS, *_RIGHT_BUTTONS)}
        self.mode_bar = ModeBar(actions, preferences.get("mode_bar_folded", False), self.canvas)
        self.span_label, self.scope_label = plain_label("quiet"), ElidedLabel("warning")
        self._busy_text, self._base_time = "", 0
        # The toolbar waits for a pause: repainting with the lanes would slow every frame.
        self._lull = QTimer(self, singleShot=True, interval=60)
        self._lull.timeout.connect(self._refresh_toolbar)

        toolbar, lanes = self._toolbar(), self._lanes()
        fill_column(self, toolbar, lanes, stretched=(lanes,))
        self.setFocusProxy(self.canvas)
        self.headers.setFocusProxy(self.canvas)
        self.headers.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.canvas.resized.connect(self.mode_bar.place)
        self.canvas.key_coming.connect(actions.refresh)
        self.canvas.marker_opened.connect(self._edit_marker)
        self.canvas.menu_wanted.connect(partial(self._show_menu, False))
        self.headers.menu_wanted.connect(partial(self._show_menu, True))
        self.headers.wheel_turned.connect(self.canvas.wheelEvent)
        self.headers.offset_wanted.connect(aligning.ask_offset)
        self.mode_bar.folded.connect(lambda is_folded: preferences.set(mode_bar_folded=is_folded))
        for signal, slot in self._wiring():
            signal.connect(slot)
        follow_appearance(self._lanes_changed)

    @property
    def is_settling(self) -> bool:
        waits = self.search.is_waiting or self._lull.isActive() or self.state.is_settling
        return waits or self.canvas.motion.is_moving

    def set_state(self, state: TimelineState | None) -> None:
        for signal, slot in self._wiring():
            signal.disconnect(slot)
        self.state = self.headers.state = state or self._empty
        for signal, slot in self._wiring():
            signal.connect(slot)
        self.state.recolour(self.colours())
        self.search.set_state(self.state)
        self.canvas.set_state(self.state)
        self._refresh_toolbar()

    def colours(self) -> dict[str, int]:
        """Those that the user has chosen for names, in every trace."""
        stored: dict[str, object] = self._preferences.get("colours", {})
        chosen = {name: QColor(str(text)) for name, text in stored.items()}
        return {name: colour.rgb() for name, colour in chosen.items() if colour.isValid()}

    def choose_colours(self, colours: dict[str, int]) -> None:
        self._preferences.set(colours={name: QColor(rgb).name() for name, rgb in colours.items()})
        self.state.recolour(colours)

    def say_busy(self, text: str) -> None:
        self._busy_text = text
        self._refresh_toolbar()

    def _wiring(self) -> list[tuple[SignalInstance, Callable[[], None]]]:
        return [
            (self.state.view_changed, self._view_changed),
            (self.state.lanes_changed, self._lanes_changed),
            (self.state.selection.changed, self._actions.refresh),
            (self.state.search.changed, self._search_changed),
            (self.state.search.stepped, self._search_changed),
            (self.state.search.asked, self.search.show_query),
        ]

    def _toolbar(self) -> QWidget:
        bar = QWidget()
        bar.setObjectName("toolbar")
        self.span_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.span_label.setFixedWidth(76)
        self.search.lay_out(self._actions)
        row = QHBoxLayout(bar)
        row.setContentsMargins(6, 4, 6, 4)
        row.setSpacing(1)
        for name in _LEFT_BUTTONS:
            row.addWidget(self.buttons[name])
        row.addSpacing(6)
        row.addWidget(self.search, 1)
        row.addWidget(self.scope_label)
        for name in _RIGHT_BUTTONS:
            row.addWidget(self.buttons[name])
        row.insertWidget(row.count() - 1, self.span_label)
        return bar

    def _lanes(self) -> QSplitter:
        gutter, right = QWidget(), QWidget()
        gutter.setFixedWidth(_SCROLL_BAR_WIDTH)
        self.pinned_bar, self.scroll_bar = QScrollBar(gutter), QScrollBar(gutter)
        for index, (bar, _) in enumerate(self._scroll_bars()):
            bar.setSingleStep(SCROLL_STEP)
            bar.valueChanged.connect(partial(self._scroll, index))
        row = QHBoxLayout(right)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.canvas)
        row.addWidget(gutter)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.headers)
        splitter.addWidget(right)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([HEADER_WIDTH, 4 * HEADER_WIDTH])
        return splitter

    def _scroll_bars(self) -> list[tuple[QScrollBar, Pane]]:
        return [
            (self.pinned_bar, self.state.board.pinned),
            (self.scroll_bar, self.state.board.main),
        ]

    def _scroll(self, index: int, value: int) -> None:
        self.state.scroll_to(value, self._scroll_bars()[index][1])

    def _show_menu(self, on_names: bool, at: QPoint) -> None:
        has_group = self._lane_commands.group() is not None
        context_menu(self._actions, self.state.selection, on_names, has_group, self).popup(at)

    def _edit_marker(self, marker: Marker) -> None:
        MarkerEditor(self.state, marker, self)

    def _search_changed(self) -> None:
        self.search.refresh()
        self._actions.refresh()

    def _refresh_toolbar(self) -> None:
        state, analysis = self.state, self.state.selection.analysis
        visible, total = short_time(state.viewport.span_ns), short_time(state.total_ns)
        self.span_label.setText(visible if state.cards else "")
        self.span_label.setToolTip(tr("timeline.span_tip", visible=visible, total=total))
        self.scope_label.setText(
            self._busy_text or (analysis and time_filter(state, analysis)) or ""
        )
        self.buttons["end_analysis"].setVisible(analysis is not None)
        self._actions.refresh()

    def _view_changed(self) -> None:
        self.canvas.redraw()
        self._lull.start()
        if (base_time := marks_of(self.state)[0]) != self._base_time:
            self._base_time = base_time
            self.headers.update_corner()

    def _lanes_changed(self) -> None:
        for bar, pane in self._scroll_bars():
            with QSignalBlocker(bar):
                bar.setGeometry(0, pane.top, _SCROLL_BAR_WIDTH, pane.height)
                bar.setVisible(pane.most_scroll > 0)
                bar.setRange(0, pane.most_scroll)
                bar.setPageStep(pane.height)
                bar.setValue(pane.scroll)
        self.canvas.replan()
        self.headers.update()
        self._view_changed()
