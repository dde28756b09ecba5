"""The durations of the blocks, each with a bar, so that imbalance shows at a glance."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from lanescope.core.operator.amounts import ABSENT
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.by_unit import side_by_side
from lanescope.core.operator.comparing import Field
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.tables.info import BLOCK, block_times, blocks_table
from lanescope.core.tables.column import DIFFERENCE, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.widgets.language import tr
from lanescope.widgets.tables.model import Index
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.theme import theme

_BAR_HEIGHT, _BAR_MARGIN = 3, 4


def _to_the_nanosecond(column: Column) -> Column:
    """Or the digits of a stored float would set the column's width."""
    if not _is_duration(column):
        return column
    return replace(
        column, values=lambda rows: np.array([round(us, 3) for us in column.values(rows).tolist()])
    )


def durations_table(request: OperatorRequest) -> Table:
    """A dock has no room for three columns a unit, so with a baseline each unit has a row."""
    table = (
        _compared(request.operator, request.baseline) if request.baseline else blocks_table(request)
    )
    return replace(table, columns=tuple(map(_to_the_nanosecond, table.columns)))


def _compared(operator: Operator, other: Operator) -> Table:
    own, baseline = block_times(operator), block_times(other)
    keys = [BLOCK._replace(heading=tr("base_info.block")), Field("unit", Unit.TEXT)]
    table = side_by_side(keys, "duration_us", own, baseline, tr)
    *columns, change = table.columns
    return replace(table, columns=(*columns, replace(change, heading=tr("base_info.change"))))


def _is_duration(column: Column) -> bool:
    return column.unit == Unit.REAL and not column.id.startswith(DIFFERENCE)


class _DurationCell(QStyledItemDelegate):
    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._model, self._header = view.model, view.grid.header
        self._sections: list[int] = []
        self._longest = 0.0
        self._model.modelReset.connect(self._measure)
        self._header.sectionResized.connect(lambda: view.grid.viewport().update())

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.column() in self._sections:
            duration = self._duration(index)
            option.text = ABSENT if duration is None else f"{duration:,.3f}"

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.column() in self._sections and (duration := self._duration(index)):
            # One scale for all columns, whatever their widths.
            room = (
                min(filter(None, map(self._header.sectionSize, self._sections))) - 2 * _BAR_MARGIN
            )
            bar = QRectF(option.rect.adjusted(_BAR_MARGIN, 0, -_BAR_MARGIN, 0))
            bar.setTop(bar.bottom() - _BAR_HEIGHT)
            bar.setWidth(max(duration / self._longest * room, 1))
            painter.fillRect(bar, theme().colour("counter"))

    def _duration(self, index: Index) -> float | None:
        column = self._model.table.columns[index.column()]
        [cell] = column.cells(self._model.table_rows(index.row(), index.row() + 1))
        return cell if isinstance(cell, float) else None

    def _measure(self) -> None:
        table = self._model.table
        self._sections = [n for n, column in enumerate(table.columns) if _is_duration(column)]
        values = [table.columns[n].values(table.rows) for n in self._sections]
        self._longest = np.nan_to_num(values).max(initial=0)


class BlocksView(TableView):
    def __init__(self) -> None:
        super().__init__("operator-blocks", can_filter=False)
        self.grid.setItemDelegate(_DurationCell(self))
        self.model.modelReset.connect(self._stretch)

    def _stretch(self) -> None:
        """Beside others, a stretched column would set its figures far from theirs."""
        durations = sum(map(_is_duration, self.model.table.columns))
        self.grid.header.setStretchLastSection(durations == 1)
