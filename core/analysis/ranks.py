"""One table for several ranks, as the command line, SQL and notebooks give it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.slice_table import rank_column
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import DEEPEST_INDENT


def tables_of(
    analysis: Analysis,
    subjects: Sequence[Subject],
    compute: Callable[[Request], Table] | None = None,
    **request: Any,
) -> Iterator[tuple[Subject, Table]]:
    """Flat, and led by `rank`, and by `device` where a rank has several.

    Subjects without the data are left out. If all are, it raises RefusedError.
    """
    if not analysis.is_per_device:
        subjects = list({each.trace: replace(each, device=None) for each in subjects}.values())
    for subject in [each for each in subjects if analysis.applies(each)] or subjects[:1]:
        yield (
            subject,
            led_by_rank(subject, (compute or analysis.table)(Request(subject, **request))),
        )


def led_by_rank(subject: Subject, table: Table) -> Table:
    table = table.flattened()
    own = (column for column in table.columns if column.id != "rank")
    return replace(table, columns=(*_owner_columns(subject), *own))


def _owner_columns(subject: Subject) -> Iterator[Column]:
    yield rank_column(subject.trace)
    if subject.device is not None:
        texts = Coded.of([subject.device]).texts
        yield Column("device", Unit.TEXT, lambda rows: np.zeros(len(rows), np.int32), texts)


def _indented(table: Table) -> Table:
    """Paths would push the numbers off the screen."""
    if table.tree is None:
        return table
    at = [column.id for column in table.columns].index("path")
    names = table.columns[at + 2]
    depth = [table.columns[at + 1]] * bool(table.tree.depths.max(initial=0) > DEEPEST_INDENT)
    columns = *table.columns[:at], *depth, Column.text(names.id, table.tree.indented(names))
    return replace(table, columns=(*columns, *table.columns[at + 3 :]))


def aligned(tables: Sequence[Table], for_reading: bool = False) -> list[Table]:
    """Each with the columns of all. To be read, a tree is indented."""
    tables = [_indented(each) if for_reading else each for each in tables]
    ids = list(dict.fromkeys(column.id for table in tables for column in table.columns))

    def with_all_columns(table: Table) -> Table:
        own = {column.id: column for column in table.columns}
        columns = (own.get(each) or Column(each, Unit.COUNT, _blanks) for each in ids)
        return replace(table, columns=tuple(columns))

    return list(map(with_all_columns, tables))


def _blanks(rows: Array) -> Array:
    return np.full(len(rows), MISSING)
