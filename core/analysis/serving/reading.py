"""Reads all of a table or a view. A view is a program from the file, so it runs within limits."""

import re
import sqlite3
import time
from pathlib import Path

from lanescope.core.analysis.serving.cells import Cells
from lanescope.core.analysis.serving.tabs import Tab
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile, quoted
from lanescope.core.trace.details import source_files

VIEW_SECONDS, VIEW_GIGABYTES = 15, 1
_LONGEST_VIEW_CELL = 1 << 20
_STEPS_BETWEEN_CHECKS, _BLOCK_ROWS, _CELL_BYTES = 20_000, 2048, 8
# Columns that are added when ranks are put together, or a tree is flattened.
_RESERVED_IDS = ("rank", "device", "path", "depth")


class _EndlessError(Exception):
    pass


def read_tab(subject: Subject, tab: Tab) -> Table:
    entry = subject.trace.entry
    path = (entry.source, *entry.parts)[tab.part]
    try:
        with source_files(subject.trace) as files:
            return _read(files[tab.part], tab)
    except (_EndlessError, *DAMAGE) as error:
        if isinstance(error, _EndlessError) or str(error) == "interrupted":
            limits = {"seconds": VIEW_SECONDS, "gigabytes": VIEW_GIGABYTES}
            raise RefusedError(path, "endless_view", name=tab.name, **limits) from error
        raise RefusedError(path, "unreadable_table", name=tab.name, cause=str(error)) from error


def _read(path: Path, tab: Tab) -> Table:
    with DatabaseFile(path) as file:
        connection = file.query("SELECT 1").connection
        connection.text_factory = bytes
        if tab.is_view:
            deadline = time.monotonic() + VIEW_SECONDS
            connection.set_progress_handler(
                lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CHECKS
            )
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VIEW_CELL)
        cursor = file.query(f"SELECT * FROM {quoted(tab.name)}")
        names = [name for name, *_ in cursor.description]
        columns, count = [Cells() for _ in names], 0
        while rows := cursor.fetchmany(_BLOCK_ROWS):
            count += len(rows)
            for column, cells in zip(columns, zip(*rows, strict=True), strict=True):
                column.add(cells)
            size = sum(count * _CELL_BYTES + column.text_bytes for column in columns)
            if tab.is_view and size > VIEW_GIGABYTES * 10**9:
                raise _EndlessError
    typed = tuple(map(_column, _ids(names), names, map(Cells.typed, columns)))
    # A first column of distinct names labels the rows. Otherwise they pair in order.
    keys = tuple(each.id for each in typed[:1] if each.texts and len(each.texts) == count)
    return Table(typed, count, pairing=Pairing(keys))


def _column(column_id: str, name: str, values: Array | Coded) -> Column:
    heading = name or column_id
    if isinstance(values, Coded):
        return Column.text(column_id, values, heading=heading)
    whole = Unit.ID if column_id.endswith("id") else Unit.COUNT
    unit = Unit.REAL if values.dtype.kind == "f" else whole
    return Column.of(column_id, unit, values, heading=heading)


def _ids(names: list[str]) -> list[str]:
    """`start_time(ms)` becomes `start_time_ms`. An id that is taken gets a number."""
    taken = list(_RESERVED_IDS)
    for name in names:
        stem = "_".join(re.findall(r"[^\W_]+", name.lower())) or "column"
        choices = (
            f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2)
        )
        taken.append(next(each for each in choices if each not in taken))
    return taken[len(_RESERVED_IDS) :]
