"""The part of a device's time that findings are about, by step and by state."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.device_time.overlap import State, derived_overlap
from lanescope.core.analysis.device_time.steps import steps_of
from lanescope.core.analysis.device_time.work import work_of
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING


class Turns(NamedTuple):
    """Each step's stretch, up to the end of its last task. They are in order, and disjoint."""

    # MISSING for the one turn of a profile without steps.
    number: Array
    start: Array
    end: Array
    # Where its first task starts, if the step before it was not recorded; else `start`.
    work_start: Array
    # Whether the step before it was not recorded.
    opens: Array

    def at_times(self, times: Array) -> Array:
        """Places, for times that lie in a turn."""
        return self.end.searchsorted(times, "right").clip(max=len(self.end) - 1)


class DeviceTime(NamedTuple):
    turns: Turns
    # All the turns. The four states that follow divide it.
    window: Intervals
    computing: Intervals
    communicating: Intervals
    copying: Intervals
    idle: Intervals


@kept
def device_time(subject: Subject) -> DeviceTime:
    turns, states = _turns(subject), derived_overlap(subject)
    window = Intervals.union(turns.start, turns.end)
    computing, communicating, copying = (
        states[state] & window
        for state in (
            State.COMPUTING,
            State.COMMUNICATION_NOT_OVERLAPPED,
            State.MEMORY_NOT_OVERLAPPED,
        )
    )
    idle = window - computing - communicating - copying
    return DeviceTime(turns, window, computing, communicating, copying, idle)


def _turns(subject: Subject) -> Turns:
    steps = steps_of(subject)
    worked = np.flatnonzero(steps.first < steps.last)
    if not len(worked):
        starts = np.concatenate([tasks.start for tasks in work_of(subject)])
        ends = np.concatenate([tasks.end for tasks in work_of(subject)])
        first, last = np.sort(starts)[:1], np.sort(ends)[-1:]
        return Turns(
            np.full(len(first), MISSING), first, last, first, np.ones(len(first), np.bool_)
        )
    worked = worked[np.argsort(steps.last[worked], kind="stable")]
    number, first, end = steps.marks.number[worked], steps.first[worked], steps.last[worked]
    opens = np.append(True, np.diff(number) != 1)
    earliest = np.minimum(steps.marks.start[worked], first)
    before = np.append(earliest[0], end[:-1])
    start = np.where(opens, np.maximum(earliest, before), before)
    return Turns(number, start, end, np.where(opens, np.maximum(first, start), start), opens)
