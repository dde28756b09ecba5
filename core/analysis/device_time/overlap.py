"""The rows of Overlap Analysis."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.conventions import conventions_of
from lanescope.core.analysis.device_time.intervals import Intervals, cut_to
from lanescope.core.analysis.device_time.work import has_work, readable_kernels, work_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.trace.indexer.device_work import LANES, sweep_lanes
from lanescope.core.trace.schema import NONE

_LOSSES = {"truncated", "damaged_gzip", "skipped_file"}


class State(IntEnum):
    """An index into LANES."""

    COMPUTING = 0
    COMMUNICATION = 1
    COMMUNICATION_NOT_OVERLAPPED = 2
    MEMORY_NOT_OVERLAPPED = 3
    FREE = 4


class Stretches(NamedTuple):
    """The times in one state, in start order."""

    start: Array
    end: Array
    # NONE where the trace has no lane for them.
    slice: Array

    @property
    def total(self) -> int:
        return int((self.end - self.start).sum())


def has_overlap(subject: Subject) -> bool:
    return subject.has(Role.OVERLAP) or has_work(subject)


def overlap_in(request: Request) -> dict[State, Stretches]:
    """For each state that the platform has, cut to the request's span."""
    subject = request.subject
    found = {state: overlap_of(subject)[state] for state in State}
    if not conventions_of(subject.platform).copies_are_work:
        del found[State.MEMORY_NOT_OVERLAPPED]
    for state, whole in found.items() if request.span else ():
        places, starts, ends = cut_to(request, whole.start, whole.end)
        found[state] = Stretches(starts, ends, whole.slice[places])
    return found


def end_to_end(totals: dict[State, int]) -> int:
    return sum(total for state, total in totals.items() if state != State.COMMUNICATION)


@kept
def overlap_of(subject: Subject) -> list[Stretches]:
    """By state: the trace's lanes, unless damage may have cost them or their kernels."""
    if subject.has(Role.OVERLAP):
        lanes = _on_lanes(subject)
        is_whole = _LOSSES.isdisjoint(subject.trace.manifest.notices)
        if (is_whole and len(lanes[State.COMPUTING].start)) or not has_work(subject):
            return lanes
    if readable_kernels(subject).is_rounded and work_of(subject).is_empty:
        raise RefusedError(subject.indexed.source.path, "rounded_kernel_starts")
    derived = derived_overlap(subject)
    return [Stretches(each.starts, each.ends, np.full(len(each.starts), NONE)) for each in derived]


@kept
def derived_overlap(subject: Subject) -> list[Intervals]:
    """By state, from the device's work. A profiler rounds each slice of its own lanes anew."""
    runs = []
    for tasks in work_of(subject):
        lasts = tasks.end > tasks.start
        runs += [tasks.start[lasts], tasks.end[lasts]]
    lanes = sweep_lanes(np.concatenate(runs), np.cumsum([0, *map(len, runs)]))
    return [Intervals(lane[:, 0].copy(), lane[:, 1].copy()) for lane in lanes]


def _on_lanes(subject: Subject) -> list[Stretches]:
    trace, found = subject.trace, []
    for name in LANES:
        ids = Request(subject).slices(Role.OVERLAP, names=subject.texts.equal_to(name))
        ids = by_start(trace, ids)
        start = trace.columns.start[ids]
        found.append(Stretches(start, start + trace.columns.dur[ids], ids))
    return found
