"""What stands around the rows of the Memory page: the curves, the peak and the notices."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from lanescope.core.analysis.memory import facts, series
from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Notice, Rows
from lanescope.core.analysis.memory.timing import checked_span, usual_doubt
from lanescope.core.analysis.request import Request
from lanescope.core.errors import RefusedError
from lanescope.core.tables.charts import Curve, Curves
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.units import short_time

_PEAKS_IN_CAPTION = 3
# Times that are too coarse for this many steps give no curve.
_FEWEST_STEPS = 100


def with_overview(request: Request, table: Table) -> Table:
    rows, caption = facts.records(request.subject), ""
    with suppress(RefusedError):  # the notice about rounded times says why there is none
        caption = _caption(request, rows)
    all_notices = table.notices + notices(request, rows)
    return replace(table, chart=_curves(request, rows), caption=caption, notices=all_notices)


def notices(request: Request, rows: Rows) -> tuple[str, ...]:
    found = list(rows.notices)
    if rows.is_rounded:
        precision = short_time(usual_doubt(rows, m.TIME, m.ALLOCATION, m.RELEASE))
        found.append(Notice("rounded", {"precision": precision}))
    return tuple(
        request.translate(f"memory.notice.{code}", file=rows.path.name, **details)
        for code, details in found
    )


def _curves(request: Request, rows: Rows) -> Curves | None:
    times, translate = rows[m.TIME], request.translate
    if not len(rows) or usual_doubt(rows, m.TIME) * _FEWEST_STEPS > int(np.ptp(times)):
        return None
    grouped = series.by_stream if request.options["by"] == "stream" else series.by_component
    curves = []
    for each in grouped(request.subject):
        key = "memory.curve" if each.stream is None else "memory.stream_curve"
        for total, points in each.totals.items():
            words = {"total": translate(f"column.{m.total_id(total)}"), "stream": each.stream}
            curves.append(Curve(translate(key, component=each.name, **words), *points))
    titles = translate("column.time_ns"), translate("group.memory")
    return Curves(tuple(curves), *titles, Unit.MEBIBYTES, request.zero(on_host=True))


def _caption(request: Request, rows: Rows) -> str:
    span, shown = checked_span(request, rows, m.TIME), Column("", Unit.MEBIBYTES, np.asarray).shown
    for total in m.TOTALS:
        peaks = [
            (each.peak(total, span).size, each.name)
            for each in series.by_component(request.subject)
        ]
        highest = sorted(peaks, key=lambda peak: -peak[0])[:_PEAKS_IN_CAPTION]
        parts = [f"{name} {shown(size)} MiB" for size, name in highest if size != MISSING]
        if parts:
            title = request.translate(f"column.peak_{total}_bytes")
            return request.translate("memory.caption", title=title, peaks=" · ".join(parts))
    return ""
