"""A registered table, of all ranks, as a source of queries."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.ranks import tables_of
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.sql.sources import (
    DOUBLE,
    NUMBER,
    OWNER_COLUMNS,
    SLICE_ID,
    TEXT,
    Field,
    Kind,
    Numbered,
    Part,
    Source,
)
from lanescope.core.tables.column import MISSING, Column
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

# `slice_id` takes a call for each row, so a longer table goes without.
MOST_LINKED_ROWS = 2_000_000


def analysis_source(
    analysis: Analysis,
    subjects: Sequence[Subject],
    owners: Mapping[Trace, Numbered],
    check: Callable[[], None],
) -> Source:
    """`check` is called between ranks, and may raise."""
    found = []
    for each in tables_of(analysis, subjects):
        check()
        found.append(each)
    is_linked = sum(table.row_count for _, table in found) <= MOST_LINKED_ROWS
    parts = [
        Part(owners[subject.trace], table.row_count, _fields(table, subject.trace, is_linked))
        for subject, table in found
    ]
    notices = [
        f"{subject.folder or subject.indexed.source.path}: {notice}"
        for subject, table in found
        for notice in table.notices
    ]
    return Source(parts, notices)


def _fields(table: Table, trace: Trace, is_linked: bool) -> dict[str, Field]:
    fields, taken = {}, set(OWNER_COLUMNS)
    for column in table.columns[1:]:  # the first is `rank`
        # An input may name its own columns, in ways that SQL cannot tell apart.
        name = " ".join(column.id.split()) or "_"
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        fields[name] = _field(table, column)
    # Other rows stand for many slices or for none, and their links take a search.
    is_one_slice = "dur_ns" in taken and not table.tree
    if table.link and is_linked and is_one_slice and "slice_id" not in taken:
        fields["slice_id"] = Field(SLICE_ID, partial(_slice_ids, table, table.link, trace), NONE)
    return fields


def _field(table: Table, column: Column) -> Field:
    if (texts := column.texts) is not None:
        return Field(TEXT, lambda: Coded(column.values(table.rows), texts))
    if column.values(np.arange(min(table.row_count, 1))).dtype.kind == "f":
        return Field(Kind(DOUBLE), lambda: column.values(table.rows))
    return Field(NUMBER, lambda: column.values(table.rows).astype(np.int64, copy=False), MISSING)


def _slice_ids(table: Table, link_of: Callable[[int], Link | None], trace: Trace) -> Array:
    links = map(link_of, map(int, table.rows))
    ids = (
        each.slices[0] if each and each.slices and each.trace is trace else NONE for each in links
    )
    return np.fromiter(ids, np.int32, table.row_count)
