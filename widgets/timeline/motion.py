"""Smooth zooming, panning and scrolling, from the wheel, a pinch and held keys."""

import math
import time

from PySide6.QtCore import QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QWheelEvent

from lanescope.widgets.timeline.state import TimelineState

ZOOM_STEP, PAN_STEP, SCROLL_STEP = 1.1236, 0.05, 20
ZOOM, PAN, SCROLL = range(3)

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
_WHEEL_NOTCH, _STEPS_PER_NOTCH = 120, (2, 2, 3)
_EASING_SECONDS = 0.045
# A key counts as held after this long, and then moves this many steps a second.
_HOLD_SECONDS, _HELD_STEPS = 0.15, (26.0, 26.0, 45.0)
_SETTLED_STEPS = 0.02


class Motion(QObject):
    """Steps that follow each other before the view has come to rest are one gesture."""

    def __init__(self, state: TimelineState, parent: QObject) -> None:
        super().__init__(parent)
        self.state = state
        self._pointer: QPointF | None = None
        self._owed = [0.0, 0.0, 0.0]
        self._scroll_rest = 0.0
        self._held: dict[int, tuple[int, int, float]] = {}
        self._ticked = 0.0
        self._timer = QTimer(self, interval=12, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def aim(self, pointer: QPointF | None) -> None:
        """Zooming holds still at the pointer, and scrolling moves the pane under it."""
        self._pointer = pointer

    def step(self, axis: int, steps: float) -> None:
        self._owed[axis] += steps
        if not self.is_moving:
            self.state.camera.begin_gesture()
            self._ticked = time.monotonic()
            self._timer.start()

    def turn_wheel(self, event: QWheelEvent) -> None:
        across, down = event.angleDelta().x() / _WHEEL_NOTCH, event.angleDelta().y() / _WHEEL_NOTCH
        if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier):
            # Some systems turn the wheel sideways while Alt is down.
            self.step(ZOOM, (down or across) * _STEPS_PER_NOTCH[ZOOM])
        elif event.modifiers() & _Modifier.ShiftModifier or abs(across) > abs(down):
            self.step(PAN, -(across or down) * _STEPS_PER_NOTCH[PAN])
        elif event.phase() != Qt.ScrollPhase.NoScrollPhase and event.pixelDelta().y():
            self.step(SCROLL, -event.pixelDelta().y() / SCROLL_STEP)
        else:
            self.step(SCROLL, -down * _STEPS_PER_NOTCH[SCROLL])

    def pinch(self, event: QNativeGestureEvent) -> bool:
        is_zoom = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        if is_zoom:
            self.aim(event.position())
            self.step(ZOOM, event.value() / math.log(ZOOM_STEP))
        return is_zoom

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key is one of ours."""
        if event.key() not in _MOVES or event.modifiers() & _Modifier.ControlModifier:
            return False
        if not event.isAutoRepeat():
            self._held[event.key()] = *_MOVES[event.key()], time.monotonic() + _HOLD_SECONDS
            self.step(*_MOVES[event.key()])
        return True

    def release(self, key: int | None = None) -> None:
        """Without a key, all of them."""
        self._held = {held: move for held, move in self._held.items() if key not in (held, None)}

    def stop(self) -> None:
        self._held, self._owed = {}, [0.0, 0.0, 0.0]
        self._timer.stop()

    def _tick(self) -> None:
        now, state, pointer = time.monotonic(), self.state, self._pointer
        for axis, direction, held_from in self._held.values():
            held_for = max(now - max(held_from, self._ticked), 0)
            self._owed[axis] += direction * _HELD_STEPS[axis] * held_for
        share, self._ticked = 1 - math.exp((self._ticked - now) / _EASING_SECONDS), now
        due = [owed if abs(owed) < _SETTLED_STEPS else owed * share for owed in self._owed]
        self._owed = [owed - paid for owed, paid in zip(self._owed, due, strict=True)]
        if due[ZOOM]:
            anchor = 0.5 if pointer is None else min(max(pointer.x() / state.width, 0), 1)
            state.steer(lambda camera: camera.zoom(ZOOM_STEP ** due[ZOOM], anchor))
        if due[PAN]:
            state.steer(lambda camera: camera.pan(PAN_STEP * due[PAN]))
        if due[SCROLL]:
            self._scroll_rest += SCROLL_STEP * due[SCROLL]
            pixels, pane = (
                round(self._scroll_rest),
                state.board.pane_at(pointer.y() if pointer else 0),
            )
            self._scroll_rest -= pixels
            state.scroll_to(pane.scroll + pixels, pane)
        if not self._held and not any(self._owed):
            self._timer.stop()
