"""The views of a trace itself. Where the index has a column, DuckDB reads it in place."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.sql.sources import (
    DOUBLE,
    INTEGER,
    LANE_ID,
    NUMBER,
    SLICE_ID,
    TEXT,
    Field,
    Kind,
)
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.outline import Branch, outline, series_name
from lanescope.core.trace.schema import NO_CORRELATION, NONE

# The number of rows, and the columns.
View = tuple[int, dict[str, Field]]


def _spread(values: Array, rows: Array) -> Array:
    """From a value for each of the index's rows to one for each event, in the narrowest type."""
    narrowest = np.min_scalar_type(-int(values.max(initial=0)) - 1)
    return np.repeat(values.astype(narrowest), rows["count"])


def _lane_ids(rows: Array) -> Field:
    return Field(LANE_ID, lambda: _spread(rows["lane"], rows))


def _lane_text(trace: Trace, rows: Array, text_of: Callable[[Lane], str | None]) -> Field:
    def read() -> Coded:
        codes, texts = Coded.of([text_of(trace.lanes[lane]) for lane in rows["lane"].tolist()])
        return Coded(_spread(codes, rows), texts)

    return Field(TEXT, read)


def _event_fields(
    subject: Subject, rows: Array, pick: Callable[[Array], Array]
) -> dict[str, Field]:
    trace = subject.trace
    return {
        "name": Field(TEXT, lambda: Coded(pick(trace.columns.name), subject.texts)),
        "cat": Field(TEXT, lambda: Coded(pick(trace.columns.cat), subject.texts)),
        "pid": _lane_text(trace, rows, lambda lane: lane.pid),
        "tid": _lane_text(trace, rows, lambda lane: lane.tid),
    }


def _slices(subject: Subject) -> View:
    trace, count = subject.trace, subject.trace.manifest.slices
    columns, rows = trace.columns, trace.slice_rows[trace.slice_rows["first"] < count]

    def roles() -> Coded:
        names = Coded.of([role.name.lower() for role in sorted(Role)])
        return Coded(subject.roles.of_slice[:count], names.texts)

    return count, {
        "id": Field(SLICE_ID, lambda: np.arange(count, dtype=np.int32)),
        **_event_fields(subject, rows, lambda column: column[:count]),
        "start_ns": Field(NUMBER, lambda: columns.start[:count]),
        "dur_ns": Field(NUMBER, lambda: columns.dur[:count]),
        "self_ns": Field(NUMBER, lambda: columns.self_time[:count]),
        "depth": Field(Kind(INTEGER), lambda: _spread(rows["depth"], rows)),
        "parent_id": Field(SLICE_ID, lambda: columns.parent[:count], NONE),
        "lane_id": _lane_ids(rows),
        "correlation": Field(NUMBER, lambda: columns.correlation[:count], NO_CORRELATION),
        "role": Field(TEXT, roles),
    }


def _instants(subject: Subject) -> View:
    trace = subject.trace
    holds_instants = np.array([lane.holds_instants for lane in trace.lanes], np.bool_)
    rows = trace.slice_rows[holds_instants[trace.slice_rows["lane"]]]
    count, places = int(rows["count"].sum()), np.cumsum(rows["count"]) - rows["count"]

    @cache
    def ids() -> Array:
        return np.arange(count, dtype=np.int32) + _spread(rows["first"] - places, rows)

    return count, {
        "id": Field(SLICE_ID, ids),
        **_event_fields(subject, rows, lambda column: column[ids()]),
        "time_ns": Field(NUMBER, lambda: trace.columns.start[ids()]),
        "lane_id": _lane_ids(rows),
    }


def _flows(subject: Subject) -> View:
    flows = subject.trace.columns.flows
    fields = {"cat": Field(TEXT, lambda: Coded(flows["cat"], subject.texts))}
    for name, stored, kind, missing in (
        ("slice_id", "slice", SLICE_ID, NONE),
        ("ns", "time", NUMBER, None),
        ("lane_id", "lane", LANE_ID, NONE),
    ):
        for end in ("from", "to"):
            read = partial(flows.__getitem__, f"{end}_{stored}")
            fields[f"{end}_{name}"] = Field(kind, read, missing)
    return len(flows), fields


def _counters(subject: Subject) -> View:
    trace, columns = subject.trace, subject.trace.columns
    rows = columns.rows[len(trace.slice_rows) :]
    return len(columns.sample_time), {
        "name": _lane_text(trace, rows, lambda lane: lane.name),
        "counter_id": _lane_text(trace, rows, lambda lane: lane.counter_id),
        "series": _lane_text(trace, rows, series_name),
        "pid": _lane_text(trace, rows, lambda lane: lane.pid),
        "time_ns": Field(NUMBER, lambda: columns.sample_time),
        "value": Field(Kind(DOUBLE), lambda: columns.sample_value),
        "lane_id": _lane_ids(rows),
    }


def _lanes(subject: Subject) -> View:
    trace = subject.trace
    titles = cache(partial(_lane_titles, trace))

    def text(text_of: Callable[[Lane], str | None]) -> Field:
        return Field(TEXT, lambda: Coded.of(list(map(text_of, trace.lanes))))

    return len(trace.lanes), {
        "id": Field(LANE_ID, lambda: np.arange(len(trace.lanes), dtype=np.int32)),
        "kind": text(lambda lane: lane.kind.name.lower()),
        "pid": text(lambda lane: lane.pid),
        "tid": text(lambda lane: lane.tid),
        "process": text(lambda lane: titles()[lane.id][0]),
        "name": text(lambda lane: titles()[lane.id][1]),
    }


def _lane_titles(trace: Trace) -> dict[int, tuple[str | None, str]]:
    """By lane id, what the timeline calls its process and itself."""
    titles = {}

    def visit(branch: Branch, process: str | None) -> None:
        if branch.lane:
            titles[branch.lane.id] = process, branch.title()
        for child in branch.children:
            visit(child, process)

    for top in outline(trace):
        visit(top, None if top.lane else top.title())
    return titles


VIEWS: dict[str, Callable[[Subject], View]] = {
    "slices": _slices,
    "instants": _instants,
    "flows": _flows,
    "counters": _counters,
    "lanes": _lanes,
}
