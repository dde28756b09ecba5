"""A table's curves. Over the trace's time, a drag across them chooses a range."""

from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.native.compiler import Array
from lanescope.core.tables.charts import Curve, Curves
from lanescope.core.tables.column import Column
from lanescope.core.tables.slice_series import extremes
from lanescope.core.units import short_time
from lanescope.widgets.charts.legend import Legend, curve_colour
from lanescope.widgets.charts.plot import COLUMNS, Plot
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

_SECOND, _MOST_DOTS, _RANGE_OPACITY = 1e9, 60, 0.18


class _Box(pyqtgraph.ViewBox):  # type: ignore[misc]
    # From, to, and whether the button was let go.
    swept = Signal(float, float, bool)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.can_sweep = False
        self.setMouseEnabled(x=True, y=False)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if self.can_sweep and is_plain and axis is None:
            event.accept()
            ends = (self.mapToView(point).x() for point in (event.buttonDownPos(), event.pos()))
            self.swept.emit(*sorted(ends), event.isFinish())
        else:
            super().mouseDragEvent(event, axis)


class CurvesChart(QWidget):
    # A stretch of the file's time, or None.
    range_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._box, self._curves = _Box(), Curves((), "", "")
        self.plot, self.legend = Plot(viewBox=self._box), Legend()
        self.lines: list[Any] = []
        self.region = pyqtgraph.LinearRegionItem(movable=False)
        self._moment = pyqtgraph.InfiniteLine()
        for item in (self.region, self._moment):
            self.plot.addItem(item, ignoreBounds=True)
        self.plot.hideButtons()
        fill_column(self, self.legend, self.plot, stretched=(self.plot,))
        self._extent = (0.0, 0.0)
        self._box.sigXRangeChanged.connect(self._draw)
        self._box.swept.connect(self._sweep)
        self.legend.toggled.connect(self._draw)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.plot.viewport().installEventFilter(self)

    def show_curves(self, curves: Curves, span: tuple[int, int] | None) -> None:
        """The zoom stays while the extent does."""
        self._curves, is_timed = curves, curves.zero is not None
        self._box.can_sweep = is_timed
        sign = curves.y_unit.sign and f" ({curves.y_unit.sign})"
        self.plot.label_axis("bottom", escape(curves.x_title), "s" if is_timed else "")
        self.plot.label_axis("left", escape(curves.y_title + sign))
        self.legend.show_names([curve.name for curve in curves.curves])
        for line in self.lines:
            self.plot.removeItem(line)
        self.lines = [self.plot.plot() for _ in curves.curves]
        shade = theme().colour("accent")
        shade.setAlphaF(_RANGE_OPACITY)
        self.region.setBrush(shade)
        for edge in self.region.lines:
            edge.setPen(theme().accent)
        self.region.setVisible(is_timed and span is not None)
        if span:
            self.region.setRegion(self._across(np.array(span)).tolist())
        self._moment.hide()
        ends = [self._across(curve.x[[0, -1]]) for curve in curves.curves if len(curve.x)]
        extent = (float(np.min(ends)), float(np.max(ends))) if ends else (0.0, 1.0)
        if extent != self._extent:
            self._extent = extent
            self._fit()
        self._draw()

    def mark(self, time_ns: int) -> None:
        self._moment.setPen(self.plot.line_pen(theme().text))
        self._moment.setValue(float(self._across(np.array(time_ns))))
        self._moment.setVisible(self._curves.zero is not None)

    def values_at(self, position: float) -> list[str]:
        curves, lines = self._curves, []
        shown = Column("", curves.y_unit, np.asarray).shown
        for curve in curves.curves:
            place = self._place(curve, position, "right") - 1
            if place >= 0 and curve.name not in self.legend.hidden:
                lines.append(f"{curve.name}: {shown(curve.y[place].item())} {curves.y_unit.sign}")
        return lines

    def export(self, path: Path, title: str) -> None:
        def draw(painter: QPainter) -> None:
            self.legend.draw(painter)
            painter.translate(self.plot.pos())
            self.plot.paint_axes(painter, [*self.lines, self.region, self._moment])
            for index, line in enumerate(self.lines):
                painter.setPen(curve_colour(index))
                painter.drawPolyline(points := self.plot.pixels_of(line))
                painter.setBrush(curve_colour(index))
                for point in points if line.opts["symbol"] else ():  # a lone one has no line
                    painter.drawEllipse(point, 2, 2)

        save_titled_picture(path, title, self.size(), draw)

    def eventFilter(self, _: object, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return False
        x = self._box.mapSceneToView(QPointF(event.pos())).x()
        title = f"{x:,.6g}" if self._curves.zero is None else short_time(x * _SECOND)
        QToolTip.showText(event.globalPos(), tooltip(*self.values_at(x), title=title), self)
        return True

    def _across(self, x: Array) -> Array:
        zero = self._curves.zero
        return x.astype(float) if zero is None else (x - zero) / _SECOND

    def _place(self, curve: Curve, position: float, side: Any) -> int:
        zero = self._curves.zero
        x = position if zero is None else zero + round(position * _SECOND)
        return int(curve.x.searchsorted(np.array(x).astype(curve.x.dtype), side))

    def _fit(self) -> None:
        low, high = self._extent
        margin = 0.02 * (high - low) or 1.0
        self._box.setLimits(xMin=low - margin, xMax=high + margin)
        self._box.setXRange(low - margin, high + margin, padding=0)

    def _draw(self) -> None:
        (left, right), curves, heights = self._box.viewRange()[0], self._curves, [0.0]
        for index, (curve, line) in enumerate(zip(curves.curves, self.lines, strict=False)):
            low = max(self._place(curve, left, "left") - 1, 0)
            high = min(self._place(curve, right, "right") + 1, len(curve.x))
            drawn = extremes(
                curve.y, low, low if curve.name in self.legend.hidden else high, COLUMNS
            )
            x, y = self._across(curve.x[drawn]), curve.y[drawn] / curves.y_unit.scale
            if curves.zero is not None and len(x):  # each value holds until the next
                last = self._extent[1] if high == len(curve.x) else x[-1]
                x, y = np.append(x.repeat(2)[1:], last), y.repeat(2)
            colour, has_dots = curve_colour(index), curves.zero is None and len(x) <= _MOST_DOTS
            dots: dict[str, Any] = {"symbol": "o" if has_dots else None, "symbolSize": 5}
            dots |= {"symbolPen": None, "symbolBrush": colour}
            line.setData(x, y, pen=self.plot.line_pen(colour), connect="finite", **dots)
            finite = y[np.isfinite(y)]
            heights += finite.min(initial=0), finite.max(initial=0)
        self._box.setYRange(min(heights), max(heights) or 1, padding=0.05)

    def _sweep(self, low: float, high: float, is_done: bool) -> None:
        self.region.setRegion((low, high))
        self.region.show()
        if is_done and (zero := self._curves.zero) is not None:
            self.range_chosen.emit((zero + round(low * _SECOND), zero + round(high * _SECOND)))

    def _click(self, event: Any) -> None:
        if event.double():
            self._fit()
        elif event.button() == Qt.MouseButton.LeftButton and self.region.isVisible():
            self.range_chosen.emit(None)
