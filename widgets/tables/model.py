"""Shows a table to Qt, a block of rows at a time."""

from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import DIFFERENCE, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs, tooltip
from lanescope.widgets.theme import theme

Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
# As plain numbers: Qt asks seven roles of every cell, and comparing enums is slow.
_DISPLAY, _TIP, _ALIGNMENT = map(
    int, (_Role.DisplayRole, _Role.ToolTipRole, _Role.TextAlignmentRole)
)
_COLOUR = int(_Role.ForegroundRole)
_BLOCK, _LONGEST_CELL, _SHORT_CELL = 64, 400, 24
# By a column's `bad_sign`.
_SIGN_COLOURS: dict[int | None, dict[str, str]] = {
    None: {"+": "rise", "-": "error"},
    1: {"+": "slower", "-": "faster"},
    -1: {"+": "faster", "-": "slower"},
    0: {},
}
EMPTY = Table((), 0)


def title(column: Column) -> str:
    return column.heading or tr(f"column.{column.id}")


def heading(column: Column) -> str:
    return title(column) + (column.unit.sign and f" ({column.unit.sign})")


def cell_text(column: Column, cell: object) -> str:
    is_rise = column.id.startswith(DIFFERENCE) and isinstance(cell, int | float) and cell > 0
    return "+" * is_rise + column.shown(cell)


def alignment(column: Column) -> Qt.AlignmentFlag:
    side = _Align.AlignLeft if column.unit == Unit.TEXT else _Align.AlignRight
    return side | _Align.AlignVCenter


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = EMPTY
        # The table's rows as they are shown; None for all of them, in their own order.
        self.order: Array | None = None
        # In a tree, whether each row shows its children.
        self.is_open: Array | None = None
        self.shown_rows = 0
        self._alignments: list[Qt.AlignmentFlag] = []
        self._block = lru_cache(256)(self._format_block)

    def show(self, table: Table, order: Array | None, is_open: Array | None = None) -> None:
        self.beginResetModel()
        self.table, self.order, self.is_open = table, order, is_open
        self.shown_rows = table.row_count if order is None else len(order)
        self._alignments = list(map(alignment, table.columns))
        self._block.cache_clear()
        self.endResetModel()

    def table_rows(self, first: int, end: int) -> Array:
        end = min(end, self.shown_rows)
        return np.arange(first, end) if self.order is None else self.order[first:end]

    def table_row(self, place: int) -> int:
        return place if self.order is None else int(self.order[place])

    def rowCount(self, parent: Index | None = None) -> int:
        return self.shown_rows

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return self._alignments[index.column()]
        if role in (_DISPLAY, _TIP):
            block, row = divmod(index.row(), _BLOCK)
            text = self._block(block, index.column())[row]
            return text if role == _DISPLAY else tooltip(text) if len(text) > _SHORT_CELL else None
        if role == _COLOUR and self.table.columns[index.column()].id.startswith(DIFFERENCE):
            colours = _SIGN_COLOURS[self.table.columns[index.column()].bad_sign]
            colour = colours.get(self.data(index)[:1])
            return theme().colour(colour) if colour else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _ALIGNMENT:
            return self._alignments[section]
        if role == _TIP:
            return paragraphs(column.tip, title=heading(column))
        return heading(column) if role == _DISPLAY else None

    def _format_block(self, block: int, index: int) -> list[str]:
        column = self.table.columns[index]
        cells = column.cells(self.table_rows(block * _BLOCK, (block + 1) * _BLOCK))
        return [cell_text(column, cell)[:_LONGEST_CELL].replace("\n", " ") for cell in cells]
