"""Which slices lie inside which, on one OS thread. Ends are included, and slices need not nest."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import I32, I64, Array, OutI32, OutI64, kernel
from lanescope.core.native.sorting import gallop_above
from lanescope.core.tables.arranging import stable_order
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

_BLOCK = 1 << 18


class Spans(NamedTuple):
    """Some slices. Those in one group are compared with each other."""

    ids: OutI32
    group: OutI32
    start: OutI64
    end: OutI64

    @classmethod
    def by_thread(cls, trace: Trace, ids: Array) -> "Spans":
        """A thread's Python and CANN lanes are one group."""
        return cls._of(trace, ids, trace.columns.lanes["tid"].copy()[trace.lanes_of(ids)])

    @classmethod
    def by_lane(cls, trace: Trace, ids: Array) -> "Spans":
        return cls._of(trace, ids, trace.lanes_of(ids))

    @classmethod
    def _of(cls, trace: Trace, ids: Array, groups: Array) -> "Spans":
        start = trace.columns.start[ids]
        end = trace.columns.dur[ids]
        end += start
        return cls(ids.astype(np.int32), groups.astype(np.int32, copy=False), start, end)

    def at(self, rows: Array) -> "Spans":
        return Spans(*(column[rows] for column in self))

    def order(self) -> Array:
        """By group, then start. If the ids ascend, a slice comes before those inside it."""
        by_start = np.argsort(self.start, kind="stable")
        return by_start[stable_order(self.group[by_start])]

    def sorted(self) -> "Spans":
        return self.at(self.order())

    def reach(self) -> Array:
        """For sorted spans, the place of the earlier one of the group that ends last, or NONE."""
        places = np.empty(len(self.ids), np.int32)
        _reach(self, places)
        return places


def around(trace: Trace, candidates: Array, ids: Array) -> Array:
    """For each id, the shortest candidate that contains it, and of those the latest; or NONE."""
    known = np.flatnonzero(ids != NONE)
    inner, columns = Spans.by_thread(trace, ids[known]), trace.columns
    order = inner.order()
    inner, best = inner.at(order), np.full(len(known), NONE, np.int32)
    for low in range(0, len(candidates), _BLOCK):  # fresh memory costs more than the work
        outer = Spans.by_thread(trace, candidates[low : low + _BLOCK])
        _shortest(outer, inner, *_starting_within(outer, inner), columns.start, columns.dur, best)
    found = np.full(len(ids), NONE, np.int32)
    found[known[order]] = best
    return found


def inside(trace: Trace, outer_ids: Array, inner_ids: Array) -> tuple[Array, Array]:
    """Every pair of which the first contains the second."""
    outer, inner = Spans.by_thread(trace, outer_ids), Spans.by_thread(trace, inner_ids).sorted()
    lows, highs = _starting_within(outer, inner)
    counts = highs - lows
    outers = np.repeat(np.arange(len(counts)), counts)
    inners = np.arange(len(outers)) + (highs - np.cumsum(counts))[outers]
    fits = inner.end[inners] <= outer.end[outers]
    return outer.ids[outers[fits]], inner.ids[inners[fits]]


def outermost(trace: Trace, ids: Array) -> Spans:
    """Of ascending ids, those inside no other, sorted. Of two with equal times, the upper stays."""
    spans = Spans.by_thread(trace, ids).sorted()
    before = spans.reach()
    return spans.at(np.flatnonzero((before == NONE) | (spans.end > spans.end[before])))


def _starting_within(outer: Spans, inner: Spans) -> tuple[Array, Array]:
    """For each outer span, the first and end places of the sorted inner ones that start in it."""
    lows, highs = np.empty((2, len(outer.ids)), np.int32)
    _find_runs(outer, inner, lows, highs)
    return lows, highs


@kernel
def _find_runs(outer: Spans, inner: Spans, lows: OutI32, highs: OutI32) -> None:
    low = end = 0
    for at in range(len(lows)):
        group, start = outer.group[at], outer.start[at]
        # Along a row of the timeline, each search goes on from the one before it.
        if not at or group != outer.group[at - 1] or start < outer.start[at - 1]:
            low = gallop_above(inner.group, 0, len(inner.ids), group - 1)
            end = gallop_above(inner.group, low, len(inner.ids), group)
        low = gallop_above(inner.start, low, end, start - 1)
        lows[at], highs[at] = low, gallop_above(inner.start, low, end, outer.end[at])


@kernel
def _shortest(
    outer: Spans, inner: Spans, lows: I32, highs: I32, starts: I64, durs: I64, best: OutI32
) -> None:
    for at in range(len(lows)):
        start, end = outer.start[at], outer.end[at]
        for place in range(lows[at], highs[at]):
            if inner.end[place] > end:
                continue
            rival = best[place]
            if rival != NONE:
                longer_by = (end - start) - durs[rival]
                if longer_by > 0 or (longer_by == 0 and start < starts[rival]):
                    continue
            best[place] = outer.ids[at]


@kernel
def _reach(spans: Spans, places: OutI32) -> None:
    last = NONE
    for at in range(len(places)):
        if at and spans.group[at] != spans.group[at - 1]:
            last = NONE
        places[at] = last
        if last == NONE or spans.end[at] > spans.end[last]:
            last = at
