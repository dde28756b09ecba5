"""The Memory page: allocations, totals over time, and peaks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, ASCEND, Analysis, Group
from lanescope.core.analysis.memory import facts, series
from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.links import allocation_link, moment_link
from lanescope.core.analysis.memory.model import Kind, Rows
from lanescope.core.analysis.memory.overview import notices, with_overview
from lanescope.core.analysis.memory.timing import checked_span
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.charts import TopBars
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.pairing import Pairing, events_by
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded

_BY = {"by": ("component", "stream")}
_PEAK_TOTALS = ("reserved", "allocated", "active")
_ALLOCATION_COLUMNS = (
    *(m.NAME, m.OUTER_OPERATOR, m.COMPONENT, m.SIZE, m.ALLOCATION, m.RELEASE, m.LIFETIME),
    *(m.ACTIVE_RELEASE, m.ACTIVE_LIFETIME),
    *(m.total_id(total, moment) for moment in m.MOMENTS for total in m.TOTALS),
    m.STREAM,
)
_RECORD_COLUMNS = (m.TIME, *map(m.total_id, m.TOTALS), m.STREAM)
_STATIC_COLUMNS = (m.NAME, m.COMPONENT, m.SIZE, m.MODEL, *m.GRAPH_NUMBERS)
_RARE = {
    *(m.ACTIVE_RELEASE, m.ACTIVE_LIFETIME),
    *(m.total_id(total, moment) for moment in m.MOMENTS for total in ("reserved", "active")),
}
_UNITS = {m.SIZE: Unit.KIBIBYTES, **dict.fromkeys(m.GRAPH_NUMBERS, Unit.ID)}
_UNITS |= dict.fromkeys((m.LIFETIME, m.ACTIVE_LIFETIME), Unit.MICROSECONDS)


def _picked(values: Array, chosen: Array) -> Callable[[Array], Array]:
    return lambda rows: values[chosen[rows]]


def _columns(request: Request, rows: Rows, chosen: Array, ids: Sequence[str]) -> Iterator[Column]:
    """What the source does not record is there, but hidden."""
    for each in ids:
        if each in rows.texts or each in (m.STREAM, m.MODEL):
            codes, texts = rows.text(each)
            is_absent = each not in rows.texts
            yield Column(each, Unit.TEXT, _picked(codes, chosen), texts, is_hidden=is_absent)
        elif each not in (m.COMPONENT, m.OUTER_OPERATOR):
            is_point, values = each in m.POINTS_IN_TIME, _picked(rows[each], chosen)
            unit = Unit.MILLISECONDS if is_point else _UNITS.get(each, Unit.MEBIBYTES)
            zero = request.zero(on_host=True) if is_point else 0
            is_hidden = each in _RARE or each not in rows.numbers
            yield Column(each, unit, values, zero=zero, is_hidden=is_hidden, is_moment=is_point)


def _allocations(request: Request) -> Table:
    subject, rows = request.subject, facts.allocations(request.subject)
    low, high = checked_span(request, rows, m.ALLOCATION, m.RELEASE)
    # MISSING is below every time.
    is_alive = (rows[m.ALLOCATION] <= high) & (
        (rows[m.RELEASE] >= low) | (rows[m.RELEASE] == MISSING)
    )
    alive = np.flatnonzero(is_alive)
    table = Table(
        tuple(_columns(request, rows, alive, _ALLOCATION_COLUMNS)),
        len(alive),
        link=lambda row: allocation_link(subject, rows, int(alive[row])),
        notices=notices(request, rows),
        pairing=events_by(m.NAME, m.COMPONENT, adds_up=(m.SIZE,)),
    )
    return with_overview(request, table) if facts.has(subject, Kind.RECORDS) else table


def _records(request: Request) -> Table:
    rows = facts.records(request.subject)
    low, high = checked_span(request, rows, m.TIME)
    order, times = facts.records_by_time(request.subject)
    chosen = order[times.searchsorted(low) : times.searchsorted(high, "right")]
    component = Column(m.COMPONENT, Unit.TEXT, _picked(rows.names.codes, chosen), rows.names.texts)
    table = Table(
        (component, *_columns(request, rows, chosen, _RECORD_COLUMNS)),
        len(chosen),
        link=lambda row: moment_link(request.subject, rows, int(rows[m.TIME][chosen[row]])),
        pairing=Pairing((m.COMPONENT,), has_events=True, peaks=_RECORD_COLUMNS),
    )
    return with_overview(request, table)


def _peak_table(
    request: Request, rows: Rows, found: list[series.Series], name_id: str, totals: Sequence[str]
) -> Table:
    """Highest first. A row leads to its peak of allocated memory, else to that of reserved."""
    span = checked_span(request, rows, m.TIME)
    found = [each for each in found if each.times[0] <= span[1]]
    found.sort(key=lambda each: [each.peak(total, span).size for total in totals], reverse=True)
    counts = np.array([each.records_in(span) for each in found], np.int64)
    columns = [
        Column.text(name_id, Coded.of([each.name for each in found])),
        Column.of("records", Unit.COUNT, counts),
    ]
    moments = np.full(len(found), MISSING)
    for total in totals:
        peaks = np.array([each.peak(total, span) for each in found], np.int64).reshape(-1, 2)
        sizes, times = peaks.T
        columns += [
            Column.of(f"peak_{total}_bytes", Unit.MEBIBYTES, sizes),
            request.time_column(f"peak_{total}_at_ns", times.__getitem__, on_host=True),
        ]
        moments = np.where(
            (moments == MISSING) | (total == "allocated") & (times != MISSING), times, moments
        )
    return Table(
        tuple(columns),
        len(found),
        link=lambda row: moment_link(request.subject, rows, int(moments[row])),
        notices=notices(request, rows),
        pairing=Pairing((name_id,), ("records",), keeps_order=True),
    )


def _peaks(request: Request) -> Table:
    rows, found = facts.records(request.subject), series.by_component(request.subject)
    return _peak_table(request, rows, found, m.COMPONENT, _PEAK_TOTALS)


def _modules(request: Request) -> Table:
    rows, found = facts.modules(request.subject), series.by_module(request.subject)
    table = _peak_table(request, rows, found, "module", ("reserved",))
    return replace(table, chart=TopBars("module", "peak_reserved_bytes"))


def _static(request: Request) -> Table:
    rows = facts.static(request.subject)
    columns = tuple(_columns(request, rows, np.arange(len(rows)), _STATIC_COLUMNS))
    untimed = (request.translate("memory.notice.static"),) * bool(request.span)
    pairing = Pairing((m.NAME, m.COMPONENT, m.MODEL, *m.GRAPH_NUMBERS))
    return Table(columns, len(rows), notices=notices(request, rows) + untimed, pairing=pairing)


def _has(kind: Kind) -> Callable[[Subject], bool]:
    return partial(facts.has, kind=kind)


ANALYSES = (
    Analysis(
        "memory-allocations",
        Group.MEMORY,
        10,
        _allocations,
        _has(Kind.ALLOCATIONS),
        ACCELERATED,
        _BY,
    ),
    Analysis("memory", Group.MEMORY, 20, _records, _has(Kind.RECORDS), ACCELERATED, _BY),
    Analysis("memory-peaks", Group.MEMORY, 30, _peaks, _has(Kind.RECORDS), ACCELERATED),
    Analysis("memory-modules", Group.MEMORY, 40, _modules, _has(Kind.MODULES), ASCEND),
    Analysis("memory-static", Group.MEMORY, 50, _static, _has(Kind.STATIC)),
)
