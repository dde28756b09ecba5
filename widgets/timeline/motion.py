"""Smooth zooming, panning and scrolling, from wheel steps and held keys."""

import math
import time

from PySide6.QtCore import QObject, Qt, QTimer

from lanescope.widgets.timeline.state import TimelineState

ZOOM_STEP, PAN_STEP, SCROLL_STEP = 1.1236, 0.05, 20
ZOOM, PAN, SCROLL = range(3)

_EASING_SECONDS = 0.045
# A key counts as held after this long, and then moves this many steps a second.
_HOLD_SECONDS, _HELD_STEPS = 0.15, (26.0, 26.0, 45.0)
_SETTLED_STEPS = 0.02


class Motion(QObject):
    def __init__(self, state: TimelineState, parent: QObject) -> None:
        super().__init__(parent)
        self.state = state
        # Where zooming holds still, from 0 to 1 across the view.
        self.anchor = 0.5
        self._owed = [0.0, 0.0, 0.0]
        self._scroll_rest = 0.0
        self._held: dict[int, tuple[int, int, float]] = {}
        self._ticked = 0.0
        self._timer = QTimer(self, interval=12, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def step(self, axis: int, steps: float) -> None:
        self._owed[axis] += steps
        if not self.is_moving:
            self._ticked = time.monotonic()
            self._timer.start()

    def press(self, key: int, axis: int, direction: int) -> None:
        self._held[key] = axis, direction, time.monotonic() + _HOLD_SECONDS
        self.step(axis, direction)

    def release(self, key: int | None = None) -> None:
        """Without a key, all of them."""
        self._held = {held: move for held, move in self._held.items() if key not in (held, None)}

    def stop(self) -> None:
        self._held, self._owed = {}, [0.0, 0.0, 0.0]
        self._timer.stop()

    def _tick(self) -> None:
        now = time.monotonic()
        for axis, direction, held_from in self._held.values():
            held_for = max(now - max(held_from, self._ticked), 0)
            self._owed[axis] += direction * _HELD_STEPS[axis] * held_for
        share, self._ticked = 1 - math.exp((self._ticked - now) / _EASING_SECONDS), now
        due = [owed if abs(owed) < _SETTLED_STEPS else owed * share for owed in self._owed]
        self._owed = [owed - paid for owed, paid in zip(self._owed, due, strict=True)]
        if due[ZOOM]:
            self.state.zoom(ZOOM_STEP ** due[ZOOM], self.anchor)
        if due[PAN]:
            self.state.pan(PAN_STEP * due[PAN])
        if due[SCROLL]:
            self._scroll_rest += SCROLL_STEP * due[SCROLL]
            pixels = round(self._scroll_rest)
            self._scroll_rest -= pixels
            self.state.scroll_to(self.state.pane.scroll + pixels)
        if not self._held and not any(self._owed):
            self._timer.stop()
