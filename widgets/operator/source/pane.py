"""One side of the Source panel: its rows, with search, the way to the hottest, and export."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QToolButton, QWidget

from lanescope.core.native.compiler import Array
from lanescope.core.operator.hot_spots.source_view import Sheet, rows_containing
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import ask_where_to_save
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.source.grid import CodeGrid
from lanescope.widgets.plain import ElidedLabel, plain_label
from lanescope.widgets.tables.model import TableModel
from lanescope.widgets.tables.output import Output

_NO_ROWS = np.zeros(0, np.int64)


class CodePane(QWidget):
    # A row of the sheet's table.
    row_chosen = Signal(int)

    def __init__(self, name: str, can_narrow: bool) -> None:
        """`name` is offered for exported files. It may narrow to the linked rows."""
        super().__init__()
        self._name, self._matches, self._is_quiet = name, _NO_ROWS, False
        # How far the button has stepped among the hottest rows.
        self._rank: int | None = None
        self.model, self._searching = TableModel(self), Job(self)
        self.grid = CodeGrid(self.model)
        self._output = Output(self.model, self.grid)
        self.caption, self.status = ElidedLabel("quiet"), plain_label("quiet")
        self.search_field = QLineEdit(clearButtonEnabled=True)
        self.search_field.setFixedWidth(100)
        self.hottest_button, self.export_button = QToolButton(), QToolButton()
        self.linked_button = QToolButton()
        self.linked_button.setCheckable(True)
        buttons = self.hottest_button, self.linked_button, self.export_button
        bar = Bar(self.caption, self.status, self.search_field, *buttons)
        self.linked_button.setVisible(can_narrow)
        fill_column(self, bar, self.grid, stretched=(self.grid,))
        self.grid.selectionModel().currentRowChanged.connect(self._tell)
        self.grid.clicked.connect(self._tell)
        self.grid.copy_wanted.connect(self._output.copy)
        self.search_field.textChanged.connect(lambda: self._search(goes=True))
        self.search_field.returnPressed.connect(self._go_to_next_match)
        self.hottest_button.clicked.connect(self._go_to_next_hottest)
        self.linked_button.clicked.connect(lambda: self.mark(self.linked))
        self.export_button.clicked.connect(self._ask_export)
        follow_appearance(self._refresh)

    @property
    def current(self) -> int | None:
        place = self.grid.currentIndex().row()
        return None if place < 0 else self.model.table_row(place)

    @property
    def linked(self) -> Array:
        return np.flatnonzero(self.grid.is_linked)

    def show_sheet(self, sheet: Sheet, keeps_place: bool) -> None:
        """It keeps its place for other figures of the same rows."""
        grid, count = self.grid, sheet.table.row_count
        current, top, linked = self.current, grid.verticalScrollBar().value(), self.linked
        grid.sheet, grid.is_linked, self._rank = sheet, np.zeros(count, np.bool_), None
        grid.is_linked[linked[linked < count] if keeps_place else _NO_ROWS] = True
        self._list_rows()
        grid.fit_columns()
        if keeps_place and current is not None and current < count:
            self.select(current)
        grid.updateGeometries()
        grid.verticalScrollBar().setValue(top * keeps_place)
        self.hottest_button.setEnabled(bool(len(sheet.hottest)))
        self._search(goes=False)

    def mark(self, rows: Array) -> None:
        """Scrolls to the hottest of them."""
        self.grid.is_linked[:] = False
        self.grid.is_linked[rows] = True
        if self.linked_button.isChecked() or self.model.order is not None:
            self._list_rows()
        self.grid.selectionModel().clear()
        self.grid.viewport().update()
        if len(rows):
            self._scroll_to(self._place_of(rows[self.grid.sheet.heat[rows].argmax()]))

    def unmark(self) -> None:
        self.grid.is_linked[:] = False
        self.grid.viewport().update()

    def select(self, row: int) -> None:
        """Without telling anyone."""
        place = self._place_of(row)
        self._scroll_to(place)
        self._is_quiet, across = True, self.grid.horizontalScrollBar().value()
        self.grid.setCurrentIndex(self.model.index(place, 0))
        self.grid.horizontalScrollBar().setValue(across)
        self._is_quiet = False

    def choose(self, row: int) -> None:
        self.select(row)
        self.row_chosen.emit(row)

    def export(self, path: Path) -> None:
        self._output.export(path, self.model.order)

    def _list_rows(self) -> None:
        is_narrow = self.linked_button.isChecked() and len(self.linked)
        self.model.show(self.grid.sheet.table, self.linked if is_narrow else None)

    def _place_of(self, row: int) -> int:
        """A row that is left out brings all rows back."""
        if self.model.order is not None and not self.grid.is_linked[row]:
            self.linked_button.setChecked(False)
            self._list_rows()
        return int(row if self.model.order is None else np.searchsorted(self.model.order, row))

    def _scroll_to(self, place: int) -> None:
        grid, across = self.grid, self.grid.horizontalScrollBar().value()
        grid.updateGeometries()
        top = grid.rowViewportPosition(place)
        if not 0 <= top <= grid.viewport().height() - grid.rowHeight(place):
            grid.scrollTo(self.model.index(place, 0), QAbstractItemView.ScrollHint.PositionAtCenter)
            grid.horizontalScrollBar().setValue(across)

    def _tell(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_quiet:
            self.row_chosen.emit(self.model.table_row(index.row()))

    def _go_to_next_hottest(self) -> None:
        """The hottest; straight after that, the next."""
        hottest = self.grid.sheet.hottest
        goes_on = self._rank is not None and hottest[self._rank] == self.current
        self._rank = ((self._rank or 0) + 1) % len(hottest) if goes_on else 0
        self.choose(int(hottest[self._rank]))

    def _search(self, goes: bool) -> None:
        sheet, text = self.grid.sheet, self.search_field.text()

        def take(rows: Array) -> None:
            self._matches = rows
            self.status.setText(f"{len(rows):,}" if len(rows) else tr("search.nothing"))
            if goes:
                self._go_to_match(int(np.searchsorted(rows, self.current or 0)))

        self._searching.cancel()
        self._matches = _NO_ROWS
        self.status.clear()
        if text:
            self._searching.start(lambda: rows_containing(sheet, text), take)

    def _go_to_next_match(self) -> None:
        current = -1 if self.current is None else self.current
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._go_to_match(int(np.searchsorted(self._matches, current)) - 1)
        else:
            self._go_to_match(int(np.searchsorted(self._matches, current, "right")))

    def _go_to_match(self, index: int) -> None:
        if count := len(self._matches):
            self.status.setText(f"{index % count + 1:,} / {count:,}")
            self.choose(int(self._matches[index % count]))

    def _ask_export(self) -> None:
        ask_where_to_save(self, self._name, ("csv", "json"), self.export)

    def _refresh(self) -> None:
        self.search_field.setPlaceholderText(tr("hot_spots.find"))
        self.search_field.setToolTip(tr("hot_spots.find_tip"))
        self.hottest_button.setText(tr("hot_spots.hottest"))
        self.hottest_button.setToolTip(tr("hot_spots.hottest_tip"))
        for button, picture, tip in (
            (self.linked_button, "filter", tr("hot_spots.only_linked")),
            (self.export_button, "export", tr("table.export")),
        ):
            button.setIcon(icon(picture))
            button.setToolTip(tip)
