"""The Hit and Miss heat maps of the L2 cache, each under its colour scale."""

import math
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPen,
)

from lanescope.core.native.compiler import Array
from lanescope.core.operator.hot_spots.cache_grid import (
    CELLS_IN_A_ROW,
    FIGURES,
    OWN,
    CacheGrid,
    Shades,
)
from lanescope.core.operator.hot_spots.source_file import NONE
from lanescope.core.tables.column import DIFFERENCE
from lanescope.widgets.language import tr
from lanescope.widgets.operator.row_tip import row_tip
from lanescope.widgets.operator.scrolled_picture import ScrolledPicture
from lanescope.widgets.pictures import is_vector
from lanescope.widgets.tables.model import heading
from lanescope.widgets.theme import theme

# From nothing to the most. Lightness alone tells them apart.
_RAMPS = {
    "light": ("#e6eef7", "#8fc1dd", "#3f7fbf", "#3b3f96", "#24104a"),
    "dark": ("#262c45", "#3a568f", "#2a9594", "#7ccb60", "#f7e84a"),
}
_FEWER, _MORE = "#2f7fd6", "#e8710a"
_MARGIN, _HEAD, _SCALE_WIDTH, _SCALE_HEIGHT, _SCALE_STEPS = 10, 30, 96, 10, 32
_LARGEST_CELL, _MOST_STACKED_ROWS, _SMALLEST_WITH_GAP = 18, 24, 6
# A map of few rows has taller cells.
_LEAST_HEIGHT = 120
_Align = Qt.AlignmentFlag


