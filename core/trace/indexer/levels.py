"""Zoom levels: coarser copies of a row, so that drawing it costs pixels and not events."""

from typing import Annotated

import numpy as np

from lanescope.core.native.bits import leading_zeros
from lanescope.core.native.compiler import F64, I32, I64, Array, OutI64, kernel, reads, writes
from lanescope.core.trace.schema import LEVEL, ROW, SAMPLE_BUCKET, SLICE_BUCKET

Rows = Annotated[Array, reads(ROW)]
Levels = Annotated[Array, reads(LEVEL)]
_OutRows = Annotated[Array, writes(ROW)]
_OutLevels = Annotated[Array, writes(LEVEL)]
_SliceBuckets = Annotated[Array, writes(SLICE_BUCKET)]
_SampleBuckets = Annotated[Array, writes(SAMPLE_BUCKET)]

_SMALL_ROW = 64
# A level is kept when it is this many times smaller than the row, or than the level before.
_FIRST_SAVING, _NEXT_SAVING = 6, 2


def plan(rows: Array, times: Array) -> Array:
    """Chooses the rows' levels, counting `first_level` and each level's `first` from 0."""
    most = int(np.log2(rows["count"][rows["count"] > _SMALL_ROW]).sum())
    levels = np.empty(most, LEVEL)
    return levels[: _plan(rows, times, np.empty(65, np.int64), levels)]


@kernel
def _plan(rows: _OutRows, times: I64, splits: OutI64, levels: _OutLevels) -> int:
    used = buckets = 0
    for index in range(len(rows)):
        row = rows[index]
        row.first_level = used
        if row.count > _SMALL_ROW:
            # Neighbours share a bucket once the shift drops the highest bit in which they differ.
            for bits in range(len(splits)):
                splits[bits] = 0
            for k in range(row.first + 1, row.first + row.count):
                splits[64 - leading_zeros(times[k] ^ times[k - 1])] += 1
            count, wanted = row.count, row.count // _FIRST_SAVING
            for shift in range(63):
                count -= splits[shift]
                if count <= wanted:
                    level = levels[used]
                    level.shift, level.first, level.count = shift, buckets, count
                    used += 1
                    buckets += count
                    wanted = count // _NEXT_SAVING if count > _SMALL_ROW else 0
        row.level_count = used - row.first_level
    return used


@kernel
def fill_slice_levels(
    rows: Rows, levels: Levels, start: I64, dur: I64, name: I32, out: _SliceBuckets
) -> None:
    for row in rows:
        for index in range(row.first_level, row.first_level + row.level_count):
            shift, at = levels[index].shift, levels[index].first - 1
            is_finest = index == row.first_level
            low = row.first if is_finest else levels[index - 1].first
            for k in range(low, low + (row.count if is_finest else levels[index - 1].count)):
                if is_finest:
                    begin, end, longest, label = start[k], start[k] + dur[k], k, name[k]
                    busy = longest_dur = np.float32(dur[k])
                else:
                    finer = out[k]
                    begin, end, longest, label = finer.start, finer.end, finer.longest, finer.name
                    busy, longest_dur = finer.busy, finer.longest_dur
                if k == low or begin >> shift != out[at].start >> shift:
                    at += 1
                    out[at].start, out[at].busy, out[at].longest_dur = begin, 0, -1
                bucket = out[at]
                bucket.end = end
                bucket.busy += busy
                if longest_dur > bucket.longest_dur:
                    bucket.longest_dur, bucket.longest, bucket.name = longest_dur, longest, label


@kernel
def fill_sample_levels(
    rows: Rows, levels: Levels, time: I64, value: F64, out: _SampleBuckets
) -> None:
    for row in rows:
        for index in range(row.first_level, row.first_level + row.level_count):
            shift, at = levels[index].shift, levels[index].first - 1
            is_finest = index == row.first_level
            first = row.first if is_finest else levels[index - 1].first
            for k in range(first, first + (row.count if is_finest else levels[index - 1].count)):
                if is_finest:
                    begin, low, high, last = time[k], value[k], value[k], value[k]
                else:
                    begin, low, high, last = out[k].start, out[k].low, out[k].high, out[k].last
                if k == first or begin >> shift != out[at].start >> shift:
                    at += 1
                    out[at].start, out[at].low, out[at].high = begin, low, high
                bucket = out[at]
                bucket.low, bucket.high = min(bucket.low, low), max(bucket.high, high)
                bucket.last = last
