"""Moves the viewport within limits, and remembers where it has been."""

from lanescope.core.trace.view.viewport import Viewport

FIT_MARGIN = 0.05
_WHOLE_MARGIN = 0.005
_INSTANT_REACH_NS = 1000
# A revealed slice narrower than this share of the view is zoomed to `_REVEALED_SHARE`.
_TOO_NARROW, _REVEALED_SHARE = 0.004, 0.1
_MOST_HISTORY = 1000


class Camera:
    def __init__(self) -> None:
        self.whole = self.limits = self.viewport = Viewport.around(0, 1)
        self.history: list[Viewport] = []
        self._gesture_began = False

    def set_extent(self, start_ns: int, end_ns: int) -> None:
        shows_all = self.viewport == self.whole
        self.whole = self.limits = Viewport.around(start_ns, end_ns, _WHOLE_MARGIN)
        self.viewport = self.whole if shows_all else self.viewport.within(self.limits)

    def begin_gesture(self) -> None:
        """All moves from here to the next call are one step of the history."""
        self._gesture_began = True

    def move(self, viewport: Viewport) -> None:
        viewport = viewport.within(self.limits)
        if viewport != self.viewport and self._gesture_began:
            self.history = [*self.history[-_MOST_HISTORY:], self.viewport]
            self._gesture_began = False
        self.viewport = viewport

    def zoom(self, factor: float, anchor: float) -> None:
        self.move(self.viewport.zoomed(factor, anchor, self.limits))

    def pan(self, screens: float) -> None:
        self.move(self.viewport.panned(screens, self.limits))

    def undo(self) -> None:
        if self.history:
            self.viewport = self.history.pop().within(self.limits)

    def reset(self) -> None:
        self.viewport = self.limits = self.whole
        self.history.clear()

    def show(self, start_ns: int, end_ns: int, margin: float = 0.0) -> None:
        if start_ns == end_ns:
            start_ns, end_ns, margin = start_ns - _INSTANT_REACH_NS, end_ns + _INSTANT_REACH_NS, 0
        self._reach(start_ns, end_ns)
        self.move(Viewport.around(start_ns, end_ns, margin))

    def reveal(self, start_ns: int, end_ns: int) -> None:
        """Moves only as far as is needed to see the span."""
        left, right = map(self.viewport.position_of, (start_ns, end_ns))
        if 0 < right - left < _TOO_NARROW:
            self.show(start_ns, end_ns, (1 / _REVEALED_SHARE - 1) / 2)
        elif right - left > 1:
            self.show(start_ns, end_ns, FIT_MARGIN)
        elif left < 0 or right > 1:
            self.centre_on(start_ns, end_ns)

    def centre_on(self, start_ns: int, end_ns: int) -> None:
        self._reach(start_ns, end_ns)
        middle, span = Viewport.around(start_ns, end_ns), self.viewport.span
        self.move(Viewport(middle.start + (middle.span - span) // 2, span))

    def _reach(self, start_ns: int, end_ns: int) -> None:
        """Events at time 0 lie outside the whole view, and can still be visited."""
        self.limits = self.limits.joined(Viewport.around(start_ns, end_ns))
        self.begin_gesture()
