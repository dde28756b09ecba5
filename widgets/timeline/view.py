"""The timeline: toolbar, ruler, lane names and lanes, all showing one state."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollBar, QSplitter, QVBoxLayout, QWidget

from lanescope.core.units import short_time
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.timeline.actions import timeline_actions
from lanescope.widgets.timeline.canvas import Canvas
from lanescope.widgets.timeline.headers import Headers
from lanescope.widgets.timeline.motion import SCROLL_STEP
from lanescope.widgets.timeline.ruler import Ruler, RulerBase
from lanescope.widgets.timeline.search_bar import SearchBar
from lanescope.widgets.timeline.state import TimelineState

_HEADER_WIDTH = 220


class TimelineView(QWidget):
    def __init__(self, actions: ActionTable) -> None:
        super().__init__()
        self._empty = self.state = TimelineState(self)
        self.canvas, self.headers = Canvas(self.state), Headers(self.state)
        self.ruler, self._ruler_base = Ruler(self.state), RulerBase(self.state)
        self.search = SearchBar(self.state)
        self.scroll_bar = QScrollBar()
        self.scroll_bar.setSingleStep(SCROLL_STEP)
        self.span_label = plain_label("quiet")
        self.span_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.span_label.setFixedWidth(84)
        self._actions = actions
        actions.add(timeline_actions(self))

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._toolbar(actions))
        layout.addWidget(self._lanes(), 1)
        self.setFocusProxy(self.canvas)

        self.canvas.pointer_moved.connect(self.ruler.point_at)
        self.headers.wheel_turned.connect(self.canvas.wheelEvent)
        self.scroll_bar.valueChanged.connect(self._scroll)
        self.search.changed.connect(actions.refresh)
        self._watch(self.state)
        follow_appearance(self._lanes_changed)

    def set_state(self, state: TimelineState | None) -> None:
        self.state.view_changed.disconnect(self._view_changed)
        self.state.lanes_changed.disconnect(self._lanes_changed)
        self.state.selection.changed.disconnect(self._actions.refresh)
        self.state = state or self._empty
        self._watch(self.state)
        for part in (self.headers, self.ruler, self._ruler_base, self.search):
            part.state = self.state
        self.canvas.set_state(self.state)
        self.search.search()

    def _watch(self, state: TimelineState) -> None:
        state.view_changed.connect(self._view_changed)
        state.lanes_changed.connect(self._lanes_changed)
        state.selection.changed.connect(self._actions.refresh)

    def _toolbar(self, actions: ActionTable) -> QWidget:
        bar = QWidget()
        bar.setObjectName("toolbar")
        row = QHBoxLayout(bar)
        row.setContentsMargins(6, 4, 6, 4)
        row.setSpacing(2)
        row.addWidget(self.search, 2)
        row.addWidget(actions.button("search_previous"))
        row.addWidget(actions.button("search_next"))
        row.addWidget(self.search.count_label)
        row.addStretch(1)
        for action_id in ("fit_selection", "reset_view", "zoom_out"):
            row.addWidget(actions.button(action_id))
        row.addWidget(self.span_label)
        row.addWidget(actions.button("zoom_in"))
        return bar

    def _lanes(self) -> QSplitter:
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for top, body in ((self._ruler_base, self.headers), (self.ruler, self.canvas)):
            side = QWidget()
            grid = QGridLayout(side)
            grid.setContentsMargins(0, 0, 0, 0)
            grid.setSpacing(0)
            grid.addWidget(top, 0, 0)
            grid.addWidget(body, 1, 0)
            splitter.addWidget(side)
        grid.addWidget(self.scroll_bar, 1, 1)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([_HEADER_WIDTH, 4 * _HEADER_WIDTH])
        return splitter

    def _scroll(self, value: int) -> None:
        self.state.scroll_to(value)

    def _view_changed(self) -> None:
        visible, total = short_time(self.state.viewport.span_ns), short_time(self.state.total_ns)
        self.span_label.setText(visible if self.state.cards else "")
        self.span_label.setToolTip(tr("timeline.span_tip", visible=visible, total=total))
        self.canvas.redraw()
        self.ruler.update()
        self._ruler_base.update()

    def _lanes_changed(self) -> None:
        pane = self.state.pane
        with QSignalBlocker(self.scroll_bar):
            self.scroll_bar.setRange(0, pane.most_scroll)
            self.scroll_bar.setPageStep(pane.height)
            self.scroll_bar.setValue(pane.scroll)
        self.canvas.replan()
        self.headers.update()
        self._view_changed()