class CachePicture(ScrolledPicture):
    # A row of the table.
    row_chosen = Signal(int)

    def __init__(self) -> None:
        self.grid: CacheGrid | None = None
        super().__init__()
        self.chosen = NONE
        self._side, self._is_logarithmic = OWN, False
        self._shades: list[Shades] = []
        self._colours: list[Array] = []
        self.maps: list[QRect] = []
        self.cell = QSize(1, 1)
        # On screen the cells are one image, which is quicker.
        self._as_shapes = False
        # A bar that came and went would change the cells' size, and with it the height.
        self.frame.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_grid(self, grid: CacheGrid, side: str, is_logarithmic: bool) -> None:
        self.grid, self._side, self._is_logarithmic = grid, side, is_logarithmic
        self._shades = [grid.shades(figure, side, is_logarithmic) for figure in FIGURES]
        self._colours = [self._colours_of(each.levels) for each in self._shades]
        self.rearrange()

    def mark(self, row: int) -> None:
        self.chosen = row
        self.update()

    def places_of(self, row: int) -> list[QRect]:
        """Its cell in each map."""
        found = np.argwhere(self.grid.cells == row).tolist() if self.grid and row != NONE else []
        return [self._cell_in(area, y, x) for y, x in found for area in self.maps]

    def export(self, path: Path) -> None:
        self._as_shapes = is_vector(path)
        try:
            super().export(path)
        finally:
            self._as_shapes = False

    def tip_at(self, point: QPoint) -> str:
        row = self._row_at(point)
        return row_tip(self.grid.table, row) if self.grid and row != NONE else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position().toPoint())) != NONE:
            self.row_chosen.emit(row)

    def arrange(self) -> int:
        if not self.grid:
            return 0
        rows, last_id = len(self.grid.first_ids), self.grid.first_ids.max(initial=0)
        gutter = self.fontMetrics().horizontalAdvance(f"{last_id}") + _MARGIN
        across = 1 if rows <= _MOST_STACKED_ROWS else 2
        room = (self.width() - _MARGIN // 2) // across - gutter
        width = min(max(room // CELLS_IN_A_ROW, 1), _LARGEST_CELL)
        self.cell = QSize(width, max(width, min(_LEAST_HEIGHT // max(rows, 1), _LARGEST_CELL)))
        size = QSize(CELLS_IN_A_ROW * width, rows * self.cell.height())
        step = QPoint(0, size.height() + _HEAD + 4) if across == 1 else QPoint(room + gutter, 0)
        self.maps = [QRect(QPoint(gutter, _HEAD) + step * index, size) for index in range(2)]
        return self.maps[-1].bottom() + _MARGIN

    def draw(self, painter: QPainter, wanted: QRect) -> None:
        for index, area in enumerate(self.maps):
            first = max((wanted.top() - area.top()) // self.cell.height(), 0)
            end = max((wanted.bottom() - area.top()) // self.cell.height() + 1, 0)
            self._draw_cells(painter, area, first, self._colours[index][first:end])
            self._draw_ids(painter, area, wanted)
            self._draw_head(painter, area, index)
            painter.setPen(theme().colour("border"))
            painter.drawRect(area.adjusted(-1, -1, 0, 0))
        for place in self.places_of(self.chosen):
            for role, width in (("base", 4), ("flow", 2)):
                painter.setPen(QPen(theme().colour(role), width))
                painter.drawRect(place.adjusted(-2, -2, 2, 2))

    def _cell_in(self, area: QRect, y: int, x: int) -> QRect:
        return QRect(
            area.topLeft() + QPoint(x * self.cell.width(), y * self.cell.height()), self.cell
        )

    def _row_at(self, point: QPoint) -> int:
        for area in self.maps:
            if self.grid and area.contains(point):
                inside = point - area.topLeft()
                y, x = inside.y() // self.cell.height(), inside.x() // self.cell.width()
                return int(self.grid.cells[y, x])
        return NONE

    def _colours_of(self, levels: Array) -> Array:
        """As RGB words."""
        colours, is_signed = theme(), self._side == DIFFERENCE
        ramp = (_FEWER, colours.rule, _MORE) if is_signed else _RAMPS[colours.name]
        stops, known = np.linspace(-1 if is_signed else 0, 1, len(ramp)), np.nan_to_num(levels)
        words = np.full(levels.shape, 0xFF000000, np.uint32)
        for shift in (16, 8, 0):
            channel = [QColor(each).rgb() >> shift & 0xFF for each in ramp]
            words |= np.interp(known, stops, channel).astype(np.uint32) << shift
        words[np.isnan(levels)] = colours.colour("base").rgb()
        return words

    def _draw_cells(self, painter: QPainter, area: QRect, first: int, colours: Array) -> None:
        ground, rows = theme().colour("base"), len(colours)
        corner = self._cell_in(area, first, 0).topLeft()
        width, height = self.cell.width(), self.cell.height()
        part = QRect(corner, QSize(area.width(), rows * height))
        if self._as_shapes:
            for y, x in np.argwhere(colours != ground.rgb()).tolist():
                painter.fillRect(self._cell_in(area, first + y, x), QColor(int(colours[y, x])))
        elif rows:
            image = QImage(colours.data, CELLS_IN_A_ROW, rows, QImage.Format.Format_RGB32)
            painter.drawImage(part, image)
        if width >= _SMALLEST_WITH_GAP:
            for x in range(part.left() + width - 1, part.right(), width):
                painter.fillRect(x, part.top(), 1, part.height(), ground)
            for y in range(part.top() + height - 1, part.bottom(), height):
                painter.fillRect(part.left(), y, part.width(), 1, ground)

    def _draw_ids(self, painter: QPainter, area: QRect, wanted: QRect) -> None:
        assert self.grid
        height, pitch = self.fontMetrics().height(), self.cell.height()
        step = 2 ** max(math.ceil(math.log2(height / pitch)), 0)
        painter.setPen(theme().colour("quiet_text"))
        for row in range(0, len(self.grid.first_ids), step):
            place = QRect(0, area.top() + row * pitch + (pitch - height) // 2, 0, height)
            place.setRight(area.left() - 6)
            if place.intersects(wanted):
                painter.drawText(place, _Align.AlignRight, f"{self.grid.first_ids[row]}")

    def _draw_head(self, painter: QPainter, area: QRect, index: int) -> None:
        assert self.grid
        metrics, peak = self.fontMetrics(), self._shades[index].peak
        is_signed = self._side == DIFFERENCE
        low, high = (f"-{peak:,}", f"+{peak:,}") if is_signed else ("0", f"{peak:,}")
        high += f" {tr('cache_map.log_mark')}" * self._is_logarithmic
        head = QRect(area.left(), area.top() - _HEAD, area.width(), _HEAD)
        painter.setPen(theme().colour("quiet_text"))
        painter.drawText(head, _Align.AlignRight | _Align.AlignVCenter, high)
        left = head.right() - metrics.horizontalAdvance(high) - 6 - _SCALE_WIDTH
        steps = self._colours_of(np.linspace(-1 if is_signed else 0, 1, _SCALE_STEPS))
        width, top = _SCALE_WIDTH // _SCALE_STEPS, head.center().y() - _SCALE_HEIGHT // 2 + 1
        for place, colour in enumerate(steps.tolist()):
            painter.fillRect(left + place * width, top, width, _SCALE_HEIGHT, QColor(colour))
        head.setRight(left - 6)
        painter.drawText(head, _Align.AlignRight | _Align.AlignVCenter, low)
        title = heading(self.grid.table.column(self._side + FIGURES[index]))
        room = head.width() - metrics.horizontalAdvance(low) - _MARGIN
        painter.setPen(theme().colour("text"))
        title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, room)
        painter.drawText(head, _Align.AlignVCenter, title)
