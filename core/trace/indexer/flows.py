"""Binds flow points to slices, then links the points of each id into arrows."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import I32, I64, Array, OutU8, inlined, kernel, writes
from lanescope.core.native.sorting import first_above
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.nesting import Nested
from lanescope.core.trace.indexer.ordering import Ordered, by_id
from lanescope.core.trace.indexer.records import OutRecords
from lanescope.core.trace.indexer.scratch import Allocate
from lanescope.core.trace.schema import FLOW, NO_CORRELATION, NONE

_Flows = Annotated[Array, writes(FLOW)]
_BLOCK = 1 << 15


def bind(points: Array, slices: Ordered, nested: Nested, first_slice: int) -> Iterator[Array]:
    """Yields the points with `link` set to their slice and `lane` to its group."""
    for start in range(0, len(points), _BLOCK):
        block = points.view(np.uint8)[start * points.itemsize :][: _BLOCK * points.itemsize]
        bound = block.copy().view(r.RECORD)
        _bind(bound, slices, nested, first_slice)
        yield bound


def link(points: Array, lane_ids: Array, allocate: Allocate) -> tuple[Array, int]:
    """The arrows, and how many points had no partner."""
    flows, linked = allocate(len(points), FLOW), allocate(len(points), np.uint8)
    linked.fill(0)
    count, orphans = _link(by_id(points, allocate), lane_ids, linked, flows)
    return flows[:count], orphans


@inlined
def _find_slice(points: Array, index: int, slices: Ordered, parent: Array, group: int) -> int:
    point = points[index]
    low, high = slices.bounds[group], slices.bounds[group + 1]
    if point.flags & r.BINDS_NEXT:
        following = first_above(slices.times, low, high, point.ts - 1)
        return following if following < high else NONE
    position = first_above(slices.times, low, high, point.ts) - 1
    if point.phase == r.OWN_FLOW or point.flags & r.BINDS_OWN:
        while position >= low and slices.times[position] == point.ts:
            if slices.records[slices.order[position]].offset == point.offset:
                return position
            position -= 1
        return NONE
    while position >= low:
        if slices.times[position] + slices.records[slices.order[position]].value >= point.ts:
            return position
        position = parent[position]
    return NONE


@kernel
def _bind(points: OutRecords, slices: Ordered, nested: Nested, first_slice: int) -> None:
    for index in range(len(points)):
        point = points[index]
        thread = 2 * point.lane
        point.link, point.lane = NONE, thread
        for group in range(thread, thread + 2):  # Python frames only if nothing else fits
            position = _find_slice(points, index, slices, nested.parent, group)
            if position != NONE:
                point.link, point.lane = first_slice + nested.place[position], group
                break
        point.flags |= r.BOUND


@inlined
def _add_flow(flows: Array, count: int, points: Ordered, lane_ids: Array, a: int, b: int) -> int:
    source, target = points.records[points.order[a]], points.records[points.order[b]]
    flow = flows[count]
    flow.from_time, flow.from_lane, flow.from_slice = source.ts, lane_ids[source.lane], source.link
    flow.to_time, flow.to_lane, flow.to_slice = target.ts, lane_ids[target.lane], target.link
    flow.cat = target.cat
    return count + 1


@inlined
def _link_own_flows(
    points: Ordered, low: int, high: int, lane_ids: Array, flows: Array, count: int
) -> tuple[int, int]:
    orphans, source = 0, NONE
    while low < high:
        # A begin and its end may both carry the flow.
        first, flags = low, 0
        offset = points.records[points.order[first]].offset
        while low < high and points.records[points.order[low]].offset == offset:
            flags |= points.records[points.order[low]].flags
            low += 1
        if flags & r.FLOWS_IN:
            if source == NONE:
                orphans += 1
            else:
                count = _add_flow(flows, count, points, lane_ids, source, first)
        if flags & r.FLOWS_OUT:
            source = first
    return count, orphans


@kernel
def _link(points: Ordered, lane_ids: I32, linked: OutU8, flows: _Flows) -> tuple[int, int]:
    count = orphans = 0
    for group in range(len(points.bounds) - 1):
        low, high = points.bounds[group], points.bounds[group + 1]
        if points.records[points.order[low]].phase == r.OWN_FLOW:
            count, unlinked = _link_own_flows(points, low, high, lane_ids, flows, count)
            orphans += unlinked
            continue
        # Clock skew can put an end before its start, so the first start serves until then.
        source = low
        while source < high and points.records[points.order[source]].phase != r.FLOW_START:
            source += 1
        for position in range(low, high):
            phase = points.records[points.order[position]].phase
            if phase != r.FLOW_START and source < high:
                count = _add_flow(flows, count, points, lane_ids, source, position)
                linked[source] = linked[position] = 1
            if phase != r.FLOW_END:
                source = position
        for position in range(low, high):
            flags = points.records[points.order[position]].flags
            orphans += not linked[position] and not flags & r.MAY_BE_ALONE
    return count, orphans


@kernel
def rebind_launches(flows: _Flows, launch_cat: int, correlation: I64, parent: I32) -> None:
    """An Ascend launch arrow starts inside a nested call: move it out to the call that launched."""
    for index in range(len(flows)):
        flow = flows[index]
        if flow.cat != launch_cat or flow.to_slice == NONE:
            continue
        wanted, call = correlation[flow.to_slice], flow.from_slice
        while call != NONE and correlation[call] != wanted:
            call = parent[call]
        if call != NONE and wanted != NO_CORRELATION:
            flow.from_slice = call
