"""Finds when each device computes, communicates, copies or idles."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.compiler import I64, Array, OutI32, OutI64, kernel, reads, writes
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.records import Records
from lanescope.core.trace.indexer.scratch import Allocate, Scratch
from lanescope.core.trace.schema import NONE

LANES = (
    "Computing",
    "Communication",
    "Communication(Not Overlapped)",
    "Memory(Not Overlapped)",
    "Free",
)
_LANE_COUNT = len(LANES)
COMPUTE, COMMUNICATE, COPY = range(3)
_ROLES = 3
# A device's edges are sorted runs: the starts, then the ends, of each role.
_RUNS = 2 * _ROLES
_WORK = np.dtype([("start", "i8"), ("end", "i8"), ("run", "i8")])
_Work = Annotated[Array, reads(_WORK)]
_OutWork = Annotated[Array, writes(_WORK)]
_Intervals = Annotated[Array, writes(np.int64, 3)]
_BLOCK = 1 << 15
_NEVER = 2**63 - 1


class Rules(NamedTuple):
    """What makes a slice device work, apart from its flags."""

    device_of_lane: OutI32
    role_of_cat: OutI32
    # Of a slice that its category calls computing.
    role_of_name: OutI32
    skips_time_zero: bool


def device_lanes(
    slices: Iterable[Array], rules: Rules, scratch: Scratch
) -> Iterator[tuple[int, int, Array]]:
    """A device, an index into LANES, and that lane's (start, end) pairs, if it has any."""
    work = _work_among(slices, rules, scratch)
    if not len(work):
        return
    bounds = np.zeros(_RUNS * (rules.device_of_lane.max() + 1) + 2, np.int64)
    with scratch.reserve(len(work)) as allocate:
        edges = allocate(2 * len(work), np.int64)
        _split_edges(work, edges, bounds)
        for device in np.flatnonzero(np.diff(bounds[::_RUNS])).tolist():
            runs = bounds[_RUNS * device :][: _RUNS + 1]
            for lane, intervals in enumerate(sweep_lanes(edges, runs, allocate)):
                if len(intervals):
                    yield device, lane, intervals


def sweep_lanes(edges: Array, runs: Array, allocate: Allocate = np.empty) -> list[Array]:
    """The (start, end) pairs of each of LANES. `runs` bounds a device's edges, which it sorts."""
    for run in range(_RUNS):
        edges[runs[run] : runs[run + 1]].sort()
    # No lane has more intervals than the device has work. Unused room costs nothing.
    room = (runs[-1] - runs[0]) // 2
    found = allocate(_LANE_COUNT * room * 2, np.int64).reshape(_LANE_COUNT, room, 2)
    counts = np.zeros(_LANE_COUNT, np.int64)
    _sweep(edges, runs, runs.copy(), found, counts)
    return [found[lane, :count] for lane, count in enumerate(counts.tolist())]


def _work_among(slices: Iterable[Array], rules: Rules, scratch: Scratch) -> Array:
    shelf, work = scratch.shelf(_WORK), np.empty(_BLOCK, _WORK)
    for records in slices:
        for low in range(0, len(records), _BLOCK):
            shelf.append(work[: _collect(records[low : low + _BLOCK], rules, work)])
    return shelf.take()


@kernel
def _collect(records: Records, rules: Rules, work: _OutWork) -> int:
    count = 0
    for index in range(len(records)):
        record = records[index]
        role = rules.role_of_cat[record.cat]
        if record.flags & (r.COMPUTES | r.COMMUNICATES):
            role = COMPUTE if record.flags & r.COMPUTES else COMMUNICATE
        elif role == COMPUTE:
            role = rules.role_of_name[record.name]
        if role == NONE or record.value <= 0 or (record.ts == 0 and rules.skips_time_zero):
            continue
        device = rules.device_of_lane[record.lane]
        if device != NONE:
            entry = work[count]
            entry.start, entry.end = record.ts, record.ts + record.value
            entry.run = _RUNS * device + 2 * role
            count += 1
    return count


@kernel
def _split_edges(work: _Work, edges: OutI64, bounds: OutI64) -> None:
    """Afterwards run k is `edges[bounds[k]:bounds[k + 1]]`."""
    for entry in work:
        bounds[entry.run + 2] += 1
        bounds[entry.run + 3] += 1
    for run in range(2, len(bounds)):
        bounds[run] += bounds[run - 1]
    for entry in work:
        edges[bounds[entry.run + 1]], edges[bounds[entry.run + 2]] = entry.start, entry.end
        bounds[entry.run + 1] += 1
        bounds[entry.run + 2] += 1


@kernel
def _sweep(edges: I64, runs: I64, cursors: OutI64, found: _Intervals, counts: OutI64) -> None:
    was_on, time = 0, -_NEVER
    while time != _NEVER:
        following, busy = _NEVER, 0
        for run in range(_RUNS):
            while cursors[run] < runs[run + 1] and edges[cursors[run]] == time:
                cursors[run] += 1
            if cursors[run] < runs[run + 1]:
                following = min(following, edges[cursors[run]])
        for role in range(_ROLES):
            started = cursors[2 * role] - runs[2 * role]
            busy |= (started > cursors[2 * role + 1] - runs[2 * role + 1]) << role
        computing, communicating = busy >> COMPUTE & 1, busy >> COMMUNICATE & 1
        is_free = not busy and time != -_NEVER and following != _NEVER
        # A bit for each of LANES.
        is_on = computing | communicating << 1 | (communicating > computing) << 2
        is_on |= (busy == 1 << COPY) << 3 | is_free << 4
        for lane in range(_LANE_COUNT):
            if (is_on ^ was_on) >> lane & 1:
                closes = was_on >> lane & 1
                found[lane, counts[lane], closes] = time
                counts[lane] += closes
        was_on, time = is_on, following
