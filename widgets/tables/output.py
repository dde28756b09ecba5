"""Takes a view's rows to the clipboard or to a file, off the UI thread."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from lanescope.core.native.compiler import Array
from lanescope.core.tables.export import as_clipboard_text, export_table
from lanescope.widgets.dialogs import warn, warn_unwritable
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.tables.grid import Grid
from lanescope.widgets.tables.model import TableModel, heading

# As many as a spreadsheet holds.
MOST_COPIED_ROWS = 1_000_000


class Output(QObject):
    # Whether an export is running.
    exporting = Signal(bool)

    def __init__(self, model: TableModel, grid: Grid) -> None:
        super().__init__(grid)
        self._model, self._grid = model, grid
        self._copying, self._exporting = Job(self), Job(self)

    def copy(self, everything: bool = False) -> None:
        """The chosen rows, as they are shown."""
        model, grid = self._model, self._grid
        parts = grid.selectionModel().selection().toList()
        spans = sorted({(part.top(), part.bottom() + 1) for part in parts})
        spans = [(0, model.shown_rows)] if everything or not spans else spans
        if sum(end - first for first, end in spans) > MOST_COPIED_ROWS:
            warn(grid, tr("table.too_many_to_copy", most=f"{MOST_COPIED_ROWS:,}"))
            return
        shown = (each for n, each in enumerate(model.table.columns) if not grid.isColumnHidden(n))
        table = replace(model.table, columns=tuple(shown))
        rows = np.concatenate([model.table_rows(*span) for span in spans])
        work = partial(as_clipboard_text, table, rows, list(map(heading, table.columns)))
        self._copying.start(work, QGuiApplication.clipboard().setText)

    def export(self, path: Path, order: Array | None) -> None:
        table = self._model.table

        def work() -> OSError | None:
            try:
                export_table(table.flattened(), order, path)
            except OSError as error:
                return error
            return None

        def finish(error: OSError | None) -> None:
            self.exporting.emit(False)
            if error:
                warn_unwritable(self._grid, path, error)

        self.exporting.emit(True)
        self._exporting.start(work, finish)
