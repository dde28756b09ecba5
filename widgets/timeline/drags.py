"""What dragging does, by where it starts and which keys are down."""

from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QPointF

from lanescope.core.trace.view.board import LANES_TOP
from lanescope.core.trace.view.viewport import Viewport
from lanescope.widgets.timeline.ruler import overview_window
from lanescope.widgets.timeline.state import TimelineState


class Drag(Protocol):
    def move(self, to: QPointF) -> None: ...

    def finish(self) -> None: ...


class PanDrag:
    def __init__(self, state: TimelineState, start: QPointF) -> None:
        self._state, self._last, self._pane = state, start, state.board.pane_at(start.y())
        state.camera.begin_gesture()

    def move(self, to: QPointF) -> None:
        moved, self._last = to - self._last, to
        self._state.steer(lambda camera: camera.pan(-moved.x() / self._state.width))
        if round(moved.y()):
            self._state.scroll_to(self._pane.scroll - round(moved.y()), self._pane)

    def finish(self) -> None:
        self._state.view_changed.emit()


class OverviewDrag:
    """Moves the view's window, or draws a new one."""

    def __init__(self, state: TimelineState, start: QPointF) -> None:
        self._state, self._start, self._view = state, start.x(), state.viewport
        left, right = overview_window(state)
        self._moves = left - 4 <= start.x() <= right + 4 and state.viewport != state.camera.whole
        state.camera.begin_gesture()

    def move(self, to: QPointF) -> None:
        whole, width = self._state.camera.whole, self._state.width
        if self._moves:
            moved = int(whole.span * (to.x() - self._start) / width)
            view = Viewport(self._view.start + moved, self._view.span)
        else:
            view = Viewport.around(*sorted(whole.time_at(x / width) for x in (self._start, to.x())))
        self._state.steer(lambda camera: camera.move(view))

    def finish(self) -> None:
        self._state.view_changed.emit()


class BoxDrag:
    """Selects an area. Outside the lanes it takes them all; with `by_rows`, rows of one lane."""

    def __init__(self, state: TimelineState, start: QPointF, by_rows: bool = False) -> None:
        self._state, self._start_ns = state, state.time_at(start.x())
        self._from_ruler = start.y() < LANES_TOP
        self._first = first = state.board.at(start.y())
        is_open_lane = first and first.node.has_slices and not first.node.collapsed
        self._depth = first.depth_at(start.y()) if first and by_rows and is_open_lane else None

    def move(self, to: QPointF) -> None:
        state, board = self._state, self._state.board
        times = self._start_ns, state.time_at(min(max(to.x(), 0), state.width))
        shown = list(board.visible())
        if self._from_ruler or not shown:
            state.rubber = replace(
                state.rubber or state.area(*times), start_ns=min(times), end_ns=max(times)
            )
        elif not self._first and to.y() >= shown[-1].top + shown[-1].height:
            state.rubber = state.area(*times)
        elif self._first and self._depth is not None:
            placed = board.find(self._first.node) or self._first
            low, high = sorted((self._depth, placed.depth_at(to.y())))
            state.rubber = replace(state.area(*times, [placed.node]), depths=range(low, high + 1))
        else:
            last = board.at(to.y()) or shown[0 if to.y() < board.main.top else -1]
            state.rubber = state.area(
                *times, board.between((self._first or shown[-1]).node, last.node)
            )
        state.view_changed.emit()

    def finish(self) -> None:
        state, area = self._state, self._state.rubber
        state.rubber = None
        if area and not state.selection.is_locked:
            state.board.checked = [node for node in area.crossed if node.lane]
            state.selection.select(None)
            state.selection.select_area(area)
        state.lanes_changed.emit()


class ZoomDrag(BoxDrag):
    def __init__(self, state: TimelineState, start: QPointF) -> None:
        super().__init__(state, QPointF(start.x(), 0))

    def finish(self) -> None:
        area, self._state.rubber = self._state.rubber, None
        if area:
            self._state.show_range(area.start_ns, max(area.end_ns, area.start_ns + 1))
