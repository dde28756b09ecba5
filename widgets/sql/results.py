"""A query's rows, or what went wrong."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QStackedWidget, QTextEdit

from lanescope.core.tables.table import Table
from lanescope.core.units import short_time
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.sql.editor import code_font
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.theme import theme


class Results(QStackedWidget):
    # A Link, or None.
    link_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.view, self.error = TableView("query"), QTextEdit()
        self.error.setReadOnly(True)
        self.error.setFont(code_font())
        self.error.setFrameShape(QFrame.Shape.NoFrame)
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
        message, mark, quote = text.partition("\n\nLINE ")
        self.error.clear()
        cursor, unbroken = self.error.textCursor(), QTextBlockFormat()
        cursor.setBlockFormat(QTextBlockFormat())
        cursor.insertText(message)
        # The quoted line stays whole, so that the pointer below it is in the right place.
        unbroken.setNonBreakableLines(True)
        cursor.insertBlock(unbroken)
        cursor.insertText(mark[1:] + quote)
        self.error.moveCursor(QTextCursor.MoveOperation.Start)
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
