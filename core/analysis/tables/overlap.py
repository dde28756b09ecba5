"""Overlap Analysis: how long the device computes, communicates and idles."""

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.device_time.listing import stretch_table
from lanescope.core.analysis.device_time.overlap import end_to_end, has_overlap, overlap_in
from lanescope.core.analysis.device_time.work import kernel_notices
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.tables.column import Column, Unit, percent
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import spread_columns, sums_by
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.units import exact_time


def _overlap(request: Request) -> Table:
    states, translate = overlap_in(request), request.translate
    rows = list(states.values())
    sums = np.concatenate(
        [sums_by(np.zeros(len(each.start), np.int32), each.end - each.start, 1) for each in rows]
    )
    whole = end_to_end(dict(zip(states, sums["total"].tolist(), strict=True)))
    names = Coded.of([translate(f"overlap.{state.name.lower()}") for state in states])
    columns = (
        Column.text("name", names),
        Column.of("percent", Unit.PERCENT, percent(sums["total"], whole)),
        Column.of("total_ns", Unit.MICROSECONDS, sums["total"]),
        Column.of("calls", Unit.COUNT, sums["count"]),
        *spread_columns(sums, Unit.MICROSECONDS),
    )
    return Table(
        columns,
        len(rows),
        details=lambda row: stretch_table(request, rows[row]),
        caption=translate("overlap.caption", time=exact_time(whole)),
        notices=() if request.subject.has(Role.OVERLAP) else kernel_notices(request),
        pairing=Pairing(("name",), ("total_ns", "calls"), keeps_order=True),
    )


ANALYSES = (Analysis("overlap", Group.STATISTICS, 20, _overlap, has_overlap, ACCELERATED),)
