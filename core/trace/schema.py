"""The columns of an index. Each is one file of raw values, mapped on open.

A lane holds rows, one per depth. A row is a run of consecutive slices, sorted and disjoint, or of
one counter series' samples. Counted slices come first in the slice columns; instants and async
slices that never ended follow them, and derived slices come last. Text is an index into the
string table.
"""

from enum import IntEnum

import numpy as np

NONE = -1
NO_CORRELATION = -(2**63)
# Keeps the difference of any two times inside int64.
TIME_LIMIT = 2**62 - 1
# Each file of a split input has this many offsets to itself.
PART_SIZE = 2**48
OVERLAP_PROCESS = "Overlap Analysis"
# Before a GPU's pid, it makes the pid of that device's Overlap Analysis.
DERIVED_PID_PREFIX = "overlap:"


# How the names of a GPU's communication kernels start.
COLLECTIVE_PREFIXES = tuple(
    kind + library for kind in ("", "void ") for library in ("nccl", "rccl", "msccl")
)


class LaneKind(IntEnum):
    THREAD = 0
    PYTHON_STACK = 1
    ASYNC = 2
    UNCLOSED_ASYNC = 3
    THREAD_INSTANTS = 4
    PROCESS_INSTANTS = 5
    GLOBAL_INSTANTS = 6
    COUNTER = 7
    DERIVED = 8


# What tells lanes apart. `name` is an async lane's category or a counter's name.
LANE_KEY_FIELDS = ("kind", "pid", "tid", "name", "counter_id", "series", "accelerator")
LANE_KEY = np.dtype([(field, "i4") for field in (*LANE_KEY_FIELDS, "padding")])
LANE = np.dtype(
    [
        *LANE_KEY.descr,
        ("first_row", "i8"),
        ("row_count", "i8"),
        ("root_rows", "i8"),  # slices without a parent lie in this many top rows
        ("low", "f8"),  # a counter's range
        ("high", "f8"),
    ]
)
ROW = np.dtype(
    [(field, "i8") for field in ("lane", "depth", "first", "count", "first_level", "level_count")]
)
# A zoom level has one bucket for every 2**shift ns in which something starts. Finest first.
LEVEL = np.dtype([(field, "i8") for field in ("shift", "first", "count")])
SLICE_BUCKET = np.dtype(
    [
        ("start", "i8"),
        ("end", "i8"),
        ("busy", "f4"),
        ("longest_dur", "f4"),
        ("longest", "i4"),
        ("name", "i4"),
    ]
)
SAMPLE_BUCKET = np.dtype([("start", "i8"), ("low", "f8"), ("high", "f8"), ("last", "f8")])
# One arrow. An end without a slice is anchored at its time; its lane may be NONE too.
FLOW = np.dtype(
    [
        ("from_time", "i8"),
        ("to_time", "i8"),
        ("from_lane", "i4"),
        ("to_lane", "i4"),
        ("from_slice", "i4"),
        ("to_slice", "i4"),
        ("cat", "i4"),
    ]
)
# Where the end event of a begin/end pair lies, for pairs whose end has args.
END_EVENT = np.dtype([("begin", "i8"), ("end", "i8")])

COLUMNS: dict[str, np.dtype] = {
    "start": np.dtype("i8"),
    "dur": np.dtype("i8"),
    "self_time": np.dtype("i8"),
    "offset": np.dtype("i8"),  # of the event in the source, for args; or NONE
    "correlation": np.dtype("i8"),  # the id that ties a launch to its device work
    "name": np.dtype("i4"),
    "cat": np.dtype("i4"),
    "parent": np.dtype("i4"),
    "sample_time": np.dtype("i8"),
    "sample_value": np.dtype("f8"),
    "lanes": LANE,
    "rows": ROW,
    "levels": LEVEL,
    "slice_buckets": SLICE_BUCKET,
    "sample_buckets": SAMPLE_BUCKET,
    "flows": FLOW,
    "end_events": END_EVENT,
    "text": np.dtype("u1"),  # all strings, as UTF-8
    "text_starts": np.dtype("i8"),  # one more than there are strings
    "text_hash": np.dtype("u1"),  # picks a name's colour, the same in every trace
}


def within_limit(ns: int) -> int:
    return min(max(ns, -TIME_LIMIT), TIME_LIMIT)
