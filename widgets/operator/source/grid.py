"""Rows of code. The chosen metric is a bar in its cell and a tint behind the code."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lanescope.core.operator.hot_spots.source_view import Sheet
from lanescope.core.tables.column import DIFFERENCE, Unit
from lanescope.widgets.operator.signs import sign_role
from lanescope.widgets.sql.editor import code_font
from lanescope.widgets.tables.grid import Grid
from lanescope.widgets.tables.model import EMPTY, Index, TableModel, alignment
from lanescope.widgets.theme import theme

_HEAT = "#f08a24"
_BAR_OPACITY, _TINT_OPACITY, _LINKED_OPACITY = 0.6, 0.22, 0.6
_PADDING, _MARK_WIDTH, _TAB = 6, 3, 4
_MEASURED_ROWS, _NARROWEST_CODE, _WIDEST_CODE, _WIDEST_TEXT = 200, 24, 120, 320
_CODE_IDS = ("source_text", "disassembly", "address")


class CodeGrid(Grid):
    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self.sheet = Sheet(EMPTY, 0, None, np.zeros(0), *np.zeros((2, 0), np.int64))
        # By row of the table: whether it belongs to what is chosen in the other pane.
        self.is_linked = np.zeros(0, np.bool_)
        self.rows, self.code_font, self._code_width = model, code_font(), 0
        self.setAlternatingRowColors(False)
        self.setItemDelegate(_CodeCell(self))
        self.header.setSectionsClickable(False)

    def fit_columns(self) -> None:
        """By the first rows, the hottest and the largest figures."""
        sheet, count = self.sheet, self.sheet.table.row_count
        first = np.arange(min(count, _MEASURED_ROWS))
        rows = np.concatenate([first, sheet.widest, sheet.hottest[:_MEASURED_ROWS]])
        code_metrics = QFontMetrics(self.code_font)
        for index, column in enumerate(sheet.table.columns):
            metrics = code_metrics if column.id in _CODE_IDS else self.fontMetrics()
            texts = (column.shown(cell)[:_WIDEST_CODE] for cell in column.cells(rows))
            longest = sorted((text.expandtabs(_TAB) for text in texts), key=len)[-8:]
            width = max(map(metrics.horizontalAdvance, longest), default=0) + 2 * _PADDING + 2
            width += metrics.horizontalAdvance("+") * column.id.startswith(DIFFERENCE)
            if index == sheet.code:
                self._code_width = max(width, code_metrics.averageCharWidth() * _NARROWEST_CODE)
            self.setColumnWidth(index, max(min(width, _WIDEST_TEXT), self.heading_width(index)))
        self.stretch()

    def stretch(self) -> None:
        if self.sheet.table.columns:
            others = self.header.length() - self.columnWidth(self.sheet.code)
            room = self.width() - self.verticalScrollBar().sizeHint().width() - others
            self.setColumnWidth(self.sheet.code, max(room, self._code_width))


class _CodeCell(QStyledItemDelegate):
    def __init__(self, grid: CodeGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, colours, box, place = self._grid, theme(), QRectF(option.rect), index.column()
        sheet, row = grid.sheet, grid.rows.table_row(index.row())
        column, heat, is_linked = sheet.table.columns[place], sheet.heat[row], grid.is_linked[row]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colours.colour("chosen"))
        elif is_linked:
            painter.fillRect(box, _faded(colours.chosen, _LINKED_OPACITY))
        elif heat and place == sheet.code:
            painter.fillRect(box, _faded(_HEAT, _TINT_OPACITY * heat))
        if is_linked and not place:
            mark = QRectF(box.left(), box.top(), _MARK_WIDTH, box.height())
            painter.fillRect(mark, colours.colour("accent"))
        if heat and place == sheet.metric:
            bar = box.adjusted(2, 3, -2, -3)
            bar.setWidth(max(bar.width() * heat, 1))
            painter.fillRect(bar, _faded(_HEAT, _BAR_OPACITY))
        if text := grid.rows.data(index):
            role = "text" if place else "quiet_text"
            if column.id.startswith(DIFFERENCE):
                change = float(column.values(np.array([row]))[0])
                role, text = sign_role(change), "+" * (change > 0) + text
            painter.setPen(colours.colour(role))
            painter.setFont(grid.code_font if column.id in _CODE_IDS else grid.font())
            box.adjust(_PADDING, 0, -_PADDING, 0)
            text, room = text.expandtabs(_TAB), round(box.width()) + 2
            cut = (
                Qt.TextElideMode.ElideLeft if column.id == "origin" else Qt.TextElideMode.ElideRight
            )
            if column.unit == Unit.TEXT or painter.fontMetrics().horizontalAdvance(text) > room:
                text = painter.fontMetrics().elidedText(text, cut, room)
            painter.drawText(box, alignment(column) | Qt.TextFlag.TextSingleLine, text)


def _faded(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour
