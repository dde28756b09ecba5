"""Registered tables as a source of queries."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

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
from lanescope.core.trace.schema import NONE


def joined_source(tables: Sequence[tuple[Numbered | None, Path, Table]]) -> Source:
    """Each flat table comes with its trace, if it is of one, and the place for its notices."""
    return Source(
        [Part(owner, table.row_count, _fields(table, bool(owner))) for owner, _, table in tables],
        [f"{place}: {notice}" for _, place, table in tables for notice in table.notices],
    )


def _fields(table: Table, has_owner: bool) -> dict[str, Field]:
    """With an owner, the first column is `rank`."""
    fields, taken = {}, set(OWNER_COLUMNS if has_owner else ())
    for column in table.columns[has_owner:]:
        # An input may name its own columns, in ways that SQL cannot tell apart.
        name = " ".join(column.id.split()) or "_"
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        fields[name] = _field(table, column)
    if has_owner and (slices := table.slices):
        fields["slice_id"] = Field(SLICE_ID, lambda: slices(table.rows).astype(np.int32), NONE)
    return fields


def _field(table: Table, column: Column) -> Field:
    if (texts := column.texts) is not None:
        return Field(TEXT, lambda: Coded(column.values(table.rows), texts))
    if column.values(np.arange(min(table.row_count, 1))).dtype.kind == "f":
        return Field(Kind(DOUBLE), lambda: column.values(table.rows))
    kind = OWNER_COLUMNS["rank"] if column.id == "rank" else NUMBER
    return Field(kind, lambda: column.values(table.rows).astype(np.int64, copy=False), MISSING)
