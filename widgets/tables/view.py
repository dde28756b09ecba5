"""The one table view: sort, filter, copy, export, and a row that leads somewhere."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import Arrangement, arrange
from lanescope.core.tables.column import Unit
from lanescope.core.tables.export import as_clipboard_text, export_table
from lanescope.core.tables.table import Table
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import ask_where_to_save, warn, warn_unwritable
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.tables.model import EMPTY, TableModel, heading
from lanescope.widgets.tables.totals import TotalsRow

_ROW_HEIGHT, _CELL_PADDING, _SORT_ARROW = 22, 15, 16
_NARROWEST_NAME, _WIDEST_TEXT = 140, 220
# With more, sorting takes long enough to say so.
_QUICK_ROWS = 200_000
# As many as a spreadsheet holds.
MOST_COPIED_ROWS = 1_000_000


class _Grid(QTableView):
    copy_wanted = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would make the first row current, and the timeline would jump to it."""
        QWidget.focusInEvent(self, event)

    def keyboardSearch(self, _: str, /) -> None:
        """Qt would read every row."""


class TableView(QWidget):
    # The row's number in the table, whatever the order on screen.
    row_chosen = Signal(int)

    def __init__(self, name: str, can_filter: bool = True) -> None:
        """`name` is offered for exported files."""
        super().__init__()
        self._name, self._table = name, EMPTY
        self._sort_by: int | None = None
        self._descending, self._last_width = False, 0
        self._arranging, self._copying, self._exporting = Job(self), Job(self), Job(self)
        self.model, self.grid = TableModel(self), _Grid()
        self._set_up_grid()
        self.totals = TotalsRow(self.model, self.grid.horizontalHeader(), _ROW_HEIGHT)
        self.caption, self.hint = plain_label("quiet"), plain_label("hint")
        self.status = plain_label("quiet")
        self.caption.setMinimumWidth(20)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setWordWrap(True)
        self.filter_field, self.export_button = QLineEdit(clearButtonEnabled=True), QToolButton()
        self.filter_field.setMaximumWidth(180)

        self._bar = QWidget()
        self._bar.setObjectName("toolbar")
        self.controls = QHBoxLayout(self._bar)
        self.controls.setContentsMargins(8, 2, 4, 2)
        self.controls.addWidget(self.caption, 1)
        self.controls.addWidget(self.status)
        self.controls.addWidget(self.filter_field)
        self.controls.addWidget(self.export_button)
        self.filter_field.setVisible(can_filter)
        self._bar.setFixedHeight(self.filter_field.sizeHint().height() + 6)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget, stretch in ((self._bar, 0), (self.grid, 1), (self.totals, 0), (self.hint, 1)):
            column.addWidget(widget, stretch)

        self.filter_field.textChanged.connect(self._arrange)
        self.export_button.clicked.connect(self._ask_export)
        self.grid.horizontalScrollBar().valueChanged.connect(self.totals.update_row)
        self.show_hint("")
        follow_appearance(self._refresh)

    def show_hint(self, text: str) -> None:
        """In place of a table."""
        self._arranging.cancel()
        self._table = EMPTY
        self._show_rows(EMPTY, None)
        self.hint.setText(text)

    def show_table(self, table: Table, caption: str) -> None:
        """The sort and the filter stay while the columns do."""
        self._table = table
        self.caption.setText(caption)
        self._arrange()

    def copy(self, everything: bool = False) -> None:
        spans = sorted(
            {
                (part.top(), part.bottom() + 1)
                for part in self.grid.selectionModel().selection().toList()
            }
        )
        spans = [(0, self.model.shown_rows)] if everything or not spans else spans
        if sum(end - first for first, end in spans) > MOST_COPIED_ROWS:
            warn(self, tr("table.too_many_to_copy", most=f"{MOST_COPIED_ROWS:,}"))
            return
        table = self.model.table
        rows = np.concatenate([self.model.table_rows(*span) for span in spans])
        work = partial(as_clipboard_text, table, rows, list(map(heading, table.columns)))
        self._copying.start(work, QGuiApplication.clipboard().setText)

    def export(self, path: Path) -> None:
        table, order = self.model.table, self.model.order

        def work() -> OSError | None:
            try:
                export_table(table, order, path)
            except OSError as error:
                return error
            return None

        def finish(error: OSError | None) -> None:
            self.export_button.setEnabled(True)
            self._show_count()
            if error:
                warn_unwritable(self, path, error)

        self.export_button.setEnabled(False)
        self.status.setText(tr("table.exporting"))
        self._exporting.start(work, finish)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.model.shown_rows:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(tr("detail.copy"), lambda: self.copy())
            menu.addAction(tr("detail.copy_all"), lambda: self.copy(everything=True))
            menu.addAction(tr("table.export"), self.export_button.click)
            menu.popup(event.globalPos())

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._stretch_name()

    def _set_up_grid(self) -> None:
        grid, header, rows = self.grid, self.grid.horizontalHeader(), self.grid.verticalHeader()
        grid.setModel(self.model)
        grid.setShowGrid(False)
        grid.setWordWrap(False)
        grid.setAlternatingRowColors(True)
        grid.setTabKeyNavigation(False)
        grid.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        grid.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(_ROW_HEIGHT)
        # Asking whether a column is selected would visit each of its rows.
        header.setHighlightSections(False)
        header.setSelectionModel(QItemSelectionModel(self.model, header))
        header.setSortIndicatorShown(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._sort)
        grid.selectionModel().currentRowChanged.connect(self._choose)
        grid.clicked.connect(self._choose)
        grid.copy_wanted.connect(self.copy)

    def _sort(self, index: int) -> None:
        if self.model.table is not self._table:  # it is being replaced
            return
        is_number = self._table.columns[index].unit != Unit.TEXT
        self._descending = not self._descending if index == self._sort_by else is_number
        self._sort_by = index
        order = Qt.SortOrder.DescendingOrder if self._descending else Qt.SortOrder.AscendingOrder
        self.grid.horizontalHeader().setSortIndicator(index, order)
        width = self._heading_width(index) + _CELL_PADDING
        self.grid.setColumnWidth(index, max(width, self.grid.columnWidth(index)))
        self._stretch_name()
        self._arrange()

    def _arrange(self) -> None:
        table, text = self._table, self.filter_field.text()
        if self._sort_by is not None and self._sort_by >= len(table.columns) > 0:
            self._sort_by = None
        if table.columns:
            self.status.setText(tr("table.working") if table.row_count > _QUICK_ROWS else "")
            sort_by = None if self._sort_by is None else table.columns[self._sort_by].id
            how = Arrangement(sort_by, self._descending, text)
            self._arranging.start(
                lambda: arrange(table, how).order, partial(self._show_rows, table)
            )

    def _show_rows(self, table: Table, order: Array | None) -> None:
        is_new, has_table = table is not self.model.table, bool(table.columns)
        self.model.show(table, order)
        self._show_count()
        for widget in (self._bar, self.grid):
            widget.setVisible(has_table)
        self.hint.setVisible(not has_table)
        self.totals.setVisible(bool(table.totals) and not self.filter_field.text())
        self.totals.update()
        if is_new:
            self._fit_columns()

    def _show_count(self) -> None:
        shown, total = self.model.shown_rows, self.model.table.row_count
        text = tr("table.filtered", shown=f"{shown:,}", total=f"{total:,}")
        self.status.setText(text if shown < total else "")

    def _fit_columns(self) -> None:
        table, width_of = self.model.table, self.fontMetrics().horizontalAdvance
        last = self.model.shown_rows - 1
        rows = np.concatenate(
            [self.model.table_rows(0, 20), self.model.table_rows(max(last, 0), last + 1)]
        )
        for index, column in enumerate(table.columns):
            cells = [*column.cells(rows), table.totals.get(column.id)]
            widest = max(width_of(column.shown(cell)[:60]) for cell in cells)
            width = max(min(widest, _WIDEST_TEXT), self._heading_width(index))
            self.grid.setColumnWidth(index, width + _CELL_PADDING)
            self._last_width = width + _CELL_PADDING
        self._stretch_name()

    def _heading_width(self, index: int) -> int:
        width = self.fontMetrics().horizontalAdvance(heading(self.model.table.columns[index]))
        return width + _SORT_ARROW * (index == self._sort_by)

    def _stretch_name(self) -> None:
        ids = [column.id for column in self.model.table.columns]
        if ids:
            index = ids.index("name") if "name" in ids else len(ids) - 1
            others = self.grid.horizontalHeader().length() - self.grid.columnWidth(index)
            room = self.width() - self.grid.verticalScrollBar().sizeHint().width() - others
            least = _NARROWEST_NAME if "name" in ids else self._last_width
            self.grid.setColumnWidth(index, max(room, least))

    def _choose(self, index: QModelIndex) -> None:
        # Until a new table has been sorted, the rows on screen are still the old one's.
        if index.isValid() and self.model.table is self._table:
            self.row_chosen.emit(int(self.model.table_rows(index.row(), index.row() + 1)[0]))

    def _ask_export(self) -> None:
        ask_where_to_save(self, self._name, ("csv", "json"), self.export)

    def _refresh(self) -> None:
        self.filter_field.setPlaceholderText(tr("table.filter"))
        self.export_button.setIcon(icon("export"))
        self.export_button.setToolTip(tr("table.export"))
        self._fit_columns()
