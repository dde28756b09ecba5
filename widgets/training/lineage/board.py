"""The chart above the table. Each filters the other, and both show the same chosen run."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QToolButton, QWidget

from lanescope.core.native.compiler import Array
from lanescope.core.tables.table import Table
from lanescope.core.training.lineage.axis import Axis
from lanescope.core.training.lineage.marks import HIDDEN
from lanescope.core.training.run import Run
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.picture_saving import save_in_background
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.tables.model import EMPTY
from lanescope.widgets.training.lineage.chart import ParallelChart
from lanescope.widgets.training.lineage.scene import save_scene
from lanescope.widgets.training.lineage.table import LineageTable
from lanescope.widgets.training.state import TrainingState


class Content(NamedTuple):
    runs: Sequence[Run]
    table: Table
    # Those that the user has not hidden. The axes, by column id, are scaled to them.
    rows: Array
    axes: dict[str, Axis]


class LineageBoard(QSplitter):
    def __init__(self, name: str, state: TrainingState) -> None:
        """`name` is the id of its table."""
        super().__init__(Qt.Orientation.Vertical)
        self._name, self._state = name, state
        self._content = Content((), EMPTY, np.zeros(0), {})
        self._chosen: Run | None = None
        self.chart, self.table = ParallelChart(), LineageTable(name, state)
        self.advice, self.picture_button = ElidedLabel("quiet"), PictureButton(name, self.export)
        self.show_all_button, self.unhide_button = QToolButton(), QToolButton()
        self.table.controls.insertWidget(1, self.unhide_button)
        bar = Bar(self.advice, self.show_all_button, self.picture_button)
        self.addWidget(fill_column(QWidget(), bar, self.chart, stretched=(self.chart,)))
        self.addWidget(self.table)
        self.setSizes([1200, 800])
        self.chart.brushed.connect(self._filter)
        self.chart.row_chosen.connect(self.table.select_row)
        self.chart.row_opened.connect(self.table.open_run)
        self.table.row_chosen.connect(self._choose)
        self.table.arranged.connect(self._follow_table)
        self.show_all_button.clicked.connect(self.show_all)
        self.unhide_button.clicked.connect(self._unhide)

    def show_content(self, content: Content) -> None:
        """Brushes, filters, the sort and the chosen run stay."""
        self._content, hidden = content, len(content.runs) - len(content.rows)
        self.advice.setText(tr("lineage.advice"))
        self.show_all_button.setText(tr("lineage.show_all"))
        self.unhide_button.setText(tr("lineage.unhide", count=f"{hidden:,}"))
        self.unhide_button.setVisible(bool(hidden))
        self.table.caption.setText(tr("lineage.caption", count=f"{len(content.runs):,}"))
        self._drop_brushes({key for key, axis in content.axes.items() if not axis.column.is_mixed})
        self._filter()

    def show_all(self) -> None:
        self.chart.brushes.clear()
        self.table.clear_filters()
        self._filter()

    def export(self, path: Path) -> None:
        title = tr(f"analysis.{self._name}.title")
        save = partial(save_scene, self.chart.scene, self.font(), title, path)
        save_in_background(self, path, save)

    def _drop_brushes(self, kept: set[str]) -> bool:
        dropped = self.chart.brushes.keys() - kept
        for column_id in dropped:
            del self.chart.brushes[column_id]
        return bool(dropped)

    def _filter(self) -> None:
        runs, table, rows, axes = self._content
        among = np.zeros(len(runs), np.bool_)
        among[rows] = True
        for column_id, brush in self.chart.brushes.items():
            among[rows] &= axes[column_id].passing(brush)
        self.table.update_table(table, self._chosen_row(), among)

    def _chosen_row(self) -> int | None:
        runs = self._content.runs
        return runs.index(self._chosen) if self._chosen and self._chosen in runs else None

    def _follow_table(self) -> None:
        (runs, table, rows, axes), model = self._content, self.table.model
        if model.table is not table:  # it is on its way
            return
        self.table.runs = runs
        shown = [column.id for column in self.table.shown_columns if column.id in axes]
        # A brush out of sight would hide rows for no visible reason.
        if self._drop_brushes(set(shown)):
            self._filter()
        kept = model.table_rows(0, model.shown_rows)
        self.chart.show_axes([axes[column_id] for column_id in shown], rows, kept)
        self.chart.choose(self._chosen_row() if self._chosen_row() in kept else None)
        self.show_all_button.setEnabled(bool(self.chart.brushes) or len(kept) < len(rows))

    def _choose(self, row: int) -> None:
        self._chosen = self._content.runs[row]
        self.chart.choose(row)

    def _unhide(self) -> None:
        for row in np.setdiff1d(np.arange(len(self._content.runs)), self._content.rows).tolist():
            self._state.notes.set(self._content.runs[row], HIDDEN, None)
