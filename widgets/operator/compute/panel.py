"""The Compute Workload tab."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabBar, QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.by_unit import unit_title
from lanescope.core.operator.compute_workload import (
    PipePair,
    advice_for,
    blocks_of,
    figure_tables,
    pipe_pairs,
)
from lanescope.core.operator.model import Block
from lanescope.core.operator.operator import Operator
from lanescope.core.tables.table import Table
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.compute.pipe_bars import PipeBars
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.operator.parts import AdviceStrip, BlockBox, shown_block
from lanescope.widgets.operator.scrolled_picture import PictureOverTable
from lanescope.widgets.plain import ElidedLabel, menu_text
from lanescope.widgets.tables.view import TableView

# Any wider, and the eye would lose the row on its way to the number.
_WIDEST_NAME = 340


class _Prepared(NamedTuple):
    blocks: list[Block]
    pipes: list[PipePair]
    figures: dict[str, Table]
    advice: list[str]
    is_compared: bool


class ComputePanel(OperatorPanel[_Prepared]):
    # Whose figures the user has chosen.
    _unit = ""

    @staticmethod
    def applies(operator: Operator) -> bool:
        return operator.has("compute")

    def build(self) -> QWidget:
        self.block_box, self.remark = BlockBox(self.state), ElidedLabel("quiet")
        self.bars, self.advice = PipeBars(), AdviceStrip()
        self.picture_button = PictureButton("compute-workload", self.bars.export)
        self.figures, self.units = TableView("compute-workload"), QTabBar()
        self.figures.grid.header.setMaximumSectionSize(_WIDEST_NAME)
        self.units.setDrawBase(False)
        self.units.setExpanding(False)
        self.units.currentChanged.connect(self._choose_unit)
        self.figures.controls.insertWidget(0, self.units)
        self.state.block_changed.connect(self.refresh)
        bar = Bar(self.remark, self.picture_button)
        bar.row.insertWidget(0, self.block_box)
        split = PictureOverTable(self.bars, self.figures)
        return fill_column(QWidget(), bar, self.advice, split, stretched=(split,))

    def prepare(self, request: OperatorRequest) -> _Prepared:
        blocks = blocks_of(request.operator, request.baseline)
        block = shown_block(self.state, blocks)
        advice = advice_for(request.operator, block)
        if request.baseline and block not in blocks_of(request.baseline):
            advice.insert(0, tr("compute.no_baseline"))
        return _Prepared(
            blocks,
            pipe_pairs(request, block),
            figure_tables(request, block),
            advice,
            request.baseline is not None,
        )

    def present(self, prepared: _Prepared) -> None:
        self.block_box.offer(prepared.blocks)
        self.block_box.setVisible(bool(prepared.blocks))
        self.advice.show_advice(prepared.advice)
        self._show_pipes(prepared)
        self._tables = prepared.figures
        with QSignalBlocker(self.units):
            while self.units.count():
                self.units.removeTab(0)
            for index, unit in enumerate(self._tables):
                self.units.addTab(menu_text(unit_title(unit)))
                if unit == self._unit:
                    self.units.setCurrentIndex(index)
        self._show_figures()

    def _show_pipes(self, prepared: _Prepared) -> None:
        title = tr("compute.pipes", block=self.block_box.currentText())
        self.bars.show_pipes(prepared.pipes, title, prepared.is_compared)
        self.remark.setText("" if prepared.pipes else tr("compute.no_pipes"))
        for widget in (self.bars.frame, self.picture_button):
            widget.setVisible(bool(prepared.pipes))

    def _choose_unit(self, index: int) -> None:
        self._unit = list(self._tables)[index]
        self._show_figures()

    def _show_figures(self) -> None:
        if self._tables:
            self.figures.show_table(list(self._tables.values())[self.units.currentIndex()], "")
        else:
            self.figures.show_hint(tr("compute.no_figures"))
