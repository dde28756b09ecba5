"""Sets of time."""

from functools import cached_property

import numpy as np

from lanescope.core.analysis.request import Request, Span
from lanescope.core.native.compiler import Array


class Intervals:
    """Sorted and disjoint, and none is empty."""

    def __init__(self, starts: Array, ends: Array) -> None:
        self.starts, self.ends = starts, ends

    @classmethod
    def union(cls, starts: Array, ends: Array) -> "Intervals":
        """Of intervals in any order. Those that touch merge."""
        lasts = ends > starts
        starts, ends = np.sort(starts[lasts]), np.sort(ends[lasts])
        is_break = np.ones(len(starts) + 1, np.bool_)
        is_break[1:-1] = starts[1:] > ends[:-1]
        return cls(starts[is_break[:-1]], ends[is_break[1:]])

    def __and__(self, other: "Intervals") -> "Intervals":
        lows = other.ends.searchsorted(self.starts, "right")
        counts = other.starts.searchsorted(self.ends) - lows
        own = np.repeat(np.arange(len(counts)), counts)
        theirs = np.arange(len(own)) + (lows + counts - np.cumsum(counts))[own]
        starts = np.maximum(self.starts[own], other.starts[theirs])
        return Intervals(starts, np.minimum(self.ends[own], other.ends[theirs]))

    def __sub__(self, other: "Intervals") -> "Intervals":
        if not len(self.starts) or not len(other.starts):
            return self
        starts, ends = np.append(self.starts[0], other.ends), np.append(other.starts, self.ends[-1])
        return self & Intervals(starts[ends > starts], ends[ends > starts])

    @property
    def total(self) -> int:
        return int((self.ends - self.starts).sum())

    def time_within(self, starts: Array, ends: Array) -> Array:
        """How much of each of the given intervals lies in these."""
        if not len(self.starts):
            return np.zeros(len(starts), np.int64)
        return self._time_until(ends) - self._time_until(starts)

    def _time_until(self, times: Array) -> Array:
        last = np.maximum(self.starts.searchsorted(times) - 1, 0)
        ends = self.ends[last]
        return self._totals[last] - (ends - np.clip(times, self.starts[last], ends))

    @cached_property
    def _totals(self) -> Array:
        return np.cumsum(self.ends - self.starts)


def clipped(starts: Array, ends: Array, span: Span) -> tuple[Array, Array]:
    """What lies outside becomes empty."""
    return np.clip(starts, *span), np.clip(ends, *span)


def cut_to(request: Request, starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """The places of those with time in the span, or that are a point in it; and their parts."""
    if request.span is None:
        return np.arange(len(starts)), starts, ends
    low, high = request.device_span
    is_point_in = (starts == ends) & request.touching(starts, ends)
    places = np.flatnonzero(((ends > low) & (starts < high) & (low < high)) | is_point_in)
    return places, *clipped(starts[places], ends[places], (low, high))


def without_repeats(starts: Array, ends: Array) -> Array:
    """Later starts for intervals in start order, so that only the first to cover a time has it."""
    reach = np.maximum.accumulate(np.append(starts[:1], ends[:-1]))
    return np.clip(reach, starts, ends)
