"""A heat map. Where cells share a patch, it has the colour of the one most unlike the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from lanescope.core.native.compiler import Array
from lanescope.core.trace.view.colours import BY_NAME, is_dark
from lanescope.widgets.charts.drawing import CENTRE
from lanescope.widgets.cluster.axis import Axis, most_striking
from lanescope.widgets.cluster.chart import GUTTER, LINE, MARGIN, Chart
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import DARK, LIGHT, theme

_LEVELS, _KEY_PITCH, _TALLEST_ROW, _SWATCH = 33, 3, 56, 10
# Blue against orange, which colour-blind users tell apart too; the usual fades into the ground.
_AROUND = {"light": ("#1f5fbf", "#e9ebef", "#c8400a"), "dark": ("#6aa7ff", "#30353e", "#ff9440")}
_RISING = {"light": ("#fbe08a", "#5fb8b0", "#1f3f8f"), "dark": ("#3d4a96", "#3fa8a0", "#fbe08a")}


@dataclass
class Heat:
    across: Sequence[str]
    down: Sequence[str]
    across_title: str
    down_title: str
    # For each cell, its places in `across` and `down`, and what its colour stands for.
    columns: Array
    rows: Array
    values: Array
    # The values at the two ends of the colours. Below 0, they diverge from the middle.
    limits: tuple[float, float]
    shown: Callable[[float], str]
    # Of a cell: its text, and the title and lines of its tooltip.
    text: Callable[[int], str]
    tip: Callable[[int], Sequence[str]]
    # How much each cell stands out.
    oddness: Array
    # If there are any, the values are places in it.
    kinds: Sequence[str] = ()
    # The cells that get a ring.
    marks: Sequence[int] = ()

    def __post_init__(self) -> None:
        """Sorts here, and so off the UI thread."""
        oddness = self.oddness.astype(float)
        oddness[list(self.marks)] = np.inf
        self.ascending = np.argsort(oddness)


class HeatMap(Chart):
    def __init__(self, across: Axis | None = None) -> None:
        super().__init__(across)
        self.heat: Heat | None = None
        # The cell that each patch shows, and the zoom and size that they were picked for.
        self._picks: Array = np.zeros((0, 0))
        self._picked_for: list[int] = []

    def show_heat(self, heat: Heat) -> None:
        self.heat, self._picks, self._picked_for = heat, np.zeros((0, 0)), []
        self.across.relabel(heat.across)
        self.down.relabel(heat.down)
        self.update()

    def item_at(self, point: QPointF) -> int | None:
        (across, down), (rows, columns) = self.shares_at(point), self._picks.shape
        if not rows or not (0 <= across < 1 and 0 <= down < 1):
            return None
        cell = int(self._picks[int(down * rows), int(across * columns)])
        return None if cell < 0 else cell

    def tip_at(self, point: QPointF) -> str:
        if not self.heat or (cell := self.item_at(point)) is None:
            return ""
        title, *lines = self.heat.tip(cell)
        is_pooled = self._picks.size < self.across.count * self.down.count
        return tooltip(*lines, tr("cluster_page.pooled") * is_pooled, title=title)

    def draw(self, painter: QPainter) -> None:
        if not (heat := self.heat) or not len(heat.values):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        top, colours = LINE + MARGIN, _colours(heat)
        height = min(max(self.height() - top - LINE - 2, 1), self.down.count * _TALLEST_ROW)
        plot = self.plot = QRectF(GUTTER, top, self.width() - GUTTER - MARGIN, height)
        self._pick(heat, plot.width(), height)
        painter.fillRect(plot, theme().colour("group"))
        self._draw_cells(painter, heat, colours)
        self._draw_key(painter, heat, colours)
        self.draw_ticks(painter, heat.across_title)
        self.write_in_gutter(painter, 3 + LINE / 2, heat.down_title)
        for middle, label in self.down.ticks(height, LINE - 3):
            self.write_in_gutter(painter, top + middle, label)

    def _pick(self, heat: Heat, width: float, height: float) -> None:
        across, down = self.across, self.down
        shape = down.bins(height), across.bins(width)
        view = [*shape, across.first, across.count, down.first, down.count]
        if view != self._picked_for:
            rows = down.bins_of(np.arange(len(heat.down)), height)[heat.rows]
            columns = across.bins_of(np.arange(len(heat.across)), width)[heat.columns]
            bins = np.where((rows < 0) | (columns < 0), -1, rows * shape[1] + columns)
            self._picks = most_striking(bins, heat.ascending, shape[0] * shape[1]).reshape(shape)
            self._picked_for = view

    def _draw_cells(self, painter: QPainter, heat: Heat, colours: list[QColor]) -> None:
        plot, (low, high), (rows, columns) = self.plot, heat.limits, self._picks.shape
        xs = np.linspace(plot.left(), plot.right(), columns + 1).round().astype(int).tolist()
        ys = np.linspace(plot.top(), plot.bottom(), rows + 1).round().astype(int).tolist()
        filled = np.nonzero(self._picks >= 0)
        cells = self._picks[filled]
        levels = heat.values[cells]
        if not heat.kinds:
            levels = ((levels - low) / (high - low or 1)).clip(0, 1) * (_LEVELS - 1)
        width, height = plot.width() / columns, plot.height() / rows
        gap_x, gap_y = int(width > 12), int(height > 8)
        has_text = height >= LINE - 2 and width >= self.widest("000.0 ms")
        needs_white = is_dark(np.array([colour.rgb() for colour in colours])).tolist()
        facts = (each.tolist() for each in (*filled, cells, levels.round().astype(int)))
        for row, column, cell, level in zip(*facts, strict=True):
            x, y = xs[column], ys[row]
            box = x, y, xs[column + 1] - x - gap_x, ys[row + 1] - y - gap_y
            painter.fillRect(*box, colours[level])
            if has_text:
                ink = (DARK if needs_white[level] else LIGHT).colour("text")
                self.write(painter, QRectF(*box), heat.text(cell), ink, CENTRE)
        painter.setPen(QPen(theme().colour("flow"), 2))
        for row, column in zip(*np.nonzero(np.isin(self._picks, heat.marks)), strict=True):
            ring = QRectF(QPointF(xs[column], ys[row]), QPointF(xs[column + 1], ys[row + 1]))
            painter.drawRect(ring if gap_x else ring.adjusted(-3, -3, 3, 3))

    def _draw_key(self, painter: QPainter, heat: Heat, colours: list[QColor]) -> None:
        left = GUTTER + MARGIN

        def write(text: str) -> None:
            nonlocal left
            self.write(painter, QRectF(left, 3, self.widest(text), LINE), text, "quiet_text")
            left += self.widest(text) + 6

        def fill(width: int, colour: QColor) -> None:
            nonlocal left
            painter.fillRect(QRect(left, 7, width, _SWATCH), colour)
            left += width

        for kind, colour in zip(heat.kinds, colours, strict=False):
            fill(_SWATCH, colour)
            write(f" {kind} ")
        if not heat.kinds:
            write(heat.shown(heat.limits[0]))
            for colour in colours:
                fill(_KEY_PITCH, colour)
            write(f"  {heat.shown(heat.limits[1])}")


def _colours(heat: Heat) -> list[QColor]:
    if heat.kinds:
        return [QColor(BY_NAME[index % len(BY_NAME)]) for index in range(len(heat.kinds))]
    stops = (_AROUND if heat.limits[0] < 0 else _RISING)[theme().name]
    channels = np.array([QColor(stop).getRgb() for stop in stops]).T
    places = np.linspace(0, len(stops) - 1, _LEVELS)
    mixed = np.array([np.interp(places, range(len(stops)), each) for each in channels])
    return [QColor(*colour) for colour in mixed.T.round().astype(int).tolist()]
