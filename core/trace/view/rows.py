"""Reads a row at the detail that the zoom calls for: its own entries, or one zoom level."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.compiler import F64, I32, I64, Array, inlined, reads
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import (
    LEVEL,
    ROW,
    SAMPLE_BUCKET,
    SLICE_BUCKET,
    TIME_LIMIT,
)

# One row to draw on one line of texels. Pixel 0 starts at `origin` + Scale.fraction, in file time.
REQUEST = np.dtype([("row", "i8"), ("line", "i8"), ("origin", "i8")])
Requests = Annotated[Array, reads(REQUEST)]


class Scale(NamedTuple):
    fraction: float
    ns_per_pixel: float


class RowData(NamedTuple):
    rows: Annotated[Array, reads(ROW)]
    levels: Annotated[Array, reads(LEVEL)]
    start: I64
    dur: I64
    name: I32
    slice_buckets: Annotated[Array, reads(SLICE_BUCKET)]
    sample_time: I64
    sample_value: F64
    sample_buckets: Annotated[Array, reads(SAMPLE_BUCKET)]

    @classmethod
    def of(cls, trace: Trace) -> "RowData":
        return cls(*(getattr(trace.columns, name) for name in cls._fields))


@inlined
def entries_for(data: RowData, row_index: int, scale: Scale) -> tuple[bool, int, int]:
    """Whether to read buckets, and their range: the coarsest that are no wider than a pixel."""
    row = data.rows[row_index]
    for index in range(row.first_level + row.level_count - 1, row.first_level - 1, -1):
        level = data.levels[index]
        if 1 << level.shift <= scale.ns_per_pixel:
            return True, level.first, level.first + level.count
    return False, row.first, row.first + row.count


@inlined
def time_at(origin: int, scale: Scale, pixel: int) -> int:
    """The last whole nanosecond before a pixel."""
    elapsed = np.ceil(scale.fraction + pixel * scale.ns_per_pixel) - 1
    return TIME_LIMIT if elapsed + origin >= TIME_LIMIT else origin + int(elapsed)


@inlined
def start_of(starts: Array, buckets: Array, coarse: bool, index: int) -> int:
    return buckets[index].start if coarse else starts[index]


@inlined
def first_after(starts: Array, buckets: Array, coarse: bool, low: int, high: int, time: int) -> int:
    """The first entry that starts after `time`. Gallops, since it is usually near."""
    step = 1
    while low + step < high and start_of(starts, buckets, coarse, low + step) <= time:
        low += step
        step *= 4
    high = min(low + step, high)
    while low < high:
        middle = (low + high) >> 1
        if start_of(starts, buckets, coarse, middle) <= time:
            low = middle + 1
        else:
            high = middle
    return low
