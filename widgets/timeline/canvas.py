"""The lanes' drawing area: it takes the mouse and the keys, and a surface draws under it."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QToolTip, QWidget

from lanescope.core.trace.view.board import LANES_TOP, OVERVIEW_BOTTOM, RULER_BOTTOM
from lanescope.core.trace.view.frame import Frame
from lanescope.core.trace.view.tree import HiddenNote
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.theme import theme
from lanescope.widgets.timeline.drags import BoxDrag, Drag, OverviewDrag, PanDrag, ZoomDrag
from lanescope.widgets.timeline.gl_surface import GlSurface, has_opengl
from lanescope.widgets.timeline.hover import hover_text
from lanescope.widgets.timeline.motion import Motion
from lanescope.widgets.timeline.painter_surface import PainterSurface
from lanescope.widgets.timeline.ruler import marker_at
from lanescope.widgets.timeline.scene import MOST_ARROWS, Scene, label_font
from lanescope.widgets.timeline.state import TimelineState

_Modifier, _Button = Qt.KeyboardModifier, Qt.MouseButton
# Without a graphics card, each long arrow costs tens of microseconds.
_MOST_SOFTWARE_ARROWS = 80


class Canvas(QWidget):
    resized = Signal()
    menu_wanted = Signal(QPoint)
    marker_opened = Signal(object)
    # A shortcut is about to be looked up.
    key_coming = Signal()

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(LANES_TOP + 60)
        self.state, self.motion = state, Motion(state, self)
        self.pans_by_default = self.selects_rows = False
        self.pointer: QPointF | None = None
        # Where the context menu was opened, which takes the pointer away.
        self.menu_point: QPointF | None = None
        self._scene: Scene | None = None
        self._press: tuple[QPointF, Qt.MouseButton, Qt.KeyboardModifier] | None = None
        self._drag: Drag | None = None
        self._space_is_down = False
        self.surface: QWidget = QWidget(self)
        self._use_surface(has_opengl())
        follow_appearance(self.replan)

    def set_state(self, state: TimelineState) -> None:
        self.motion.stop()
        self.state = self.motion.state = state
        self._scene = self._press = self._drag = None
        state.resize(self.width(), self.height())

    def redraw(self) -> None:
        self.surface.update()

    def replan(self) -> None:
        self._scene = None
        self.redraw()

    def next_frame(self) -> Frame:
        if not self._scene or self._scene.scale != self.devicePixelRatioF():
            is_fast = isinstance(self.surface, GlSurface) and not self.surface.is_software
            most = MOST_ARROWS if is_fast else _MOST_SOFTWARE_ARROWS
            self._scene = Scene(self.state, theme(), self.devicePixelRatioF(), most)
        return self._scene.frame(self.pointer)

    def show_cursor(self) -> None:
        if isinstance(self._drag, PanDrag):
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self.pans_by_default or self._space_is_down:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.unsetCursor()

    def _use_surface(self, opengl: bool = False) -> None:
        self.surface.hide()
        self.surface.deleteLater()
        if opengl:
            self.surface = GlSurface(self.next_frame, label_font(), self)
            self.surface.failed.connect(self._use_surface, Qt.ConnectionType.QueuedConnection)
        else:
            self.surface = PainterSurface(self.next_frame, label_font(), self)
        self.surface.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.surface.resize(self.size())
        self.surface.lower()
        self.surface.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.state.resize(self.width(), self.height())
        self.surface.resize(event.size())
        self.resized.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            self.key_coming.emit()
        elif isinstance(event, QNativeGestureEvent):
            return self.motion.pinch(event)
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QToolTip.hideText()
        self.motion.aim(event.position())
        self.motion.turn_wheel(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif self.motion.press(event):
            QToolTip.hideText()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.motion.release(event.key())
            self._hold_space(self._space_is_down and event.key() != Qt.Key.Key_Space)

    def focusOutEvent(self, _: QFocusEvent) -> None:
        self.motion.release()
        self._hold_space(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != _Button.RightButton and self.state.cards and not self._drag:
            self._press = event.position(), event.button(), event.modifiers()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, self.menu_point = event.position(), None
        self._point_at(at)
        if self._press is None:
            if not isinstance(QApplication.focusWidget(), QLineEdit):
                self.setFocus()
            text = hover_text(self.state, at.x(), at.y())
            QToolTip.showText(event.globalPosition().toPoint(), text, self)
            return
        if not self._drag and (at - self._press[0]).manhattanLength() > 4:
            QToolTip.hideText()
            self._drag = self._start_drag(*self._press)
            self.show_cursor()
        if self._drag:
            self._drag.move(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, drag, self._press, self._drag = self._press, self._drag, None, None
        self.show_cursor()
        if drag:
            drag.finish()
        elif press and press[1] == _Button.LeftButton:
            self._click(press[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        state, at = self.state, event.position()
        if event.button() != _Button.LeftButton:
            self.mousePressEvent(event)
        elif RULER_BOTTOM <= at.y() < LANES_TOP and (marker := marker_at(state, at.x())):
            self.marker_opened.emit(marker)
        elif (hit := state.hit(at.x(), at.y())) and hit.slice_id is not None:
            state.selection.select(hit.placed.node.card, hit.slice_id)
            state.select_namesakes()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        state, by_mouse = self.state, event.reason() == QContextMenuEvent.Reason.Mouse
        hit = state.hit(event.x(), event.y()) if by_mouse else None
        self.menu_point = QPointF(event.pos()) if by_mouse else self.pointer
        if hit and hit.placed.node not in state.board.checked:
            state.board.checked = [hit.placed.node]
            state.lanes_changed.emit()
        if hit and hit.slice_id is not None:
            state.selection.select(hit.placed.node.card, hit.slice_id)
        self.menu_wanted.emit(event.globalPos())

    def leaveEvent(self, _: QEvent) -> None:
        self._point_at(None)

    def _hold_space(self, is_down: bool) -> None:
        self._space_is_down = is_down
        self.show_cursor()

    def _point_at(self, at: QPointF | None) -> None:
        self.pointer = at
        self.motion.aim(at)
        self.redraw()

    def _start_drag(self, at: QPointF, button: Qt.MouseButton, keys: Qt.KeyboardModifier) -> Drag:
        if at.y() < OVERVIEW_BOTTOM:
            return OverviewDrag(self.state, at)
        if keys & _Modifier.AltModifier:
            return ZoomDrag(self.state, at)
        pans = self.pans_by_default or self._space_is_down or button == _Button.MiddleButton
        if pans or keys & (_Modifier.ControlModifier | _Modifier.ShiftModifier):
            return PanDrag(self.state, at)
        return BoxDrag(self.state, at, self.selects_rows)

    def _click(self, at: QPointF) -> None:
        state = self.state
        if at.y() < OVERVIEW_BOTTOM:
            time = state.camera.whole.time_at(at.x() / state.width)
            state.steer(lambda camera: camera.centre_on(time, time))
        elif RULER_BOTTOM <= at.y() < LANES_TOP:
            if marker := marker_at(state, at.x()):
                state.selection.select_marker(marker)
            else:
                time = state.time_at(at.x())
                state.add_marker(time, time)
        elif at.y() >= LANES_TOP:
            self._click_lanes(at)

    def _click_lanes(self, at: QPointF) -> None:
        state, hit = self.state, self.state.hit(at.x(), at.y())
        node = hit and hit.placed.node
        if isinstance(node, HiddenNote):
            state.show_hidden_under(node.parent)
        elif node and node.collapsed and not node.lane:
            state.toggle(node)
        else:
            state.board.checked = [node] if node else []
            state.selection.select_area(None)
            state.lanes_changed.emit()
            found = hit.slice_id if hit else None
            state.selection.select(node.card if node and found is not None else None, found)
