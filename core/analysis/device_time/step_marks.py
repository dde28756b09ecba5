"""Where the profiler's steps begin and end."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.trace.database.cells import to_integer
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.formats import DATABASE
from lanescope.core.trace.processes import process_values
from lanescope.core.trace.schema import NONE, TIME_LIMIT

_STEP_TRACE_PROCESS = "Step Trace"
_NUMBER = re.compile(r"[0-9]{1,18}")


class Marks(NamedTuple):
    """In start order."""

    number: Array
    start: Array
    end: Array
    # NONE where there is none.
    slice: Array
    # If not, they enclose the work itself and not its launches.
    on_host: bool = True

    def at(self, rows: Array) -> "Marks":
        return Marks(
            self.number[rows], self.start[rows], self.end[rows], self.slice[rows], self.on_host
        )


@kept
def marks_of(subject: Subject) -> Marks:
    """Empty if the profile has none."""
    for read in (_from_framework, _from_database, _from_step_trace):
        if len((marks := read(subject)).number):
            break
    return marks.at(np.argsort(marks.start, kind="stable"))


def _from_framework(subject: Subject) -> Marks:
    return _numbered(Request(subject), "ProfilerStep#", Role.OPERATOR, Role.ANNOTATION)


def _from_step_trace(subject: Subject) -> Marks:
    names = process_values(subject.trace.manifest, "process_name")
    pids = {pid for pid, name in names.items() if name.startswith(_STEP_TRACE_PROCESS)}
    lanes = tuple(lane.id for lane in subject.trace.lanes if lane.pid in pids)
    marks = _numbered(Request(subject, lanes=lanes), "Iteration ", Role.OTHER)
    return marks._replace(on_host=False)


def _numbered(request: Request, prefix: str, *roles: Role) -> Marks:
    """The slices that are named by the prefix and a number."""
    texts, columns = request.subject.texts, request.trace.columns
    is_step = texts.starting_with(prefix)
    numbers = np.zeros(len(is_step), np.int64)
    for code in np.flatnonzero(is_step).tolist():
        number = _NUMBER.fullmatch(texts[code], len(prefix))
        is_step[code], numbers[code] = bool(number), int(number[0]) if number else 0
    ids = request.slices(*roles, names=is_step)
    start = columns.start[ids]
    return Marks(numbers[columns.name[ids]], start, start + columns.dur[ids], ids)


def _from_database(subject: Subject) -> Marks:
    trace, rows = subject.trace, []
    files = trace.entry.events_files() if trace.manifest.format == DATABASE else []
    for path in files or ():
        with suppress(*DAMAGE), DatabaseFile(path) as file:
            if all(file.has("STEP_TIME", column) for column in ("id", "startNs", "endNs")):
                found = file.query("SELECT id, startNs, endNs FROM STEP_TIME")
                rows += [tuple(map(to_integer, row)) for row in found]
    sound = [row for row in rows if row[0] >= 0 and 0 <= row[1] <= row[2] <= TIME_LIMIT]
    number, start, end = np.array(sound, np.int64).reshape(-1, 3).T
    return Marks(number, start, end, np.full(len(sound), NONE))
