"""Where memory data lies on the timeline."""

import numpy as np

from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Rows
from lanescope.core.analysis.memory.timing import doubts
from lanescope.core.analysis.request import Request, Span
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.subject import Subject
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.table import Link
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.trace.schema import NONE


def moment_link(subject: Subject, rows: Rows, time: int) -> Link | None:
    if time == MISSING or not subject.indexed.source.has_timeline:
        return None
    return Link(subject.trace, span=_around(rows, time))


def allocation_link(subject: Subject, rows: Rows, row: int) -> Link | None:
    """The operator that allocated it, else its lifetime."""
    if not subject.indexed.source.has_timeline:
        return None
    if (operator := _operator(subject, rows, row)) != NONE:
        return Link(subject.trace, (operator,))
    manifest, start, end = subject.trace.manifest, rows[m.ALLOCATION][row], rows[m.RELEASE][row]
    low = manifest.first_ns if start == MISSING else _around(rows, int(start))[0]
    high = manifest.last_ns if end == MISSING else _around(rows, int(end))[1]
    return Link(subject.trace, span=(min(low, high), max(low, high)))


def _around(rows: Rows, time: int) -> Span:
    doubt = int(doubts(rows, np.array([time]))[0])
    return time - doubt, time + doubt


def _operator(subject: Subject, rows: Rows, row: int) -> int:
    """NONE unless operators of that name were running on just one thread, for certain."""
    if m.OPERATOR in rows.numbers:
        return int(rows[m.OPERATOR][row])
    time, code, trace = int(rows[m.ALLOCATION][row]), rows.names.codes[row], subject.trace
    if time == MISSING or code == NO_TEXT:
        return NONE
    low, high = _around(rows, time)
    ids, columns = Request(subject, (low, high)).slices(Role.OPERATOR), trace.columns
    names = np.unique(columns.name[ids]).tolist()
    same = [name for name in names if subject.texts[name] == rows.names.texts[code]]
    ids = ids[np.isin(columns.name[ids], same)]
    starts = columns.start[ids]
    is_certain = (starts <= low) & (starts + columns.dur[ids] >= high)
    if not is_certain.all() or len(np.unique(trace.lanes_of(ids))) != 1:
        return NONE
    # Ids ascend with depth.
    return int(ids[-1])
