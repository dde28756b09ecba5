"""The Core Occupancy tab."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.core_grid import CoreGrid, core_grid
from lanescope.core.operator.levels import CYCLES, SIMT, Metric
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.tables.occupancy import (
    issue_rate_table,
    metrics_of,
    occupancy_table,
    units_of,
)
from lanescope.core.roofline.chips import core_count
from lanescope.core.tables.table import Table
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.occupancy.cards import CoreCards
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.operator.parts import AdviceStrip
from lanescope.widgets.operator.scrolled_picture import PictureOverTable
from lanescope.widgets.plain import ElidedLabel, paragraphs, plain_label
from lanescope.widgets.tables.view import TableView


class _Prepared(NamedTuple):
    metrics: list[Metric]
    grid: CoreGrid
    chip_cores: int | None
    figures: Table
    issue_rates: Table | None
    advice: tuple[str, ...]
    lacks_baseline: bool


class OccupancyPanel(OperatorPanel[_Prepared]):
    _metric = CYCLES

    @staticmethod
    def applies(operator: Operator) -> bool:
        return operator.has("occupancy")

    def build(self) -> QWidget:
        self.show_as, self._show_as_label = QComboBox(), plain_label()
        self.show_as.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.show_as.activated.connect(self._choose)
        self.count, self.cards, self.advice = ElidedLabel("quiet"), CoreCards(), AdviceStrip()
        self.figures = TableView("occupancy")
        self.issue_rates = TableView("instructions-per-cycle", can_filter=False)
        self.picture_button = PictureButton("occupancy", self.cards.export)
        bar = Bar(self.count, self.picture_button)
        bar.row.insertWidget(0, self._show_as_label)
        bar.row.insertWidget(1, self.show_as)
        tables = QSplitter()
        tables.addWidget(self.figures)
        tables.addWidget(self.issue_rates)
        split = PictureOverTable(self.cards, tables)
        return fill_column(QWidget(), bar, self.advice, split, stretched=(split,))

    def prepare(self, request: OperatorRequest) -> _Prepared:
        lacks_baseline = bool(request.baseline and not request.baseline.occupancy)
        if lacks_baseline:
            request = replace(request, baseline=None)
        operator, baseline, metrics = request.operator, request.baseline, metrics_of(request)
        metric = self._metric if self._metric in metrics else CYCLES
        cores = core_count(operator.info.soc if operator.info else None)
        return _Prepared(
            metrics,
            core_grid(
                metric, units_of(operator), units_of(baseline) if baseline else None, cores or 0
            ),
            cores,
            # More columns than these would not fit.
            occupancy_table(request, metric if baseline or metric == SIMT else None),
            issue_rate_table(request) if metric == SIMT else None,
            operator.occupancy.advice if operator.occupancy else (),
            lacks_baseline,
        )

    def present(self, prepared: _Prepared) -> None:
        self._metrics, grid = prepared.metrics, prepared.grid
        self._show_as_label.setText(tr("occupancy.show_as"))
        self.show_as.clear()
        self.show_as.addItems([tr(f"occupancy.metric.{each.name}") for each in self._metrics])
        self.show_as.setCurrentIndex(self._metrics.index(grid.metric))
        self.show_as.setToolTip(paragraphs(tr(f"occupancy.tip.{grid.metric.name}")))
        key = "occupancy.busy_of" if prepared.chip_cores else "occupancy.busy"
        self.count.setText(tr(key, busy=grid.busy_cores, cores=prepared.chip_cores))
        self.advice.show_advice(
            [tr("occupancy.no_baseline") * prepared.lacks_baseline, *prepared.advice]
        )
        self.cards.show_grid(grid)
        self.figures.show_table(prepared.figures, tr("occupancy.figures"))
        self.issue_rates.setVisible(bool(prepared.issue_rates))
        if prepared.issue_rates:
            self.issue_rates.show_table(prepared.issue_rates, tr("occupancy.issue_rate"))

    def _choose(self, index: int) -> None:
        self._metric = self._metrics[index]
        self.refresh()
