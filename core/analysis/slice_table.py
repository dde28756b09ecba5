"""Tables with a row for each of some slices of one trace. A row is one number until it is shown."""

from collections.abc import Callable, Sequence

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import FRAMEWORK, Role
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.pairing import events_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.processes import thread_names
from lanescope.core.trace.schema import NONE

_ON_HOST = (*FRAMEWORK, Role.STACK_FRAME, Role.RUNTIME)


def by_start(trace: Trace, ids: Array) -> Array:
    # Rows are sorted already, which a merge sort makes use of.
    return ids[np.argsort(trace.columns.start[ids], kind="stable")]


def link_to(trace: Trace, ids: Array, start: int, end: int) -> Link | None:
    """To these slices. If the first is NONE, to their time, where that is on the timeline."""
    if ids[0] != NONE:
        return Link(trace, tuple(ids[ids != NONE].tolist()))
    is_placed = start != MISSING and len(trace.columns.start)
    return Link(trace, span=(start, end)) if is_placed else None


def slice_table(request: Request, ids: Array, more: Sequence[Column] = ()) -> Table:
    """Name, start and duration, in the order given."""
    trace, columns = request.trace, request.trace.columns
    on_host = bool(len(ids)) and request.subject.roles.of_slice[ids[0]] in _ON_HOST
    own = (
        Column("name", Unit.TEXT, lambda rows: columns.name[ids[rows]], request.subject.texts),
        request.time_column("start_ns", lambda rows: columns.start[ids[rows]], on_host),
        Column("dur_ns", Unit.NANOSECONDS, lambda rows: columns.dur[ids[rows]]),
    )
    return Table(
        (*own, *more),
        len(ids),
        link=lambda row: Link(trace, (int(ids[row]),)),
        slices=ids.__getitem__,
        pairing=events_by("name"),
    )


def lane_column(
    column_id: str, trace: Trace, ids: Array, text_of: Callable[[Lane], str | None]
) -> Column:
    codes, texts = Coded.of([text_of(lane) for lane in trace.lanes])
    return Column(column_id, Unit.TEXT, lambda rows: codes[trace.lanes_of(ids[rows])], texts)


def lane_name_column(column_id: str, trace: Trace, ids: Array) -> Column:
    names = thread_names(trace.manifest)
    return lane_column(column_id, trace, ids, lambda at: names.get((at.pid, at.tid), at.tid))


def rank_column(trace: Trace) -> Column:
    rank = MISSING if trace.rank is None else trace.rank
    return Column("rank", Unit.ID, lambda rows: np.full(len(rows), rank, np.int64))


def thread_columns(trace: Trace, ids: Array) -> tuple[Column, Column]:
    return (
        lane_column("pid", trace, ids, lambda lane: lane.pid),
        lane_column("tid", trace, ids, lambda lane: lane.tid),
    )
