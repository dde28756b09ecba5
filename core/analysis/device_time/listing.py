"""The intervals or tasks behind a row, one to a row."""

from collections.abc import Callable

from lanescope.core.analysis.device_time.overlap import Stretches
from lanescope.core.analysis.device_time.work import Tasks
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.slice_table import link_to
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Link, Table


def stretch_table(request: Request, stretches: Stretches) -> Table:
    start, end, _ = stretches
    columns = (
        request.time_column("start_ns", start.__getitem__),
        Column.of("dur_ns", Unit.NANOSECONDS, end - start),
    )

    return Table(columns, len(start), link=links(request, stretches))


def task_table(request: Request, tasks: Tasks, rows: Array, counted: Array) -> Table:
    """`counted` is how much of each task the sum includes."""
    times = Stretches(tasks.start[rows], tasks.end[rows], tasks.slice[rows])
    table = stretch_table(request, times)
    tip = request.translate("overall.counted_tip")
    part = Column.of("counted_ns", Unit.NANOSECONDS, counted, tip=tip)
    columns = (Column.text("name", tasks.name.at(rows)), *table.columns, part)
    return Table(columns, len(rows), link=table.link)


def links(request: Request, times: Stretches) -> Callable[[int], Link | None] | None:
    """To each row's slice, else to its time."""

    def link(row: int) -> Link | None:
        start, end = int(times.start[row]), int(times.end[row])
        return link_to(request.trace, times.slice[[row]], start, end)

    return link if request.subject.indexed.source.has_timeline else None
