"""Joins begin and end marks into slices."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array, OutI32, kernel, writes
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.open_begins import Chains, forget, latest_open, remember
from lanescope.core.trace.indexer.ordering import Ordered, by_id
from lanescope.core.trace.indexer.records import OutRecords
from lanescope.core.trace.indexer.scratch import Allocate
from lanescope.core.trace.schema import END_EVENT, NO_CORRELATION, NONE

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
    chains = Chains.for_up_to(int(np.diff(ordered.bounds).max(initial=0)), allocate)
    count, end_count, stray, unclosed = _pair(ordered, last_ns, stack, chains, out, ends)
    return Paired(out[:count], ends[:end_count], stray, unclosed)


@kernel
def _pair(
    marks: Ordered, last_ns: int, stack: OutI32, chains: Chains, out: OutRecords, ends: _EndEvents
) -> tuple[int, int, int, int]:
    count = end_count = stray = unclosed = 0
    for group in range(len(marks.bounds) - 1):
        low = high = 0  # the open begins of a thread are stack[low:high]
        first, size, closed = count, marks.bounds[group + 1] - marks.bounds[group], NONE
        is_async = False
        for position in range(marks.bounds[group], marks.bounds[group + 1]):
            mark = marks.records[marks.order[position]]
            phase = mark.phase
            if phase in (r.ASYNC_BEGIN, r.ASYNC_END) and not is_async:
                is_async = True
                forget(chains, size)
            if phase == r.ASYNC_BEGIN:
                out[count] = mark
                remember(chains, size, out[first:], count - first)
                count += 1
            elif phase in (r.BEGIN, r.FLAG_BEGIN):
                out[count], stack[high] = mark, count
                high, count = high + 1, count + 1
            elif phase == r.END_FLOW:
                if closed != NONE:
                    out[count] = out[closed]
                    flow = out[count]
                    flow.phase, flow.value, flow.flags = r.OWN_FLOW, mark.link, mark.flags
                    count += 1
            else:
                if phase == r.ASYNC_END:
                    partner = latest_open(chains, size, out[first:], mark.lane, mark.name)
                    closed = NONE if partner == NONE else first + partner
                elif low == high:
                    closed = NONE
                elif phase == r.FLAG_END:
                    # Flags of one id may touch, and ties put the next begin first: take the oldest.
                    closed, low = stack[low], low + 1
                else:
                    closed, high = stack[high - 1], high - 1
                if closed == NONE:
                    stray += 1
                    continue
                begin = out[closed]
                begin.phase, begin.value = r.SLICE, mark.ts - begin.ts
                begin.flags |= r.WAS_ASYNC if phase == r.ASYNC_END else 0
                if mark.link != NO_CORRELATION:
                    begin.link = mark.link
                if mark.flags & r.HAS_ARGS:
                    ends[end_count].begin, ends[end_count].end = begin.offset, mark.offset
                    end_count += 1
        for begin in out[first:count]:
            if begin.phase in (r.BEGIN, r.FLAG_BEGIN, r.ASYNC_BEGIN):
                begin.phase = r.UNCLOSED_ASYNC if begin.phase == r.ASYNC_BEGIN else r.SLICE
                begin.value = max(last_ns - begin.ts, 0)
                unclosed += 1
    return count, end_count, stray, unclosed
