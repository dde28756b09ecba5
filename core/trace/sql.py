"""Read-only SQL over indexed traces. DuckDB reads the mapped columns in place."""

from collections.abc import Iterator, Sequence
from typing import Any

import duckdb
import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.model import Trace
from lanescope.core.trace.outline import Branch, outline, series_name
from lanescope.core.trace.schema import NO_CORRELATION, NONE, LaneKind

_BATCH = 10_000
_SLICE_JOINS = """
    JOIN _text{n} name ON name.id = s.name JOIN _text{n} cat ON cat.id = s.cat
    JOIN _lanes{n} lane ON lane.id = s.lane"""
# Each view, for the trace numbered {n}, without the columns `rank` and `trace`.
_VIEWS = {
    "slices": f"""s.id, name.text AS name, cat.text AS cat, lane.pid, lane.tid,
        s.start AS start_ns, s.dur AS dur_ns, s.self_time AS self_ns, s.depth,
        nullif(s.parent, {NONE}) AS parent_id, s.lane AS lane_id,
        nullif(s.correlation, {NO_CORRELATION})::BIGINT AS correlation
        FROM _slices{{n}} s {_SLICE_JOINS}""",
    "instants": f"""s.id, name.text AS name, cat.text AS cat, lane.pid, lane.tid,
        s.start AS time_ns, s.lane AS lane_id
        FROM _uncounted{{n}} s {_SLICE_JOINS}
        WHERE lane.kind NOT IN ('unclosed_async', 'derived')""",
    "flows": f"""cat.text AS cat,
        nullif(f.from_slice, {NONE}) AS from_slice_id, nullif(f.to_slice, {NONE}) AS to_slice_id,
        f.from_time AS from_ns, f.to_time AS to_ns,
        nullif(f.from_lane, {NONE}) AS from_lane_id, nullif(f.to_lane, {NONE}) AS to_lane_id
        FROM _flows{{n}} f JOIN _text{{n}} cat ON cat.id = f.cat""",
    "counters": """lane.counter AS name, lane.counter_id, lane.series, lane.pid,
        c.time AS time_ns, c.value, c.lane AS lane_id
        FROM _samples{n} c JOIN _lanes{n} lane ON lane.id = c.lane""",
    "lanes": "id, kind, pid, tid, process, name FROM _lanes{n}",
}
_LANE_TEXT = ("kind", "pid", "tid", "process", "name", "counter", "counter_id", "series")


class QueryError(Exception):
    """The query is not one SELECT, or DuckDB rejects it."""


class Database:
    def __init__(self, traces: Sequence[Trace]) -> None:
        self._traces = traces
        self._connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
            }
        )
        for number, trace in enumerate(traces):
            self._register(number, trace)
        for view, body in _VIEWS.items():
            selects = (
                f"SELECT {'NULL' if trace.rank is None else trace.rank}::BIGINT AS rank, "
                f"{number} AS trace, {body.format(n=number)}"
                for number, trace in enumerate(traces)
            )
            self._connection.execute(f"CREATE TEMP VIEW {view} AS {' UNION ALL '.join(selects)}")
        for setting in (
            "temp_directory=''",
            "enable_progress_bar=false",
            "enable_external_access=false",
            "lock_configuration=true",
        ):
            self._connection.execute(f"SET {setting}")

    def query(self, sql: str) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        """The column names and the rows."""
        try:
            statements = self._connection.extract_statements(sql)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise QueryError
            result = self._connection.execute(statements[0])
        except duckdb.Error as error:
            raise QueryError(str(error)) from error
        return [column[0] for column in result.description], self._rows()

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        try:
            while batch := self._connection.fetchmany(_BATCH):
                yield from batch
        except duckdb.Error as error:
            raise QueryError(str(error)) from error

    def _register(self, number: int, trace: Trace) -> None:
        columns, counted = trace.columns, trace.manifest.slices
        slices = {
            name: getattr(columns, name)
            for name in ("name", "cat", "start", "dur", "self_time", "parent", "correlation")
        }
        slices["id"] = np.arange(len(columns.start), dtype=np.int32)
        slices |= {field: _spread(trace.slice_rows, field) for field in ("lane", "depth")}
        text = np.array(list(trace.all_text()), object)
        tables: dict[str, dict[str, Array]] = {
            "slices": {name: column[:counted] for name, column in slices.items()},
            "uncounted": {name: column[counted:] for name, column in slices.items()},
            "flows": {name: columns.flows[name] for name in columns.flows.dtype.names or ()},
            "samples": {
                "time": columns.sample_time,
                "value": columns.sample_value,
                "lane": _spread(columns.rows[len(trace.slice_rows) :], "lane"),
            },
            "text": {"id": np.arange(len(text), dtype=np.int32), "text": text},
            "lane_values": _lane_columns(trace),
        }
        for name, table in tables.items():
            self._connection.register(f"_{name}{number}", table)
        # A column of nothing but None has no type of its own.
        typed = ", ".join(f"{name}::VARCHAR AS {name}" for name in _LANE_TEXT)
        self._connection.execute(
            f"CREATE TEMP TABLE _lanes{number} AS SELECT id, {typed} FROM _lane_values{number}"
        )


def _spread(rows: Array, field: str) -> Array:
    return np.repeat(rows[field].astype(np.int32), rows["count"])


def _lane_columns(trace: Trace) -> dict[str, Array]:
    values = np.empty((len(_LANE_TEXT), len(trace.lanes)), object)

    def visit(branch: Branch, process: str | None) -> None:
        if lane := branch.lane:
            is_counter = lane.kind == LaneKind.COUNTER
            counter = (lane.name, lane.counter_id, series_name(lane)) if is_counter else (None,) * 3
            kind = lane.kind.name.lower()
            values[:, lane.id] = (kind, lane.pid, lane.tid, process, branch.title(), *counter)
        for child in branch.children:
            visit(child, process)

    for top in outline(trace):
        visit(top, None if top.lane else top.title())
    ids = np.arange(len(trace.lanes), dtype=np.int32)
    return {"id": ids, **dict(zip(_LANE_TEXT, values, strict=True))}
