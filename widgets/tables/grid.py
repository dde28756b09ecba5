"""The cells of a table view: their widths, and what keys and clicks on them ask for."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from lanescope.core.tables.column import Unit
from lanescope.widgets.tables.cells import NodeCell, ShareCell, indent_of
from lanescope.widgets.tables.header import FilterHeader
from lanescope.widgets.tables.model import TableModel, cell_text, heading

ROW_HEIGHT = 22
_CELL_PADDING, _SORT_ARROW = 15, 16
_NARROWEST_NAME, _WIDEST_TEXT, _SHARE_WIDTH = 140, 220, 70
_NAME_SHARE, _MEASURED_ROWS, _MEASURED_LENGTH = 0.3, 20, 160


class Grid(QTableView):
    copy_wanted = Signal()
    # A row of the table, and whether to open it.
    fold_wanted = Signal(int, bool)

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self._model, self.header = model, FilterHeader(self)
        self._share_cell, self._node_cell = ShareCell(model, self), NodeCell(model, self)
        # The column of text, if any, that takes the room left over, and the width that it asks for.
        self._stretched, self._wanted_width = 0, 0
        # Whether that is the last one rather than the first.
        self.stretches_last = False
        self.setHorizontalHeader(self.header)
        self.header.setSortIndicatorShown(True)
        self.setModel(model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows = self.verticalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(ROW_HEIGHT)
        # Asking whether a column is selected would visit each of its rows.
        self.header.setSelectionModel(QItemSelectionModel(model, self.header))
        self.header.sectionPressed.disconnect()
        self.header.sectionEntered.disconnect()
        self.horizontalScrollBar().valueChanged.connect(self.header.place_fields)

    def choose_cells(self) -> None:
        """After the columns changed."""
        table = self._model.table
        for index, column in enumerate(table.columns):
            special = self._share_cell if column.unit == Unit.PERCENT else self.itemDelegate()
            self.setItemDelegateForColumn(
                index, self._node_cell if table.tree and not index else special
            )

    def fit_columns(self) -> None:
        model, count = self._model, self._model.columnCount()
        if not count:
            return
        last = max(model.shown_rows - 1, 0)
        rows = np.concatenate(
            [model.table_rows(0, _MEASURED_ROWS), model.table_rows(last, last + 1)]
        )
        shown = [index for index in range(count) if not self.isColumnHidden(index)] or [0]
        ends = (shown[-1], shown[0]) if self.stretches_last else (shown[0], shown[-1])
        self._stretched = next((n for n in ends if model.table.columns[n].unit == Unit.TEXT), count)
        for index in shown:
            wanted = self._content_width(index, rows)
            if index == self._stretched:
                self._wanted_width = wanted
            self.setColumnWidth(index, max(min(wanted, _WIDEST_TEXT), self.heading_width(index)))
        self.stretch()

    def heading_width(self, index: int) -> int:
        width = self.fontMetrics().horizontalAdvance(heading(self._model.table.columns[index]))
        return width + _CELL_PADDING + _SORT_ARROW * (index == self.header.sortIndicatorSection())

    def stretch(self) -> None:
        index = self._stretched
        if index < self._model.columnCount():
            others = self.header.length() - self.columnWidth(index)
            room = self.width() - self.verticalScrollBar().sizeHint().width() - others
            fair = max(round(self.width() * _NAME_SHARE), _NARROWEST_NAME)
            self.setColumnWidth(
                index, max(room, min(self._wanted_width, fair), self.heading_width(index))
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.stretch()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif self._model.table.tree and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fold(self.currentIndex().row(), event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._is_on_arrow(event):
            self._fold(self.rowAt(round(event.position().y())))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_on_arrow(event):  # else it would count as a click on the last row pressed
            self.setState(QTableView.State.NoState)
        else:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._model.table.tree and event.button() == Qt.MouseButton.LeftButton:
            self._fold(self.rowAt(round(event.position().y())))
        else:
            super().mouseDoubleClickEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would make the first row current, and the timeline would jump to it."""
        QWidget.focusInEvent(self, event)

    def keyboardSearch(self, _: str, /) -> None:
        """Qt would read every row."""

    def _content_width(self, index: int, rows: np.ndarray) -> int:
        table, width_of = self._model.table, self.fontMetrics().horizontalAdvance
        column = table.columns[index]
        if column.unit == Unit.PERCENT:
            return _SHARE_WIDTH
        cells = [*column.cells(rows), table.totals.get(column.id)]
        widest = max(width_of(cell_text(column, cell)[:_MEASURED_LENGTH]) for cell in cells)
        if table.tree and not index:
            widest += indent_of(int(table.tree.depths[rows].max(initial=0)))
        return widest + _CELL_PADDING

    def _is_on_arrow(self, event: QMouseEvent) -> bool:
        index, tree = self.indexAt(event.position().toPoint()), self._model.table.tree
        if not tree or index.column() != 0 or event.button() != Qt.MouseButton.LeftButton:
            return False
        row, x = self._model.table_row(index.row()), event.position().x()
        is_before_text = x - self.columnViewportPosition(0) < indent_of(int(tree.depths[row]))
        return is_before_text and bool(tree.has_children[row])

    def _fold(self, place: int, opens: bool | None = None) -> None:
        if place >= 0 and (is_open := self._model.is_open) is not None:
            row = self._model.table_row(place)
            self.fold_wanted.emit(row, not is_open[row] if opens is None else opens)
