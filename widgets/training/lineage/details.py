"""Keys and their values, in a dialog."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from lanescope.core.tables.column import Column
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.widgets.dialogs import opened
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.tables.grid import ROW_HEIGHT
from lanescope.widgets.tables.view import TableView

_WIDTH, _AROUND_ROWS, _FEWEST_ROWS, _MOST_ROWS = 640, 120, 4, 22


class DetailsDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, pairs: Sequence[tuple[str, str]]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("lineage.details"))
        self.table = TableView("parameters", can_filter=False)
        # The last column takes the spare room, for long values.
        self.table.grid.stretches_last = True
        columns = tuple(
            Column.text(name, Coded.of([pair[n] for pair in pairs]), heading=tr(f"lineage.{name}"))
            for n, name in enumerate(("key", "value"))
        )
        self.table.show_table(Table(columns, len(pairs)), title, empty=tr("lineage.no_parameters"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.setContentsMargins(8, 8, 8, 8)
        buttons.rejected.connect(self.reject)
        fill_column(self, self.table, buttons, stretched=(self.table,))
        rows = min(max(len(pairs), _FEWEST_ROWS), _MOST_ROWS)
        self.resize(_WIDTH, _AROUND_ROWS + rows * ROW_HEIGHT)
        opened(self)
