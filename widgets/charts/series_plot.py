"""A line with its mean. Importing pyqtgraph takes a while, so this loads on first use."""

from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from lanescope.core.native.compiler import Array
from lanescope.core.tables.slice_series import SliceSeries, extremes
from lanescope.core.units import short_time
from lanescope.widgets.language import tr
from lanescope.widgets.pictures import save_picture
from lanescope.widgets.theme import theme

_MOST_DOTS, _COLUMNS, _CLICK_REACH = 400, 1000, 20


class SeriesPlot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    point_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self._x = self._y = np.empty(0)
        self._drawn: Array = np.empty(0, np.int64)
        self.curve, self._chosen = self.plot(), self.plot()
        self.mean = pyqtgraph.InfiniteLine(angle=0)
        self.addItem(self.mean)
        self.showGrid(x=True, y=True, alpha=0.15)
        self.getViewBox().sigXRangeChanged.connect(self._draw_curve)
        self.scene().sigMouseClicked.connect(self._click)

    def show_series(self, series: SliceSeries) -> None:
        colours, (self._x, self._y) = theme(), series.seconds
        self.setBackground(colours.base)
        for side, column in zip(("bottom", "left"), series.table.columns[1:], strict=True):
            axis = self.getAxis(side)
            axis.setPen(colours.busy)
            axis.setTextPen(colours.quiet_text)
            axis.setLabel(tr(f"column.{column.id}"), units="s", color=colours.quiet_text)
        self.mean.setPen(pyqtgraph.mkPen(colours.warning, style=Qt.PenStyle.DashLine))
        self.mean.setValue(series.mean_ns / 1e9)
        self.mean.setToolTip(tr("chart.mean", mean=short_time(series.mean_ns)))
        self._chosen.setData([], [])
        self.getViewBox().disableAutoRange()
        self.setRange(
            xRange=(self._x[0], self._x[-1]), yRange=(0, self._y.max() or 1e-9), padding=0.04
        )
        self._draw_curve()

    def mark(self, row: int) -> None:
        point, colour = np.s_[row : row + 1], theme().flow
        self._chosen.setData(
            self._x[point], self._y[point], symbol="o", symbolSize=11, symbolBrush=colour
        )

    def export(self, path: Path) -> None:
        def draw(painter: QPainter) -> None:
            painter.fillRect(self.rect(), theme().colour("base"))
            self.scene().render(painter, QRectF(self.rect()), self.sceneRect())

        save_picture(path, self.size(), 2.0, draw)

    def _draw_curve(self) -> None:
        low, high = self._x.searchsorted(self.getViewBox().viewRange()[0])
        self._drawn = extremes(
            self._y, max(int(low) - 1, 0), min(int(high) + 1, len(self._x)), _COLUMNS
        )
        colour, symbol = theme().counter, "o" if len(self._drawn) <= _MOST_DOTS else None
        dots = {"symbol": symbol, "symbolSize": 6, "symbolBrush": colour, "symbolPen": None}
        self.curve.setData(self._x[self._drawn], self._y[self._drawn], pen=colour, **dots)

    def _click(self, event: Any) -> None:
        box = self.getViewBox()
        at, (across, down) = box.mapSceneToView(event.scenePos()), box.viewPixelSize()
        x, y = self._x[self._drawn], self._y[self._drawn]
        distances = np.hypot((x - at.x()) / across, (y - at.y()) / down)
        if len(distances) and distances.min() <= _CLICK_REACH:
            self.point_chosen.emit(int(self._drawn[distances.argmin()]))
