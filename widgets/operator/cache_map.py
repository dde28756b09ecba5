"""L2 Cache Map: which cache lines are hit, and which are missed."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.cache_grid import (
    BASELINE,
    CELLS_IN_A_ROW,
    OWN,
    CacheGrid,
)
from lanescope.core.operator.hot_spots.presence import records_of
from lanescope.core.operator.hot_spots.source_file import NONE
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.tables.cache_lines import cache_lines
from lanescope.core.tables.column import DIFFERENCE
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.operator.cache_picture import CachePicture
from lanescope.widgets.operator.panel import OperatorPanel
from lanescope.widgets.operator.scrolled_picture import PictureOverTable
from lanescope.widgets.plain import ElidedLabel, paragraphs, plain_label, shortened
from lanescope.widgets.tables.model import heading
from lanescope.widgets.tables.view import TableView

_SIDES = {OWN: "compare.comparison", BASELINE: "compare.baseline", DIFFERENCE: "compare.difference"}
_LONGEST_ADDRESSES = 200


class CacheMapPanel(OperatorPanel[CacheGrid]):
    @staticmethod
    def applies(operator: Operator) -> bool:
        return bool(records_of(operator, Kind.CACHE_LINES))

    def build(self) -> QWidget:
        self.picture, self.table = CachePicture(), TableView("cache-lines")
        self.caption, self.sides, self.logarithmic = ElidedLabel("quiet"), QComboBox(), QCheckBox()
        self.sides.addItems([""] * len(_SIDES))
        self.sides.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.addresses = plain_label("notes")
        self.addresses.setWordWrap(True)
        self.addresses.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.sides.activated.connect(lambda: self._shade(self.picture.grid))
        self.logarithmic.clicked.connect(lambda: self._shade(self.picture.grid))
        self.picture.row_chosen.connect(self._choose_cell)
        self.table.row_chosen.connect(self._show_line)
        export = PictureButton("cache-map", self.picture.export)
        bar = Bar(self.caption, self.sides, self.logarithmic, export)
        splitter = PictureOverTable(self.picture, self.table)
        return fill_column(QWidget(), bar, splitter, self.addresses, stretched=(splitter,))

    def prepare(self, request: OperatorRequest) -> CacheGrid:
        return CacheGrid.of(cache_lines(request))

    def present(self, grid: CacheGrid) -> None:
        self.caption.setText(tr("cache_map.caption", count=CELLS_IN_A_ROW))
        self.caption.tip = tr("analysis.cache-lines.tip")
        for index, key in enumerate(_SIDES.values()):
            self.sides.setItemText(index, tr(key))
        self.sides.setVisible(grid.is_compared)
        self.logarithmic.setText(tr("cache_map.logarithmic"))
        self.picture.frame.setVisible(bool(grid.table.row_count))
        self._shade(grid)
        self.picture.mark(NONE)
        self.addresses.hide()
        title, empty = (tr(f"analysis.cache-lines.{key}") for key in ("title", "empty"))
        self.table.show_table(grid.table, title, empty=empty)

    def _shade(self, grid: CacheGrid | None) -> None:
        if grid:
            side = list(_SIDES)[self.sides.currentIndex()] if grid.is_compared else OWN
            self.picture.show_grid(grid, side, self.logarithmic.isChecked())

    def _choose_cell(self, row: int) -> None:
        self._show_line(row)
        self.table.select_row(row)

    def _show_line(self, row: int) -> None:
        assert self.picture.grid
        if row != self.picture.chosen:
            self.picture.mark(row)
            places = self.picture.places_of(row)
            if places and not any(map(self.picture.visibleRegion().contains, places)):
                self.picture.frame.ensureVisible(places[0].x(), places[0].y())
        texts = [each for each in self.picture.grid.table.columns if each.texts is not None]
        cells = ((heading(each), each.cells(np.array([row]))[0]) for each in texts)
        lines = [f"{name}: {cell}" for name, cell in cells if cell]
        self.addresses.setText("\n".join(shortened(line, _LONGEST_ADDRESSES) for line in lines))
        self.addresses.setToolTip(paragraphs(*(shortened(line, 4000) for line in lines)))
        self.addresses.setVisible(bool(lines))
