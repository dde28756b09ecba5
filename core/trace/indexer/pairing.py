"""Joins begin and end marks into slices."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array, OutI32, inlined, kernel, writes
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.ordering import Ordered, by_id
from lanescope.core.trace.indexer.records import OutRecords
from lanescope.core.trace.indexer.scratch import Allocate
from lanescope.core.trace.schema import END_EVENT, NO_CORRELATION, NONE

EMPTY_TEXT = 0
_EndEvents = Annotated[Array, writes(END_EVENT)]


class Paired(NamedTuple):
    records: Array
    end_events: Array
    stray_ends: int
    unclosed: int


def pair(marks: Array, last_ns: int, allocate: Allocate) -> Paired:
    ordered = by_id(marks, allocate)
    out, ends = allocate(len(marks), r.RECORD), allocate(len(marks) // 2, END_EVENT)
    stack = allocate(len(marks), np.int32)
    count, end_count, stray, unclosed = _pair(ordered, last_ns, stack, out, ends)
    return Paired(out[:count], ends[:end_count], stray, unclosed)


@inlined
def _async_partner(out: Array, stack: Array, low: int, high: int, lane: int, name: int) -> int:
    """The latest open begin of this name, in the end's own process if there is one."""
    elsewhere = NONE
    for k in range(high - 1, low - 1, -1):
        begin = out[stack[k]]
        if name == EMPTY_TEXT or begin.name == name:
            if begin.lane == lane:
                return k
            elsewhere = max(elsewhere, k)
    return elsewhere


@kernel
def _pair(
    marks: Ordered, last_ns: int, stack: OutI32, out: OutRecords, ends: _EndEvents
) -> tuple[int, int, int, int]:
    count = end_count = stray = unclosed = 0
    for group in range(len(marks.bounds) - 1):
        low = high = 0  # the open begins are stack[low:high]
        closed = NONE
        for position in range(marks.bounds[group], marks.bounds[group + 1]):
            mark = marks.records[marks.order[position]]
            phase = mark.phase
            if phase in (r.BEGIN, r.FLAG_BEGIN, r.ASYNC_BEGIN):
                out[count] = mark
                stack[high] = count
                high += 1
                count += 1
            elif phase == r.END_FLOW:
                if closed != NONE:
                    out[count] = out[closed]
                    flow = out[count]
                    flow.phase, flow.value, flow.flags = r.OWN_FLOW, mark.link, mark.flags
                    count += 1
            else:
                # Flags of one id may touch, and ties put the next begin first: take the oldest.
                partner = low if phase == r.FLAG_END else high - 1
                if phase == r.ASYNC_END:
                    partner = _async_partner(out, stack, low, high, mark.lane, mark.name)
                if not low <= partner < high:
                    closed = NONE
                    stray += 1
                    continue
                closed = stack[partner]
                if partner == low:
                    low += 1
                else:
                    high -= 1
                    for k in range(partner, high):
                        stack[k] = stack[k + 1]
                begin = out[closed]
                begin.phase, begin.value = r.SLICE, mark.ts - begin.ts
                begin.flags |= r.WAS_ASYNC if phase == r.ASYNC_END else 0
                if mark.link != NO_CORRELATION:
                    begin.link = mark.link
                if mark.flags & r.HAS_ARGS:
                    ends[end_count].begin, ends[end_count].end = begin.offset, mark.offset
                    end_count += 1
        for k in range(low, high):
            begin = out[stack[k]]
            begin.phase = r.UNCLOSED_ASYNC if begin.phase == r.ASYNC_BEGIN else r.SLICE
            begin.value = max(last_ns - begin.ts, 0)
            unclosed += 1
    return count, end_count, stray, unclosed
