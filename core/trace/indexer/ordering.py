"""Groups records, by lane or by id, and puts each group in time order."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import I32, Array, OutI32, OutI64, helper, inlined, kernel
from lanescope.core.native.sorting import Sortable, sort_range
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.records import Records
from lanescope.core.trace.indexer.scratch import Allocate


class Ordered(NamedTuple):
    """Group g is `records[order[bounds[g]:bounds[g + 1]]]`, with those `times`."""

    records: Records
    order: OutI32
    times: OutI64
    bounds: OutI64


def by_lane(records: Array, lane_count: int, stack_cat: int, allocate: Allocate) -> Ordered:
    """Lane n becomes group 2n. Its Python frames, or its unclosed async slices, are 2n + 1."""
    groups = allocate(len(records), np.int32)
    _lane_groups(records, stack_cat, groups)
    return _order(records, groups, 2 * lane_count, allocate)


def by_id(records: Array, allocate: Allocate) -> Ordered:
    groups = allocate(len(records), np.int32)
    slots = allocate(2 << len(records).bit_length(), np.int32)
    slots.fill(-1)
    return _order(records, groups, _id_groups(records, slots, groups), allocate)


def _order(records: Array, groups: Array, group_count: int, allocate: Allocate) -> Ordered:
    data = Sortable(*(allocate(len(records), kind) for kind in (np.int64, np.int32) * 2))
    bounds = allocate(group_count + 2, np.int64)
    bounds.fill(0)
    _sort_groups(records, groups, data, bounds)
    return Ordered(records, data.items, data.keys, bounds[:-1])


@kernel
def _lane_groups(records: Records, stack_cat: int, groups: OutI32) -> None:
    for index in range(len(records)):
        record = records[index]
        on_thread = record.phase == r.SLICE and not record.flags & r.WAS_ASYNC
        is_frame = on_thread and record.cat == stack_cat
        groups[index] = 2 * record.lane + (is_frame or record.phase == r.UNCLOSED_ASYNC)


@kernel
def _id_groups(records: Records, slots: OutI32, groups: OutI32) -> int:
    count, mask = 0, len(slots) - 1
    for index in range(len(records)):
        key = records[index].value
        slot = key & mask
        while slots[slot] >= 0 and records[slots[slot]].value != key:
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot], groups[index] = index, count
            count += 1
        else:
            groups[index] = groups[slots[slot]]
    return count


@inlined
def _tie_rank(records: Array, index: int) -> int:
    record = records[index]
    if record.phase <= r.UNCLOSED_ASYNC:
        return -record.value
    if record.phase == r.FLAG_END or record.phase == r.FLOW_STEP:
        return 1
    return 2 if record.phase == r.FLOW_END else 0


@helper
def _break_tie(records: Array, data: Sortable, low: int, high: int) -> None:
    """Longer slices first, starts before ends, and otherwise as in the file."""
    time = data.keys[low]
    for k in range(low, high):
        data.keys[k] = records[data.items[k]].offset
    sort_range(data, low, high)
    for k in range(low, high):
        data.keys[k] = _tie_rank(records, data.items[k])
    sort_range(data, low, high)
    for k in range(low, high):
        data.keys[k] = time


@kernel
def _sort_groups(records: Records, groups: I32, data: Sortable, bounds: OutI64) -> None:
    for group in groups:
        bounds[group + 2] += 1
    for group in range(2, len(bounds)):
        bounds[group] += bounds[group - 1]
    for index in range(len(records)):
        at = bounds[groups[index] + 1]
        data.keys[at], data.items[at] = records[index].ts, index
        bounds[groups[index] + 1] += 1
    for group in range(len(bounds) - 2):
        low, high = bounds[group], bounds[group + 1]
        sort_range(data, low, high)
        while low < high:
            tie_end = low + 1
            while tie_end < high and data.keys[tie_end] == data.keys[low]:
                tie_end += 1
            if tie_end - low > 1:
                _break_tie(records, data, low, tie_end)
            low = tie_end
