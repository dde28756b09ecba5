"""Takes a view's rows to the clipboard or to a file, off the UI thread."""

import threading
import weakref
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lanescope.core.errors import CancelledError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.export import as_clipboard_text, export_table
from lanescope.core.tables.table import Table
from lanescope.widgets.dialogs import warn, warn_unwritable
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.tables.grid import Grid
from lanescope.widgets.tables.model import TableModel, heading

# As many as a spreadsheet holds.
MOST_COPIED_ROWS = 1_000_000


class _Run:
    def __init__(self) -> None:
        self.fraction, self.is_cancelled, self.has_ended = 0.0, False, threading.Event()

    def advance(self, fraction: float) -> None:
        self.fraction = fraction
        if self.is_cancelled:
            raise CancelledError


_runs: weakref.WeakSet[_Run] = weakref.WeakSet()


def is_exporting() -> bool:
    return not all(run.has_ended.is_set() for run in _runs)


def stop_exports() -> None:
    """Waits until each has removed its unfinished file."""
    for run in list(_runs):
        run.is_cancelled = True
        run.has_ended.wait()


class Exporter(QObject):
    progressed = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner, self._exporting = owner, Job(self)
        self._run: _Run | None = None
        self._clock = QTimer(self, interval=200)
        self._clock.timeout.connect(self.progressed)

    @property
    def exported(self) -> float | None:
        """How far the export is, if one is running."""
        return self._run.fraction if self._run else None

    def export_table(self, table: Table, path: Path, order: Array | None) -> None:
        run = _Run()

        def work() -> OSError | None:
            try:
                export_table(table.flattened(), order, path, run.advance)
            except OSError as error:
                return error
            except CancelledError:
                pass
            finally:
                run.has_ended.set()
            return None

        def finish(error: OSError | None) -> None:
            self._run = None
            self._clock.stop()
            self.progressed.emit()
            if error:
                warn_unwritable(self._owner, path, error)

        self._run = run
        _runs.add(run)
        self._clock.start()
        self.progressed.emit()
        self._exporting.start(work, finish)

    def cancel_export(self) -> None:
        if self._run:
            self._run.is_cancelled = True


class Output(Exporter):
    def __init__(self, model: TableModel, grid: Grid) -> None:
        super().__init__(grid)
        self._model, self._grid, self._copying = model, grid, Job(self)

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
        self.export_table(self._model.table, path, order)
