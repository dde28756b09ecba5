"""The lanes' drawing area: it takes the mouse and the keys, and a surface draws under it."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QToolTip, QWidget

from lanescope.core.trace.view.frame import Frame
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.theme import theme
from lanescope.widgets.timeline.gl_surface import GlSurface, has_opengl
from lanescope.widgets.timeline.hover import hover_text
from lanescope.widgets.timeline.motion import PAN, PAN_STEP, SCROLL, SCROLL_STEP, ZOOM, Motion
from lanescope.widgets.timeline.painter_surface import PainterSurface
from lanescope.widgets.timeline.scene import Scene
from lanescope.widgets.timeline.state import TimelineState

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_MOVES: dict[int, tuple[int, int]] = {
    _Key.Key_W: (ZOOM, 1),
    _Key.Key_S: (ZOOM, -1),
    _Key.Key_A: (PAN, -1),
    _Key.Key_D: (PAN, 1),
    _Key.Key_Left: (PAN, -1),
    _Key.Key_Right: (PAN, 1),
    _Key.Key_Up: (SCROLL, -1),
    _Key.Key_Down: (SCROLL, 1),
}
_WHEEL_NOTCH, _ZOOM_STEPS_PER_NOTCH, _SCROLL_STEPS_PER_NOTCH = 120, 2, 3
_LABEL_PIXELS = 11


def label_font() -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(_LABEL_PIXELS)
    return font


class Canvas(QWidget):
    # The pointer's x, or None once it has left.
    pointer_moved = Signal(object)

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.state, self.motion = state, Motion(state, self)
        self.frames_drawn = 0
        self._scene: Scene | None = None
        self._pointer_x: float | None = None
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self.surface: QWidget = QWidget(self)
        self._use_surface(has_opengl())
        follow_appearance(self.replan)

    def set_state(self, state: TimelineState) -> None:
        self.motion.stop()
        self.state = self.motion.state = state
        self._scene = None
        state.resize(self.width(), self.height())

    def redraw(self) -> None:
        self.surface.update()

    def replan(self) -> None:
        self._scene = None
        self.redraw()

    def next_frame(self) -> Frame:
        if not self._scene or self._scene.scale != self.devicePixelRatioF():
            self._scene = Scene(self.state, theme(), self.devicePixelRatioF())
        self.frames_drawn += 1
        return self._scene.frame(self._pointer_x)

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
        self.surface.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.state.resize(self.width(), self.height())
        self.surface.resize(event.size())

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.state.zoom(1 + event.value(), event.position().x() / self.width())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QToolTip.hideText()
        across, down = (
            event.angleDelta().x() / _WHEEL_NOTCH,
            event.angleDelta().y() / _WHEEL_NOTCH,
        )
        if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier):
            self.motion.anchor = min(max(event.position().x() / self.width(), 0), 1)
            # Some systems turn the wheel sideways while Alt is down.
            self.motion.step(ZOOM, (down or across) * _ZOOM_STEPS_PER_NOTCH)
        elif event.modifiers() & _Modifier.ShiftModifier or abs(across) > abs(down):
            self.motion.step(PAN, -(across or down) * 0.1 / PAN_STEP)
        elif pixels := event.pixelDelta().y() * (event.phase() != Qt.ScrollPhase.NoScrollPhase):
            self.motion.step(SCROLL, -pixels / SCROLL_STEP)
        else:
            self.motion.step(SCROLL, -down * _SCROLL_STEPS_PER_NOTCH)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _MOVES or event.modifiers() & _Modifier.ControlModifier:
            event.ignore()
        elif not event.isAutoRepeat():
            QToolTip.hideText()
            self.motion.press(event.key(), *_MOVES[event.key()])

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.motion.release(event.key())

    def focusOutEvent(self, _: QFocusEvent) -> None:
        self.motion.release()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed_at, self._dragged_to = event.position(), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self._point_at(at.x())
        if self._pressed_at is None:
            if not isinstance(QApplication.focusWidget(), QLineEdit):
                self.setFocus()
            text = hover_text(self.state, at.x(), at.y())
            QToolTip.showText(event.globalPosition().toPoint(), text, self)
            return
        moved = at - (self._pressed_at if self._dragged_to is None else self._dragged_to)
        if (
            self._dragged_to is not None
            or moved.manhattanLength() >= QApplication.startDragDistance()
        ):
            self._dragged_to = at
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.state.pan(-moved.x() / self.width())
            self.state.scroll_to(self.state.pane.scroll - round(moved.y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = self._pressed_at is not None and self._dragged_to is None
        self._pressed_at = None
        self.unsetCursor()
        if is_click and event.button() == Qt.MouseButton.LeftButton:
            self._click(event.position())

    def leaveEvent(self, _: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, x: float | None) -> None:
        self._pointer_x = x
        self.motion.anchor = 0.5 if x is None else min(max(x / self.width(), 0), 1)
        self.pointer_moved.emit(x)
        self.redraw()

    def _click(self, at: QPointF) -> None:
        hit = self.state.hit(at.x(), at.y())
        if hit and hit.slice_id is not None:
            self.state.selection.select(hit.placed.node.card, hit.slice_id)
        elif hit and hit.placed.node.collapsed:
            self.state.toggle(hit.placed.node)
        else:
            self.state.selection.select(None)
