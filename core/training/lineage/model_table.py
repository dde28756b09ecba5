"""Model lineage: how each run was trained, and with what result."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, natural_key
from lanescope.core.training.lineage.column import Cell, LineageColumn
from lanescope.core.training.lineage.listing import Row, dataset_mark, named_column, table_of
from lanescope.core.training.not_finite import NOT_FINITE, not_finite_text


class _Fixed(NamedTuple):
    id: str
    unit: Unit
    group: str = ""
    is_hidden: bool = False


_LOSS = _Fixed("loss", Unit.REAL)
_SETUP = (
    _Fixed("network", Unit.TEXT),
    _Fixed("optimizer", Unit.TEXT),
    _Fixed("learning_rate", Unit.REAL, "hyper"),
    _Fixed("epoch", Unit.COUNT, "hyper"),
    _Fixed("batch_size", Unit.COUNT, "hyper"),
    _Fixed("loss_function", Unit.TEXT, "hyper"),
    _Fixed("device_num", Unit.COUNT, "hyper"),
    _Fixed("parallel_mode", Unit.TEXT, "hyper"),
)
_FILES = (
    _Fixed("train_dataset_path", Unit.TEXT),
    _Fixed("valid_dataset_path", Unit.TEXT),
    _Fixed("train_dataset_size", Unit.COUNT, "other", is_hidden=True),
    _Fixed("valid_dataset_size", Unit.COUNT, "other", is_hidden=True),
    _Fixed("model_size", Unit.MEBIBYTES, "other"),
    _Fixed("model_path", Unit.TEXT, "other", is_hidden=True),
)


def model_table(rows: Sequence[Row], translate: Translate) -> Table:
    def fixed(column: _Fixed) -> LineageColumn:
        cells = [row.lineage.values.get(column.id) for row in rows]
        # What is the same for all runs tells none apart, and would crowd the chart.
        is_dull = len(set(cells) - {None}) < min(len(rows), 2)
        is_hidden = column.is_hidden or (is_dull and bool(column.group))
        more = {"group": column.group, "is_hidden": is_hidden}
        return named_column(column.id, cells, column.unit, translate, **more)

    columns = (
        fixed(_LOSS),
        *_keyed("metric", [row.lineage.metrics for row in rows], translate),
        *map(fixed, _SETUP),
        *_keyed("user_defined", [row.lineage.user_defined for row in rows], translate),
        dataset_mark(rows, translate),
        *map(fixed, _FILES),
    )
    return table_of(rows, (*columns, _not_finite(columns, translate)), translate)


def _not_finite(columns: Sequence[LineageColumn], translate: Translate) -> LineageColumn:
    """Such as `loss=NaN`."""
    cells = [
        ", ".join(
            f"{column.id}={not_finite_text(cell)}"
            for column, cell in zip(columns, row, strict=True)
            if isinstance(cell, float) and not math.isfinite(cell)
        )
        or None
        for row in zip(*(column.logged for column in columns), strict=True)
    ]
    heading = translate(f"column.{NOT_FINITE}")
    return LineageColumn.of_cells(
        NOT_FINITE, cells, Unit.TEXT, heading=heading, group="other", is_hidden=True
    )


def _keyed(
    group: str, rows: Sequence[Mapping[str, Cell]], translate: Translate
) -> Iterator[LineageColumn]:
    """A column for each key that any run has."""
    for key in sorted({key for row in rows for key in row}, key=lambda k: (natural_key(k), k)):
        yield LineageColumn.of_cells(
            f"{group}_{key}",
            [row.get(key) for row in rows],
            heading=translate("lineage.metric", key=key) if group == "metric" else key or " ",
            tip=translate(f"lineage.{group}_tip"),
            group=group,
        )
