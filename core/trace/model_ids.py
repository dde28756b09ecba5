"""The `Model Id` of thousands of tasks at once, where `slice_args` would take too long."""

import re
from collections import defaultdict
from pathlib import Path

from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.rows import Origin, row_at
from lanescope.core.trace.details import SourceChangedError, slice_args
from lanescope.core.trace.formats import DATABASE, TRACE_EVENT
from lanescope.core.trace.model import Trace
from lanescope.core.trace.rank_numbers import real_id
from lanescope.core.trace.schema import NONE, PART_SIZE

_EVENT_BYTES = 1024
_KEY = re.compile(rb'"Model Id"\s*:\s*"?(\d+)"?\s*(,|$)')


def model_ids(trace: Trace, slices: list[int]) -> list[int | None]:
    """None for a task of no model. Raises SourceChangedError."""
    files = trace.entry.events_files()
    if files is None:
        raise SourceChangedError
    offsets, by_part = trace.columns.offset[slices].tolist(), defaultdict(set)
    for offset in offsets:
        if offset != NONE:
            by_part[offset // PART_SIZE].add(offset)
    found: dict[int, object] = {}
    if read := {TRACE_EVENT: _in_text, DATABASE: _in_database}.get(trace.manifest.format):
        try:
            for part, wanted in by_part.items():
                found |= read(files[part], wanted)
        except (OSError, *DAMAGE) as error:
            raise SourceChangedError from error
    return [
        real_id(found[offset] if offset in found else slice_args(trace, index).get("Model Id"))
        for index, offset in zip(slices, offsets, strict=True)
    ]


def _in_text(file: Path, offsets: set[int]) -> dict[int, object]:
    found: dict[int, object] = {}
    with file.open("rb", buffering=0) as events:
        for offset in offsets:
            events.seek(offset % PART_SIZE)
            # Up to its first closing brace, the text is surely this event's.
            own, closed, _ = events.read(_EVENT_BYTES).partition(b"}")
            if closed and (key := _KEY.search(own)):
                found[offset] = key[1].decode()
    return found


def _in_database(file: Path, offsets: set[int]) -> dict[int, object]:
    rows = zip(offsets, map(row_at, offsets), strict=True)
    tasks = {rowid: offset for offset, (_, origin, rowid) in rows if origin == Origin.TASK}
    if not tasks:
        return {}
    with DatabaseFile(file) as database:
        model, listed = database.selection("TASK", "modelId"), ",".join(map(str, tasks))
        found = database.query(f"SELECT rowid, {model} FROM TASK WHERE rowid IN ({listed})")
        return {tasks[rowid]: value for rowid, value in found}
