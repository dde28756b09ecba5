"""What the two lineage tables share: their rows, the run column and the dataset mark."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, natural_key
from lanescope.core.training.lineage.column import Cell, LineageColumn
from lanescope.core.training.lineage.reading import Lineage, lineage_of
from lanescope.core.training.run import Run

_MOST_NOTICES = 3


class Row(NamedTuple):
    run: Run
    lineage: Lineage


def rows_of(runs: Iterable[Run]) -> list[Row]:
    """By name, so that a log that grows moves no row and renumbers no dataset."""
    ordered = sorted(runs, key=lambda run: natural_key(run.source.name))
    return [Row(run, lineage) for run in ordered if (lineage := lineage_of(run))]


def named_column(
    column_id: str, cells: Sequence[Cell], unit: Unit, translate: Translate, **more: Any
) -> LineageColumn:
    heading = translate(f"lineage.column.{column_id}")
    return LineageColumn.of_cells(column_id, cells, unit, heading=heading, **more)


def dataset_mark(rows: Sequence[Row], translate: Translate) -> LineageColumn:
    marks: dict[str, int] = {}
    cells = [
        marks.setdefault(json.dumps(step, sort_keys=True), len(marks) + 1) if step else None
        for step in (row.lineage.last_step for row in rows)
    ]
    tip = translate("lineage.dataset_mark_tip")
    return named_column("dataset_mark", cells, Unit.ID, translate, tip=tip, group="other")


def table_of(rows: Sequence[Row], columns: Iterable[LineageColumn], translate: Translate) -> Table:
    names = [row.run.source.name for row in rows]
    notices = [notice(translate) for row in rows for notice in row.lineage.notices]
    if (more := len(notices) - _MOST_NOTICES) > 1:
        notices[_MOST_NOTICES:] = [translate("lineage.more_notices", count=f"{more:,}")]
    return Table(
        (named_column("run", names, Unit.TEXT, translate), *columns),
        len(rows),
        notices=tuple(notices),
    )
