"""A query's rows, or what went wrong."""

import textwrap

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QStackedWidget

from lanescope.core.tables.table import Table
from lanescope.core.units import short_time
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.sql.editor import CodeView
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.theme import theme

_MARGIN_CHARACTERS = 4


class Results(QStackedWidget):
    # A Link, or None.
    link_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.view, self.error = TableView("query"), CodeView()
        self.error.setReadOnly(True)
        self.error.setLineWrapMode(CodeView.LineWrapMode.NoWrap)
        self.addWidget(self.view)
        self.addWidget(self.error)
        self._table, self._hint_key = EMPTY, "sql.empty"
        self._shown_count = self._elapsed_ns = 0
        self.view.row_chosen.connect(self._choose)
        follow_appearance(self._refresh)

    def show_hint(self, key: str) -> None:
        self._table, self._hint_key = EMPTY, key
        self.view.show_hint(tr(key))
        self.setCurrentWidget(self.view)

    def clear_message(self) -> None:
        """Rows stay until there are new ones."""
        if self._table is EMPTY:
            self.show_hint("table.working")

    def show_error(self, text: str) -> None:
        self.show_hint("sql.empty")
        # The quoted line stays whole, so that the pointer below it is in the right place.
        message, mark, quote = text.partition("\n\nLINE ")
        width = self.width() // self.error.fontMetrics().averageCharWidth() - _MARGIN_CHARACTERS
        lines = (textwrap.fill(line, max(width, 1)) for line in message.splitlines())
        self.error.setPlainText("\n".join(lines) + mark + quote)
        self.setCurrentWidget(self.error)

    def show_table(self, table: Table, elapsed_ns: int) -> None:
        self._table, self._elapsed_ns = table, elapsed_ns
        # Under a new name, the last result's sort and filters do not override this one's own.
        self._shown_count += 1
        self.view.show_table(table, self._caption, f"query_{self._shown_count}")
        self.setCurrentWidget(self.view)

    @property
    def _caption(self) -> str:
        time = short_time(round(self._elapsed_ns, -6))
        return tr("sql.outcome", count=f"{self._table.row_count:,}", time=time)

    def _choose(self, row: int) -> None:
        if self._table.link:
            self.link_chosen.emit(self._table.link(row))

    def _refresh(self) -> None:
        colours = QPalette()
        colours.setColor(QPalette.ColorRole.Text, theme().colour("error"))
        self.error.setPalette(colours)
        if self._table is EMPTY:
            self.view.show_hint(tr(self._hint_key))
        else:
            self.view.caption.setText(self._caption)
