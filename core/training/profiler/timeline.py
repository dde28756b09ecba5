"""Sums up the operators of a timeline. Its summary file has µs or ms, by the writer's version."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.schema import LaneKind
from lanescope.core.training.profiler.files import File
from lanescope.core.training.profiler.reading import Reading, whole

_TRACKS = {"9000": "ai_cpu", "10000": "communication", "11000": "host_cpu"}
# Overlap analysis, and a GPU's kernels.
_REPEATING_PIDS = "12000", "13000"
_FIRST_BAND = 100_000


class Counts(NamedTuple):
    streams: int
    operators: int
    launches: int


class TimelineSummary(NamedTuple):
    # In nanoseconds, by the key of the text `profiler.track.<key>`.
    times: Mapping[str, int]
    counts: Counts


def read_stated_counts(reading: Reading) -> Counts | None:
    def counts_in(document: Any) -> Counts:
        keys = "num_of_streams", "num_of_ops", "op_exe_times"
        return Counts(*(whole(document[key]) for key in keys))

    return reading.document(File.TIMELINE_SUMMARY, counts_in)


def summarise(trace: Trace) -> TimelineSummary:
    times: Counter[str] = Counter()
    lanes, names, launches = set(), set(), 0
    for row in trace.slice_rows:
        lane = trace.lanes[row["lane"]]
        if track := _track_of(lane):
            part = np.s_[row["first"] : row["first"] + row["count"]]
            times[track] += int(trace.columns.dur[part].sum())
            lanes.add(lane.id)
            names.update(np.unique(trace.columns.name[part]).tolist())
            launches += int(row["count"])
    return TimelineSummary(dict(times.most_common()), Counts(len(lanes), len(names), launches))


def _track_of(lane: Lane) -> str | None:
    """None for what repeats the operators' time, such as the bands of steps and scopes."""
    pid, tid = lane.pid or "", lane.tid or ""
    if lane.kind != LaneKind.THREAD or pid in _REPEATING_PIDS:
        return None
    # The host's operators have a thread whose number lies among those of the bands.
    is_band = tid.isdecimal() and float(tid) >= _FIRST_BAND and (pid, tid) != ("11000", "100003")
    return None if is_band else _TRACKS.get(pid, "device")
