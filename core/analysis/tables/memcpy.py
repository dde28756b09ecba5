"""Copies summed by stream, and by direction under it."""

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.memory.copies import copies_in
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import lane_name_column, slice_table
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import spread_columns, sums_by
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree


def _groups(keys: Array, durations: Array) -> tuple[Array, Array]:
    """Each copy's group, the longest in all being 0, and one copy of each group."""
    _, examples, groups = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(-sums_by(groups, durations, len(examples))["total"], kind="stable")
    return np.argsort(order)[groups], examples[order]


def _memcpy(request: Request) -> Table:
    trace, (ids, directions, sizes) = request.trace, copies_in(request)
    durations, lanes = trace.columns.dur[ids], trace.lanes_of(ids)
    stream_row, of_stream = _groups(lanes, durations)
    leaf_row, of_leaf = _groups(lanes << 32 | directions.codes, durations)
    leaf_row += len(of_stream)
    streams = lane_name_column("stream", trace, ids).cells(of_stream)
    names = [f"{name}".strip() for name in streams]
    names += directions.texts.strings(directions.codes[of_leaf]).tolist()

    def summed(values: Array) -> Array:
        return sums_by(np.append(stream_row, leaf_row), np.tile(values, 2), len(names))

    def listed(row: int) -> Table:
        rows = np.flatnonzero((stream_row == row) | (leaf_row == row))
        rows = rows[np.argsort(trace.columns.start[ids[rows]], kind="stable")]
        more = (
            Column.of("size_bytes", Unit.BYTES, sizes[rows]),
            _bandwidth(sizes[rows], durations[rows]),
        )
        return slice_table(request, ids[rows], more)

    times, amounts = summed(durations), summed(sizes)
    total_bytes = np.where(amounts["count"] > 0, amounts["total"], MISSING)
    time_with_size = summed(np.where(sizes == MISSING, MISSING, durations))["total"]
    columns = (
        Column.text("category", Coded.of(names)),
        Column.of("count", Unit.COUNT, times["count"]),
        Column.of("total_ns", Unit.NANOSECONDS, times["total"]),
        *spread_columns(times, Unit.NANOSECONDS),
        Column.of("total_bytes", Unit.BYTES, total_bytes),
        *spread_columns(amounts, Unit.BYTES, "bytes"),
        _bandwidth(total_bytes, time_with_size),
    )
    parents = np.append(np.full(len(of_stream), ROOT), stream_row[of_leaf])
    pairing = Pairing(("category",), ("total_ns", "count", "total_bytes"))
    return Table(columns, len(names), tree=Tree(parents), details=listed, pairing=pairing)


def _bandwidth(sizes: Array, durations: Array) -> Column:
    speeds = np.full(len(sizes), np.nan)
    np.divide(sizes, durations, out=speeds, where=(sizes != MISSING) & (durations > 0))
    return Column.of("bandwidth_gb_per_s", Unit.REAL, speeds.round(3))


ANALYSES = (
    Analysis(
        "memcpy", Group.STATISTICS, 50, _memcpy, lambda subject: subject.has(Role.COPY), ACCELERATED
    ),
)
