"""A line with its mean."""

from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPen

from lanescope.core.native.compiler import Array
from lanescope.core.tables.slice_series import SliceSeries, extremes
from lanescope.core.units import short_time
from lanescope.widgets.charts.plot import COLUMNS, Plot
from lanescope.widgets.language import tr
from lanescope.widgets.pictures import save_picture
from lanescope.widgets.theme import theme

_MOST_DOTS, _CLICK_REACH = 400, 20


class SeriesPlot(Plot):
    point_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._x = self._y = np.empty(0)
        self._drawn: Array = np.empty(0, np.int64)
        self.curve, self._chosen = self.plot(), self.plot()
        self.mean = pyqtgraph.InfiniteLine(angle=0)
        self.addItem(self.mean)
        self.getViewBox().sigXRangeChanged.connect(self._draw_curve)
        self.scene().sigMouseClicked.connect(self._click)

    def show_series(self, series: SliceSeries) -> None:
        colours, (self._x, self._y) = theme(), series.seconds
        for side, column in zip(("bottom", "left"), series.table.columns[1:], strict=True):
            self.label_axis(side, tr(f"column.{column.id}"), "s")
        self.mean.setPen(self.line_pen(colours.warning, style=Qt.PenStyle.DashLine))
        self.mean.setValue(series.mean_ns / 1e9)
        self.mean.setToolTip(tr("chart.mean", mean=short_time(series.mean_ns)))
        self._chosen.setData([], [])
        self.getViewBox().disableAutoRange()
        # A lone point is shown with its own length on each side.
        top = self._y.max() or 1e-9
        reach = top if self._x[0] == self._x[-1] else 0
        self.setXRange(self._x[0] - reach, self._x[-1] + reach, padding=0.04)
        self.setYRange(0, top, padding=0.06)
        self._draw_curve()

    def mark(self, row: int) -> None:
        point, colour = np.s_[row : row + 1], theme().flow
        self._chosen.setData(
            self._x[point], self._y[point], symbol="o", symbolSize=11, symbolBrush=colour
        )

    def export(self, path: Path) -> None:
        save_picture(path, self.size(), 2.0, self._paint_picture)

    def _paint_picture(self, painter: QPainter) -> None:
        self.paint_axes(painter, [self.curve, self._chosen, self.mean])
        box, colours, points = self.getViewBox(), theme(), self.pixels_of(self.curve)
        frame, mean = box.sceneBoundingRect(), box.mapViewToScene(QPointF(0, self.mean.value())).y()
        painter.setPen(QPen(colours.colour("warning"), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(frame.left(), mean), QPointF(frame.right(), mean))
        painter.setPen(colours.colour("counter"))
        painter.drawPolyline(points)
        painter.setBrush(colours.colour("counter"))
        for point in points if len(points) <= _MOST_DOTS else ():
            painter.drawEllipse(point, 2.5, 2.5)

    def _draw_curve(self) -> None:
        low, high = self._x.searchsorted(self.getViewBox().viewRange()[0])
        self._drawn = extremes(
            self._y, max(int(low) - 1, 0), min(int(high) + 1, len(self._x)), COLUMNS
        )
        colour, symbol = theme().counter, "o" if len(self._drawn) <= _MOST_DOTS else None
        dots = {"symbol": symbol, "symbolSize": 6, "symbolBrush": colour, "symbolPen": None}
        dots["antialias"] = symbol is not None
        self.curve.setData(
            self._x[self._drawn], self._y[self._drawn], pen=self.line_pen(colour), **dots
        )

    def _click(self, event: Any) -> None:
        box = self.getViewBox()
        at, (across, down) = box.mapSceneToView(event.scenePos()), box.viewPixelSize()
        x, y = self._x[self._drawn], self._y[self._drawn]
        distances = np.hypot((x - at.x()) / across, (y - at.y()) / down)
        if len(distances) and distances.min() <= _CLICK_REACH:
            self.point_chosen.emit(int(self._drawn[distances.argmin()]))
