"""Sets of time."""

from functools import cached_property

import numpy as np

from lanescope.core.analysis.request import Request, Span
from lanescope.core.native.compiler import I64, Array, OutI64, kernel
from lanescope.core.native.sorting import gallop_above


class Intervals:
    """Sorted and disjoint, and none is empty."""

    def __init__(self, starts: Array, ends: Array) -> None:
        self.starts, self.ends = (np.ascontiguousarray(x, np.int64) for x in (starts, ends))

    @classmethod
    def union(cls, starts: Array, ends: Array) -> "Intervals":
        """Of intervals in any order. Those that touch merge."""
        lasts = ends > starts
        starts, ends = np.sort(starts[lasts]), np.sort(ends[lasts])
        is_break = np.ones(len(starts) + 1, np.bool_)
        is_break[1:-1] = starts[1:] > ends[:-1]
        return cls(starts[is_break[:-1]], ends[is_break[1:]])

    def __and__(self, other: "Intervals") -> "Intervals":
        fewer, more = sorted((self, other), key=lambda each: len(each.starts))
        sides = fewer.starts, fewer.ends, more.starts, more.ends
        starts, ends = np.empty((2, _intersect(*sides, *np.empty((2, 0), np.int64))), np.int64)
        _intersect(*sides, starts, ends)
        return Intervals(starts, ends)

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
        found = np.empty(len(times), np.int64)
        _add_up(self.starts, self.ends, self._totals, np.ascontiguousarray(times, np.int64), found)
        return found

    @cached_property
    def _totals(self) -> Array:
        return np.cumsum(self.ends - self.starts)


@kernel
def _intersect(
    starts: I64, ends: I64, other_starts: I64, other_ends: I64, lows: OutI64, highs: OutI64
) -> int:
    """Counts the pieces, and writes those that it has room for."""
    count = first = 0
    for own in range(len(starts)):
        other = first = gallop_above(other_ends, first, len(other_ends), starts[own])
        while other < len(other_starts) and other_starts[other] < ends[own]:
            if count < len(lows):
                lows[count] = max(starts[own], other_starts[other])
                highs[count] = min(ends[own], other_ends[other])
            count, other = count + 1, other + 1
    return count


@kernel
def _add_up(starts: I64, ends: I64, totals: I64, times: I64, found: OutI64) -> None:
    """Times mostly ascend, so each search goes on from the one before it."""
    last = 0
    for at, time in enumerate(times):
        low = last if starts[last] <= time else 0
        last = max(gallop_above(starts, low, len(starts), time) - 1, 0)
        found[at] = totals[last] - ends[last] + min(max(time, starts[last]), ends[last])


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
