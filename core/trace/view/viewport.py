"""The stretch of time on screen. Whole numbers throughout: a float cannot hold epoch time."""

from dataclasses import dataclass

# Ticks in a nanosecond. Even with 1 ns across the screen, a pixel is several ticks.
TICKS = 1 << 16


@dataclass(frozen=True)
class Viewport:
    """In ticks. A position across the screen runs from 0 to 1."""

    start: int
    span: int

    @classmethod
    def around(cls, start_ns: int, end_ns: int, margin: float = 0.0) -> "Viewport":
        span = max(end_ns - start_ns, 1) * TICKS
        padding = int(span * margin)
        return cls((start_ns + end_ns) * TICKS // 2 - span // 2 - padding, span + 2 * padding)

    @property
    def end(self) -> int:
        return self.start + self.span

    @property
    def span_ns(self) -> float:
        return self.span / TICKS

    def time_at(self, position: float) -> int:
        """In nanoseconds, rounded down."""
        return (self.start + int(self.span * position)) // TICKS

    def position_of(self, time_ns: int) -> float:
        return (time_ns * TICKS - self.start) / self.span

    def zoomed(self, factor: float, anchor: float, limits: "Viewport") -> "Viewport":
        """A factor above 1 zooms in. The time at `anchor` stays where it is."""
        span = min(max(int(self.span / factor), TICKS), limits.span)
        return Viewport(self.start + int((self.span - span) * anchor), span).within(limits)

    def panned(self, screens: float, limits: "Viewport") -> "Viewport":
        return Viewport(self.start + int(self.span * screens), self.span).within(limits)

    def within(self, limits: "Viewport") -> "Viewport":
        span = min(self.span, limits.span)
        return Viewport(min(max(self.start, limits.start), limits.end - span), span)

    def joined(self, other: "Viewport") -> "Viewport":
        start = min(self.start, other.start)
        return Viewport(start, max(self.end, other.end) - start)

    def marks(self, origin_ns: int, most: int) -> range:
        """At most about `most` round times since the origin, for a ruler."""
        step, rough = 1, self.span_ns / max(most, 1)
        while step < rough:
            step = step * 5 // 2 if str(step)[0] == "2" else step * 2
        first = -((origin_ns * TICKS - self.start) // (step * TICKS)) * step
        return range(first, self.end // TICKS - origin_ns + 1, step)
