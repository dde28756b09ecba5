"""A line with its mean. Importing pyqtgraph takes a while, so this loads on first use."""

from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen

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
        # pyqtgraph makes this menu all the same, and would let it outlive the window.
        self.getPlotItem().ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self._x = self._y = np.empty(0)
        self._drawn: Array = np.empty(0, np.int64)
        self.curve, self._chosen = self.plot(), self.plot()
        self.mean = pyqtgraph.InfiniteLine(angle=0)
        self.addItem(self.mean)
        self.getPlotItem().layout.setContentsMargins(8, 4, 8, 0)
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
        def draw(painter: QPainter) -> None:
            painter.fillRect(self.rect(), theme().colour("base"))
            self.scene().render(painter, QRectF(self.rect()), self.sceneRect())
            self._paint_data(painter)

        items = self.curve, self._chosen, self.mean
        for item in items:
            item.hide()
        try:
            save_picture(path, self.size(), 2.0, draw)
        finally:
            for item in items:
                item.show()

    def _paint_data(self, painter: QPainter) -> None:
        """In pixels: pyqtgraph draws in seconds, and many SVG readers would scale its pens too."""
        box, colours = self.getViewBox(), theme()
        frame, pairs = box.sceneBoundingRect(), zip(*self.curve.getOriginalDataset(), strict=True)
        points = [box.mapViewToScene(QPointF(x, y)) for x, y in pairs]
        mean = box.mapViewToScene(QPointF(0, self.mean.value())).y()
        painter.setClipRect(frame)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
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
            self._y, max(int(low) - 1, 0), min(int(high) + 1, len(self._x)), _COLUMNS
        )
        colour, symbol = theme().counter, "o" if len(self._drawn) <= _MOST_DOTS else None
        dots = {"symbol": symbol, "symbolSize": 6, "symbolBrush": colour, "symbolPen": None}
        dots["antialias"] = symbol is not None
        self.curve.setData(self._x[self._drawn], self._y[self._drawn], pen=colour, **dots)

    def _click(self, event: Any) -> None:
        box = self.getViewBox()
        at, (across, down) = box.mapSceneToView(event.scenePos()), box.viewPixelSize()
        x, y = self._x[self._drawn], self._y[self._drawn]
        distances = np.hypot((x - at.x()) / across, (y - at.y()) / down)
        if len(distances) and distances.min() <= _CLICK_REACH:
            self.point_chosen.emit(int(self._drawn[distances.argmin()]))
