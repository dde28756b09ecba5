"""Launch Latency: how long each piece of device work waited after the call that launched it."""

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.dispatch.launches import WORK, launches_of
from lanescope.core.analysis.dispatch.names import names_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import lane_name_column
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import events_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.text import Translate
from lanescope.core.trace.schema import NONE


def _launch_latency(request: Request) -> Table:
    subject, trace, translate = request.subject, request.trace, request.translate
    start, dur = trace.columns.start, trace.columns.dur
    found = launches_of(subject)
    if request.span is not None:
        starts = start[found.work]
        found = found.at(np.flatnonzero(request.touching(starts, starts + dur[found.work])))
    work, call, operator, latency, idle = found

    def named(column_id: str, ids: Array) -> Column:
        return Column(
            column_id, Unit.TEXT, lambda rows: names_of(subject, ids[rows]), subject.texts
        )

    def link(row: int) -> Link:
        ids = (int(each[row]) for each in (work, call, operator))
        return Link(trace, tuple(each for each in ids if each != NONE))

    columns = (
        named("name", work),
        Column.of("latency_ns", Unit.MICROSECONDS, latency, tip=translate("latency.tip.latency")),
        Column.of("stream_idle_ns", Unit.MICROSECONDS, idle, tip=translate("latency.tip.idle")),
        named("operator", operator),
        named("launch_call", call),
        request.time_column("launch_start_ns", lambda rows: start[call[rows]], on_host=True),
        Column("launch_dur_ns", Unit.MICROSECONDS, lambda rows: dur[call[rows]]),
        Column("dur_ns", Unit.MICROSECONDS, lambda rows: dur[work[rows]]),
        lane_name_column("stream", trace, work),
    )
    caption = _caption(latency, translate)
    pairing = events_by("name", adds_up=("stream_idle_ns",))
    return Table(
        columns, len(work), link=link, slices=work.__getitem__, caption=caption, pairing=pairing
    )


def _caption(latency: Array, translate: Translate) -> str:
    if not len(latency):
        return ""
    median, p95 = (f"{each / 1000:,.3f}" for each in np.percentile(latency, (50, 95)))
    return translate("latency.spread", count=f"{len(latency):,}", median=median, p95=p95)


ANALYSES = (
    Analysis(
        "launch-latency",
        Group.STATISTICS,
        65,
        _launch_latency,
        lambda subject: subject.has(Role.RUNTIME) and subject.has(*WORK),
        ACCELERATED,
    ),
)
