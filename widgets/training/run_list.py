"""The runs of a log root, and the ways into them. No log is read for it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolButton, QWidget

from lanescope.core.tables.table import Table
from lanescope.core.training.analysis import RunRequest, run_tables
from lanescope.core.training.run import Run
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.training.panel import RootPanel

_ROOT_PAGES = ("comparison", "model_lineage", "data_lineage")


class _Listed(NamedTuple):
    # One for each row.
    runs: Sequence[Run]
    table: Table


class RunListPanel(RootPanel[_Listed]):
    no_data = "runs.none"

    def prepare(self, runs: Sequence[Run]) -> _Listed | None:
        if not runs:
            return None
        return _Listed(runs, run_tables()["runs"].compute(RunRequest(runs, translate=tr)))

    def build(self) -> QWidget:
        self._runs: Sequence[Run] = ()
        self.chosen: Run | None = None
        self.view = TableView("runs")
        self.buttons = {page: QToolButton() for page in ("dashboard", "step_profile", *_ROOT_PAGES)}
        bar = Bar()
        for page, button in self.buttons.items():
            if page == _ROOT_PAGES[0]:
                bar.row.addStretch()
            bar.row.addWidget(button)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.clicked.connect(partial(self._open, page))
        grid = self.view.grid
        grid.doubleClicked.connect(lambda: self._open("dashboard"))
        for key in ("Return", "Enter"):
            shortcut = QShortcut(QKeySequence(key), grid, partial(self._open, "dashboard"))
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.view.row_chosen.connect(self._choose)
        self.view.model.modelReset.connect(self._restore)
        return fill_column(QWidget(), bar, self.view, stretched=(self.view,))

    def present(self, prepared: _Listed) -> None:
        self._runs, self._table = prepared
        paths = ", ".join(map(str, self.state.root.paths)) if self.state.root else ""
        self.view.show_table(
            self._table, tr("runs.caption", path=paths, count=f"{len(self._runs):,}")
        )
        self._describe()

    def _restore(self) -> None:
        """A new table or order keeps the chosen run. If that is gone, the first row is chosen."""
        model = self.view.model
        shown = (
            [self._runs[row] for row in model.table_rows(0, model.shown_rows)]
            if model.table is self._table
            else []
        )
        if self.chosen not in shown:
            self.chosen = next(iter(shown), None)
        if self.chosen:
            self.view.grid.setAutoScroll(False)
            self.view.grid.selectRow(shown.index(self.chosen))
            self.view.grid.setAutoScroll(True)
        self._describe()

    def _choose(self, row: int) -> None:
        self.chosen = self._runs[row]
        self._describe()

    def _open(self, page: str) -> None:
        if page in _ROOT_PAGES or self.chosen:
            self.state.page_wanted.emit(None if page in _ROOT_PAGES else self.chosen, page)

    def _describe(self) -> None:
        dashboard, profiler = self.buttons["dashboard"], self.buttons["step_profile"]
        for page, button in self.buttons.items():
            button.setText(tr(f"dock.{page}"))
        has_profile = bool(self.chosen and self.chosen.source.profilers)
        dashboard.setIcon(icon("run"))
        profiler.setIcon(icon("flame"))
        dashboard.setEnabled(self.chosen is not None)
        dashboard.setToolTip(tr("runs.dashboard_tip"))
        profiler.setEnabled(has_profile)
        profiler.setToolTip(tr("runs.profiler_tip" if has_profile else "runs.no_profiler"))
