"""The one table view: sort, filter, fold, copy, export, and a row that leads somewhere."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import Arrangement, Listing
from lanescope.core.tables.column import NOTES, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import ask_where_to_save
from lanescope.widgets.icons import icon
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.multi_select import MultiSelect, Popup
from lanescope.widgets.plain import ElidedLabel, plain_label, shortened
from lanescope.widgets.tables.grid import ROW_HEIGHT, Grid
from lanescope.widgets.tables.model import EMPTY, TableModel, heading
from lanescope.widgets.tables.output import Output
from lanescope.widgets.tables.totals import TotalsRow

# With more, sorting takes long enough to say so.
_QUICK_ROWS = 200_000
_LONGEST_NOTES = 500


@dataclass
class _Choices:
    """What the user has chosen for the tables of one name."""

    how: Arrangement = field(default_factory=Arrangement)
    shows_filters: bool = False
    # By column id, where it differs from the column's own choice.
    is_hidden: dict[str, bool] = field(default_factory=dict)


class TableView(QWidget):
    # The row's number in the table, whatever the order on screen.
    row_chosen = Signal(int)
    # Other rows or columns are in sight.
    arranged = Signal()

    def __init__(self, name: str, can_filter: bool = True) -> None:
        """`name` is offered for exported files."""
        super().__init__()
        self._name, self._table, self.listing = name, EMPTY, Listing(EMPTY)
        self._by_name: defaultdict[str, _Choices] = defaultdict(_Choices)
        self._empty_text, self._is_restoring = "", False
        self._among: Array | None = None
        # While a newer version of the table is on its way, the row that stays current.
        self._carried: tuple[int | None] | None = None
        self._arranging, self.model = Job(self), TableModel(self)
        self.grid = Grid(self.model)
        self._output = Output(self.model, self.grid)
        self.totals = TotalsRow(self.model, self.grid.header, ROW_HEIGHT)
        self.caption, self.status = ElidedLabel("quiet"), plain_label("quiet")
        self.hint, self.notice = plain_label("hint"), plain_label("notice")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setWordWrap(True)
        self.notice.setWordWrap(True)
        # The current row's notes in full, since a cell has room for a few words.
        self.notes = plain_label("notes")
        self.notes.setWordWrap(True)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.filter_field = QLineEdit(clearButtonEnabled=True)
        self.filter_field.setMaximumWidth(180)
        self.filters_button, self.columns_button = QToolButton(), QToolButton()
        self.filters_button.setCheckable(True)
        self.export_button = QToolButton()

        narrowing = self.filter_field, self.filters_button, self.columns_button
        self._bar = Bar(self.caption, self.status, *narrowing, self.export_button)
        self.controls = self._bar.row
        for widget in narrowing:
            widget.setVisible(can_filter)
        parts = self._bar, self.notice, self.grid, self.totals, self.notes, self.hint
        fill_column(self, *parts, stretched=(self.grid, self.hint))
        self._connect()
        self.show_hint("")
        follow_appearance(self._refresh)

    def _connect(self) -> None:
        grid = self.grid
        self.filter_field.textChanged.connect(lambda text: self._change(text=text))
        self.filters_button.clicked.connect(self._show_filters)
        self.columns_button.clicked.connect(self._choose_columns)
        self.export_button.clicked.connect(self._ask_export)
        self._output.progressed.connect(self._show_status)
        grid.header.filters_changed.connect(lambda: self._change(filters=grid.header.filters))
        grid.header.sectionClicked.connect(self._sort)
        grid.horizontalScrollBar().valueChanged.connect(self.totals.update_row)
        grid.selectionModel().currentRowChanged.connect(self._choose)
        grid.clicked.connect(self._choose)
        grid.copy_wanted.connect(self.copy)
        grid.fold_wanted.connect(self.fold)

    @property
    def _choices(self) -> _Choices:
        return self._by_name[self._name]

    def show_hint(self, text: str) -> None:
        """In place of a table."""
        self._arranging.cancel()
        self._table, self._empty_text = EMPTY, text
        self._show_listing(Listing(EMPTY))

    def show_table(self, table: Table, caption: str, name: str = "", empty: str = "") -> None:
        """Tables of one name share sort, filters and columns. `empty` stands in for no rows."""
        self._table, self._name, self._empty_text = table, name or self._name, empty
        self._among = self._carried = None
        self.caption.setText(caption)
        if self.filter_field.text() != self._choices.how.text:
            self.filter_field.setText(self._choices.how.text)
        self._change()

    def update_table(self, table: Table, current: int | None, among: Array | None = None) -> None:
        """A newer version, which keeps the scroll. Only the rows flagged in `among` show."""
        self._table, self._among, self._carried = table, among, (current,)
        self._change()

    @property
    def shown_columns(self) -> list[Column]:
        columns = self.model.table.columns
        return [each for n, each in enumerate(columns) if not self.grid.isColumnHidden(n)]

    def column_groups(self) -> Mapping[str, Sequence[Column]]:
        """The columns that can be hidden, under their titles."""
        return {tr("table.columns_title"): self.model.table.columns[1:]}

    def fill_menu(self, menu: QMenu) -> None:
        """The start of the context menu."""
        if self.model.table.tree:
            menu.addAction(tr("action.expand_all"), lambda: self.fold(None, True))
            menu.addAction(tr("action.collapse_all"), lambda: self.fold(None, False))

    def fold(self, row: int | None, opens: bool) -> None:
        """Without a row, all of them."""
        if not self._arranging.is_busy:
            listing, current = self.listing, self._current_row()
            self._arranging.start(lambda: listing.folded(row, opens, current), self._show_in_place)

    def select_row(self, row: int) -> None:
        if (place := self.listing.place_of(row)) is not None:
            self.grid.selectRow(place)
        else:  # a filter hides it
            self.row_chosen.emit(row)

    def forget_filters(self) -> None:
        for choices in self._by_name.values():
            choices.how = replace(choices.how, text="", filters={})

    def clear_filters(self) -> None:
        self.filter_field.clear()
        self._change(filters={})

    def copy(self, everything: bool = False) -> None:
        self._output.copy(everything)

    def export(self, path: Path) -> None:
        """The rows that pass the filters, folded or not, with every column."""
        self._output.export(path, self.listing.order)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.model.shown_rows:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.fill_menu(menu)
            if not menu.isEmpty():
                menu.addSeparator()
            menu.addAction(tr("detail.copy"), lambda: self.copy())
            menu.addAction(tr("detail.copy_all"), lambda: self.copy(everything=True))
            menu.addAction(self.export_button.toolTip(), self.export_button.click)
            menu.addAction(tr("table.columns"), self._choose_columns)
            menu.popup(event.globalPos())

    def _current_row(self) -> int | None:
        if self._carried:
            return self._carried[0]
        place = self.grid.currentIndex().row()
        is_same = self.model.table is self._table and place >= 0
        return self.model.table_row(place) if is_same else None

    def _change(self, **changes: object) -> None:
        how = self._choices.how = replace(self._choices.how, **changes)  # type: ignore[arg-type]
        table, before, current = self._table, self.listing, self._current_row()
        if table.columns:
            self.status.setText(tr("table.working") if table.row_count > _QUICK_ROWS else "")
            how = replace(how, among=self._among)
            show = self._show_in_place if self._carried else self._show_listing
            self._arranging.start(lambda: Listing.of(table, how, before, current), show)

    def _sort(self, index: int) -> None:
        if self.model.table is self._table:  # else it is being replaced
            column, how = self._table.columns[index], self._choices.how
            descending = (
                not how.descending if column.id == how.sort_by else column.unit != Unit.TEXT
            )
            self._change(sort_by=column.id, descending=descending)
            self._show_sort()
            width = max(self.grid.heading_width(index), self.grid.columnWidth(index))
            self.grid.setColumnWidth(index, width)
            self.grid.stretch()

    def _show_sort(self) -> None:
        how, ids = self._choices.how, [column.id for column in self.model.table.columns]
        order = Qt.SortOrder.DescendingOrder if how.descending else Qt.SortOrder.AscendingOrder
        self.grid.header.setSortIndicator(
            ids.index(how.sort_by) if how.sort_by in ids else -1, order
        )

    def _show_filters(self, shows: bool) -> None:
        self._choices.shows_filters = shows
        if not shows and self._choices.how.filters:
            self._change(filters={})
        self._show_columns()

    def _choose_columns(self) -> None:
        def take(columns: Sequence[Column], shown: set[str]) -> None:
            is_hidden, filters = self._choices.is_hidden, self._choices.how.filters
            is_hidden.update({each.id: each.id not in shown for each in columns})
            kept = {key: text for key, text in filters.items() if not is_hidden.get(key)}
            if kept != filters:  # a filter out of sight would hide rows for no visible reason
                self._change(filters=kept)
            self._show_columns()

        shown = {each.id for each in self.shown_columns}
        lists = [
            MultiSelect(title, {c.id: heading(c) for c in columns}, shown, partial(take, columns))
            for title, columns in self.column_groups().items()
        ]
        anchor = self.columns_button if self.columns_button.isVisible() else self.export_button
        Popup(anchor, *lists)

    def _show_columns(self, fits: bool = True) -> None:
        choices, columns = self._choices, self.model.table.columns
        for index, column in enumerate(columns):
            self.grid.setColumnHidden(index, choices.is_hidden.get(column.id, column.is_hidden))
        self._show_sort()
        self.filters_button.setChecked(choices.shows_filters)
        self.grid.header.show_fields(columns if choices.shows_filters else (), choices.how.filters)
        if fits:
            self.grid.fit_columns()
        self.arranged.emit()

    def _show_in_place(self, listing: Listing) -> None:
        bars = self.grid.verticalScrollBar(), self.grid.horizontalScrollBar()
        scrolls = [bar.value() for bar in bars]
        self._show_listing(listing)
        self.grid.updateGeometries()
        for bar, scroll in zip(bars, scrolls, strict=True):
            bar.setValue(scroll)

    def _show_listing(self, listing: Listing) -> None:
        table, grid, self.listing = listing.table, self.grid, listing
        is_new, across = table is not self.model.table, grid.horizontalScrollBar().value()
        self._carried = None
        self.model.show(table, listing.shown, listing.is_open)
        has_grid = bool(table.columns) and bool(table.row_count or not self._empty_text)
        self._bar.setVisible(bool(table.columns))
        grid.setVisible(has_grid)
        self.hint.setText(tr("table.no_match") if has_grid else self._empty_text)
        self.hint.setVisible(not has_grid or listing.kept_rows == 0 < table.row_count)
        self.notice.setText("\n".join(table.notices))
        self.notice.setVisible(bool(table.notices))
        self.totals.setVisible(bool(table.totals) and listing.kept_rows == table.row_count)
        self.totals.update()
        self._show_status()
        grid.choose_cells()
        self._show_columns(fits=is_new)
        if listing.current is not None:
            self._is_restoring = True
            grid.setAutoScroll(False)
            grid.selectRow(listing.current)
            grid.setAutoScroll(True)
            self._is_restoring = False
        grid.horizontalScrollBar().setValue(0 if is_new else across)
        self._show_notes(listing.current or 0)

    def _show_notes(self, place: int) -> None:
        rows = self.model.table_rows(place, place + 1)
        columns = [each for each in self.model.table.columns if each.id == NOTES and len(rows)]
        notes = "".join(each.shown(each.cells(rows)[0]) for each in columns)
        self.notes.setText(shortened(" ".join(notes.split()), _LONGEST_NOTES))
        self.notes.setVisible(bool(columns))

    def _show_status(self) -> None:
        kept, total, exported = (
            self.listing.kept_rows,
            self.model.table.row_count,
            self._output.exported,
        )
        text = tr("table.filtered", shown=f"{kept:,}", total=f"{total:,}") * (kept < total)
        if exported is not None:
            text = tr("table.exporting", done=f"{exported:.0%}")
        self.status.setText(text)
        self.export_button.setIcon(icon("export" if exported is None else "close"))
        self.export_button.setToolTip(
            tr("table.export" if exported is None else "table.stop_export")
        )

    def _choose(self, index: QModelIndex) -> None:
        # Until a new table has been sorted, the rows on screen are still the old one's.
        if index.isValid() and self.model.table is self._table and not self._is_restoring:
            self._show_notes(index.row())
            self.row_chosen.emit(self.model.table_row(index.row()))

    def _ask_export(self) -> None:
        if self._output.exported is None:
            ask_where_to_save(self, self._name, ("csv", "json"), self.export)
        else:
            self._output.cancel_export()

    def _refresh(self) -> None:
        self.filter_field.setPlaceholderText(tr("table.filter"))
        for button, picture, tip in (
            (self.filters_button, "filter", tr("table.column_filters")),
            (self.columns_button, "columns", tr("table.columns")),
        ):
            button.setIcon(icon(picture))
            button.setToolTip(tip)
        self._show_status()
        self._show_columns()
