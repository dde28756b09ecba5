"""Memory Workload: a block's diagram above its advice and its tables."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QScrollArea, QSplitter, QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.diagram.figures import BANDWIDTH, REQUESTS, Figures
from lanescope.core.operator.memory_workload import (
    block_advice,
    block_figures,
    block_tables,
    memory_blocks,
)
from lanescope.core.operator.model import Block
from lanescope.core.operator.operator import Operator
from lanescope.core.tables.table import Table
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.memory.export import save_diagram
from lanescope.widgets.operator.memory.tables import TableBrowser
from lanescope.widgets.operator.memory.view import DiagramView
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.operator.parts import AdviceStrip, BlockBox, shown_block
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.plain import paragraphs, plain_label
from lanescope.widgets.preferences import Preferences

_FIGURES = BANDWIDTH, REQUESTS
_PICTURE_WIDTH, _PICTURE_SCALE = 1200, 2.0
# The diagram's, of the height, until the user moves the divider.
_LEAST_SHARE, _MOST_SHARE = 0.38, 0.72
_TABLE_HEIGHT = 170


class _Prepared(NamedTuple):
    request: OperatorRequest
    blocks: list[Block]
    block: Block
    figures: Figures | None
    advice: list[str]
    tables: list[tuple[str, Table]]


class MemoryWorkloadPanel(OperatorPanel[_Prepared]):
    def __init__(self, state: OperatorState, preferences: Preferences) -> None:
        self._shown_as, self._is_divided_by_user = BANDWIDTH, False
        self._prepared_block: _Prepared | None = None
        super().__init__(state, preferences)
        state.block_changed.connect(self.refresh)

    @staticmethod
    def applies(operator: Operator) -> bool:
        return operator.has("memory") or operator.has("memory_tables")

    def prepare(self, request: OperatorRequest) -> _Prepared:
        blocks = memory_blocks(request)
        block = shown_block(self.state, blocks)
        figures = block_figures(request, block, self._shown_as)
        advice, tables = block_advice(request, block), block_tables(request, block)
        return _Prepared(request, blocks, block, figures, advice, tables)

    def build(self) -> QWidget:
        self.block_box, self.show_as_box = BlockBox(self.state), QComboBox()
        self.show_as_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.show_as_box.activated.connect(self._show_as)
        self._show_as_label = plain_label("quiet")
        self._show_as_label.setIndent(8)
        self.picture_button = PictureButton("memory-workload", self.export)
        bar = self._bar = Bar(QWidget(), self.picture_button)
        for place, widget in enumerate((self.block_box, self._show_as_label, self.show_as_box)):
            bar.row.insertWidget(place, widget)
        self.diagram, self._scroll = DiagramView(), QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setWidget(self.diagram)
        self.advice, self.tables = AdviceStrip(), TableBrowser()
        self._splitter = QSplitter(Qt.Orientation.Vertical)
        self._splitter.addWidget(self._scroll)
        below = fill_column(QWidget(), self.advice, self.tables, stretched=(self.tables,))
        self._splitter.addWidget(below)
        self._splitter.splitterMoved.connect(self._keep_division)
        return fill_column(QWidget(), bar, self._splitter, stretched=(self._splitter,))

    def present(self, prepared: _Prepared) -> None:
        self._prepared_block = prepared
        if prepared.figures:  # first, since what follows may resize a floating dock
            self.diagram.show_figures(prepared.figures)
        self.block_box.offer(prepared.blocks)
        self._show_as_label.setText(tr("memory_workload.show_as"))
        self.show_as_box.clear()
        self.show_as_box.addItems([tr(f"memory_workload.figure.{each}") for each in _FIGURES])
        self.show_as_box.setCurrentIndex(_FIGURES.index(self._shown_as))
        for widget in (self._show_as_label, self.show_as_box):
            widget.setToolTip(paragraphs(tr("memory_workload.formula.bandwidth")))
        for part in (self._show_as_label, self.show_as_box, self.picture_button, self._scroll):
            part.setVisible(bool(prepared.figures))
        self.advice.show_advice(prepared.advice)
        self.tables.offer(prepared.tables)
        self._divide()

    def export(self, path: Path) -> None:
        """Raises OSError."""
        if (shown := self._prepared_block) and shown.figures:
            save_diagram(
                shown.request, shown.block, shown.figures, path, _PICTURE_WIDTH, _PICTURE_SCALE
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._divide()

    def _show_as(self, index: int) -> None:
        self._shown_as = _FIGURES[index]
        self.refresh()

    def _keep_division(self) -> None:
        self._is_divided_by_user = True

    def _divide(self) -> None:
        if self._prepared_block and self._prepared_block.figures and not self._is_divided_by_user:
            height = self.height() - self._bar.height()
            advice = self.advice.heightForWidth(self.width()) if self.advice.text() else 0
            wanted = max(self.diagram.height_for(self.width()), round(height * _LEAST_SHARE))
            # The diagram shrinks for a few rows of a table, but scrolls only for less.
            unscrolled = min(self.diagram.minimumHeight(), round(height * _MOST_SHARE))
            upper = max(min(wanted, height - advice - _TABLE_HEIGHT), unscrolled)
            self._splitter.setSizes([upper + 1, max(height - upper - 2, 1)])
