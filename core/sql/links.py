"""Where on the timeline a row of a result lies. In doubt it selects no slice."""

from collections.abc import Mapping, Sequence

import numpy as np

from lanescope.core.sql.sources import Referent
from lanescope.core.tables.column import Column
from lanescope.core.tables.table import Link
from lanescope.core.trace.model import Slice, Trace
from lanescope.core.trace.schema import TIME_LIMIT

_STARTS, _ENDS = (
    ("start_ns", "time_ns", "from_ns", "allocation_ns"),
    ("end_ns", "to_ns", "release_ns"),
)
# These name the row's own slice. Another, such as `parent_id`, must agree with the rest of the row.
_OWN_IDS = ("id", "slice_id", "to_slice_id", "from_slice_id")
_Cells = Mapping[str, object]


class RowLinks:
    def __init__(
        self,
        traces: Sequence[Trace],
        columns: Sequence[Column],
        referents: Sequence[Referent | None],
        mixes_traces: bool,
    ) -> None:
        self._traces, self._mixes_traces = traces, mixes_traces and len(traces) > 1
        self._columns = list(zip(columns, referents, strict=True))

    def link(self, row: int) -> Link | None:
        cells: dict[str, object] = {}
        ids: dict[Referent, list[tuple[str, int]]] = {referent: [] for referent in Referent}
        for column, referent in self._columns:
            name, [cell] = column.heading.lower(), column.cells(np.array([row]))
            cells.setdefault(name, cell)
            if referent and isinstance(cell, int):
                ids[referent].append((name, cell))
        traces = [
            trace
            for number, trace in enumerate(self._traces)
            if all(cell == number for _, cell in ids[Referent.TRACE])
            and all(cell == trace.rank for _, cell in ids[Referent.RANK])
        ]
        is_sure = len(traces) == 1 and not self._mixes_traces
        for name, slice_id in sorted(ids[Referent.SLICE], key=lambda each: _precedence(each[0])):
            fitting = [
                trace
                for trace in traces
                if 0 <= slice_id < len(trace.columns.start)
                and _fits(trace.slice(slice_id), cells, is_sure, name in _OWN_IDS)
            ]
            if len(fitting) == 1:
                return Link(fitting[0], (slice_id,))
        lanes = (at for _, at in ids[Referent.LANE] if is_sure and 0 <= at < len(traces[0].lanes))
        lane, span = next(lanes, None), _span(cells)
        for trace in traces:
            if span and span[0] <= trace.manifest.last_ns and span[1] >= trace.manifest.first_ns:
                return Link(trace, span=span, lane=lane)
        return None if lane is None else Link(traces[0], lane=lane)


def _precedence(name: str) -> int:
    return _OWN_IDS.index(name) if name in _OWN_IDS else len(_OWN_IDS)


def _fits(found: Slice, cells: _Cells, is_sure_of_trace: bool, is_own: bool) -> bool:
    """Ranks run the same program, so only a start tells their slices apart."""
    if is_sure_of_trace and is_own:
        return True
    start = _time(cells, _STARTS)
    told = (
        (start, found.start_ns),
        (cells.get("name"), found.name),
        (cells.get("dur_ns"), found.dur_ns),
    )
    agrees = all(cell in (None, actual) for cell, actual in told)
    return agrees and (is_sure_of_trace or start is not None)


def _time(cells: _Cells, names: Sequence[str]) -> int | None:
    found = (cell for cell in map(cells.get, names) if isinstance(cell, int))
    return next((cell for cell in found if abs(cell) <= TIME_LIMIT), None)


def _span(cells: _Cells) -> tuple[int, int] | None:
    start, duration, end = (_time(cells, names) for names in (_STARTS, ["dur_ns"], _ENDS))
    if start is None:
        return None
    if duration is not None:
        end = min(start + duration, TIME_LIMIT)
    return (start, start) if end is None else (min(start, end), max(start, end))
