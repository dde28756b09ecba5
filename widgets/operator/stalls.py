"""Stall Reasons: why warps waited, as bars above a table."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.compute_workload import PipePair
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.presence import records_of
from lanescope.core.operator.model import PipeUse
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.tables.stalls import stall_reasons
from lanescope.core.tables.table import Table
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.compute.pipe_bars import PipeBars
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.operator.row_tip import row_tip
from lanescope.widgets.operator.scrolled_picture import PictureOverTable
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.tables.view import TableView


class _StallBars(PipeBars):
    def show_shares(self, table: Table) -> None:
        self._table, rows = table, np.arange(table.row_count)
        cells = {column.id: column.cells(rows) for column in table.columns}
        baseline = cells.get("baseline_percent")
        pairs = [
            PipePair("", f"{name}", *(PipeUse(None, "", "", each, None) for each in shares))  # type: ignore[arg-type]
            for name, *shares in zip(
                cells["stall_reason"], cells["percent"], baseline or [None] * len(rows), strict=True
            )
        ]
        self.show_pipes(pairs, tr("stalls.shares"), is_compared=baseline is not None)

    def tip_at(self, point: QPoint) -> str:
        rows = (row for row in range(len(self.pairs)) if self.place_of(row).contains(point))
        return next((row_tip(self._table, row) for row in rows), "")


class StallsPanel(OperatorPanel[Table]):
    @staticmethod
    def applies(operator: Operator) -> bool:
        return bool(records_of(operator, Kind.STALLS))

    def build(self) -> QWidget:
        self.bars, self.table = _StallBars(), TableView("stall-reasons")
        self.caption = ElidedLabel("quiet")
        self.picture_button = PictureButton("stall-reasons", self.bars.export)
        splitter = PictureOverTable(self.bars, self.table)
        bar = Bar(self.caption, self.picture_button)
        return fill_column(QWidget(), bar, splitter, stretched=(splitter,))

    def prepare(self, request: OperatorRequest) -> Table:
        return stall_reasons(request)

    def present(self, table: Table) -> None:
        tip, title, empty = (tr(f"analysis.stall-reasons.{k}") for k in ("tip", "title", "empty"))
        self.caption.setText(tip)
        self.bars.show_shares(table)
        for widget in (self.bars.frame, self.picture_button):
            widget.setVisible(bool(table.row_count))
        self.table.show_table(table, title, empty=empty)
