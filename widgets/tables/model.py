"""Shows a table to Qt, a block of rows at a time."""

from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_BLOCK, _LONGEST_CELL = 64, 400
_UNIT_SIGNS = {Unit.NANOSECONDS: " (ns)", Unit.MILLISECONDS: " (ms)"}
EMPTY = Table((), 0)


def heading(column: Column) -> str:
    return tr(f"column.{column.id}") + _UNIT_SIGNS.get(column.unit, "")


def alignment(column: Column) -> Qt.AlignmentFlag:
    return (
        _Align.AlignLeft if column.unit == Unit.TEXT else _Align.AlignRight
    ) | _Align.AlignVCenter


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = EMPTY
        # The table's rows as they are shown; None for all of them, in their own order.
        self.order: Array | None = None
        self.shown_rows = 0
        self._block = lru_cache(8)(self._format_block)

    def show(self, table: Table, order: Array | None) -> None:
        self.beginResetModel()
        self.table, self.order = table, order
        self.shown_rows = table.row_count if order is None else len(order)
        self._block.cache_clear()
        self.endResetModel()

    def table_rows(self, first: int, end: int) -> Array:
        end = min(end, self.shown_rows)
        return np.arange(first, end) if self.order is None else self.order[first:end]

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.shown_rows

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.table.columns)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole:
            return alignment(self.table.columns[index.column()])
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            block, row = divmod(index.row(), _BLOCK)
            text = self._block(block)[index.column()][row]
            return text if role == _Role.DisplayRole else tooltip(text) if len(text) > 24 else None
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        if role == _Role.TextAlignmentRole:
            return alignment(self.table.columns[section])
        return heading(self.table.columns[section]) if role == _Role.DisplayRole else None

    def _format_block(self, block: int) -> list[list[str]]:
        rows = self.table_rows(block * _BLOCK, (block + 1) * _BLOCK)
        return [
            [column.shown(cell)[:_LONGEST_CELL].replace("\n", " ") for cell in column.cells(rows)]
            for column in self.table.columns
        ]
