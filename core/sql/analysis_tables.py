"""A registered table, of all ranks, as a source of queries."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.ranks import tables_of
from lanescope.core.analysis.subject import Subject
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
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE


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
    parts = [
        Part(owners[subject.trace], table.row_count, _fields(table)) for subject, table in found
    ]
    notices = [
        f"{subject.folder or subject.indexed.source.path}: {notice}"
        for subject, table in found
        for notice in table.notices
    ]
    return Source(parts, notices)


def _fields(table: Table) -> dict[str, Field]:
    fields, taken = {}, set(OWNER_COLUMNS)
    for column in table.columns[1:]:  # the first is `rank`
        # An input may name its own columns, in ways that SQL cannot tell apart.
        name = " ".join(column.id.split()) or "_"
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        fields[name] = _field(table, column)
    if slices := table.slices:
        fields["slice_id"] = Field(SLICE_ID, lambda: slices(table.rows).astype(np.int32), NONE)
    return fields


def _field(table: Table, column: Column) -> Field:
    if (texts := column.texts) is not None:
        return Field(TEXT, lambda: Coded(column.values(table.rows), texts))
    if column.values(np.arange(min(table.row_count, 1))).dtype.kind == "f":
        return Field(Kind(DOUBLE), lambda: column.values(table.rows))
    return Field(NUMBER, lambda: column.values(table.rows).astype(np.int64, copy=False), MISSING)
