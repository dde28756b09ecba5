"""A chart as a picture of some size, for the screen and for export alike."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from lanescope.core.training.curves.line import Line, heights
from lanescope.core.training.curves.strokes import Stroke
from lanescope.core.training.curves.threshold import Threshold
from lanescope.core.training.curves.view import View
from lanescope.widgets.charts.legend import curve_colour
from lanescope.widgets.mixing import mixed
from lanescope.widgets.theme import theme
from lanescope.widgets.training.scalars.axes import Axes
from lanescope.widgets.training.scalars.pens import draw_points, draw_stroke

RED = QColor("#e5342b")
_FAINT, _PIXELS_PER_DOT, _INVALID_MARK = 0.3, 12, 6
# More lines than this are thinner, or they would hide each other.
_FEW_LINES = 20


class Style(NamedTuple):
    # The number of each line's colour. With it, the chart has a legend.
    colours: Mapping[str, int] = {}
    has_own_scales: bool = False
    threshold: Threshold = Threshold()

    def colour(self, name: str) -> QColor:
        return curve_colour(self.colours.get(name, 0))

    def swatch(self, name: str) -> QColor | None:
        """A blank one keeps the names of a list in line."""
        blank = QColor(Qt.GlobalColor.transparent) if self.colours else None
        return self.colour(name) if name in self.colours else blank


class Drawing:
    def __init__(self, view: View, style: Style, size: QSize, font: QFont, scale: float) -> None:
        """`scale` is the pixels of the device in one of `size`."""
        self.view, self._style = view, style
        self._colours = {name: style.colour(name) for name in view.lines.by_name}
        self._axes = Axes(view, self._colours if style.colours else {}, size, font)
        self.frame = self._axes.frame
        self._edges = view.x.cut(max(round(self.frame.width() * scale), 1))

    def steps(self, painter: QPainter) -> Iterator[int]:
        """Draws the axes, and then a curve for each step. Gives how many curves remain."""
        self._axes.draw(painter)
        lines = self.view.lines.by_name
        # Every raw curve lies under all the smoothed ones.
        curves = [(name, n) for n in (1, 0) for name in lines if n < len(lines[name].curves)]
        for done, (name, index) in enumerate(curves, 1):
            self._draw_curve(painter, name, index)
            if not index:
                self._draw_marks(painter, name)
            yield len(curves) - done

    def point(self, name: str, index: int) -> QPointF:
        """Where a line's point is. Its y is NaN in a gap."""
        line, frame = self.view.lines.by_name[name], self.frame
        across = float(self.view.x.fractions(line.x[index]))
        up = float(self.view.y(name).fractions(line.curves[0].heights[index]))
        return QPointF(frame.left() + across * frame.width(), frame.bottom() - up * frame.height())

    def fractions(self, point: QPointF) -> tuple[float, float]:
        frame = self.frame
        across = (point.x() - frame.left()) / frame.width()
        return across, (frame.bottom() - point.y()) / frame.height()

    def _draw_curve(self, painter: QPainter, name: str, index: int) -> None:
        view, line = self.view, self.view.lines.by_name[name]
        x, y = line.curves[index].reduced(self._edges)
        stroke = Stroke(view.x.fractions(x), view.y(name).fractions(y))
        parts = [(stroke, stroke, self._colours[name])]
        for interval in self._style.threshold.intervals:
            low, high = (self._height(name, line, bound) for bound in interval)
            is_met = (stroke.y > low) & (stroke.y < high)
            parts.append((stroke.between(low, high), Stroke(*(v[is_met] for v in stroke)), RED))
        is_thin = len(view.lines.by_name) > _FEW_LINES
        for part, points, colour in parts:
            draw_stroke(painter, self.frame, part, _faint(colour) if index else colour, is_thin)
            if not index and len(x) * _PIXELS_PER_DOT <= self.frame.width():
                draw_points(painter, self.frame, points, colour)

    def _draw_marks(self, painter: QPainter, name: str) -> None:
        """The bounds, and where values are invalid: a gap may be narrower than a pixel."""
        frame, line = self.frame, self.view.lines.by_name[name]
        if not (self._style.threshold.conditions or len(line.invalid_x)):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(RED, 1, Qt.PenStyle.DashLine))
        for _, bound in self._style.threshold.conditions:
            if 0 <= (height := self._height(name, line, bound)) <= 1:
                y = frame.bottom() - height * frame.height()
                painter.drawLine(QLineF(frame.left(), y, frame.right(), y))
        painter.setPen(QPen(theme().colour("warning"), 2))
        for column in np.flatnonzero(np.diff(line.invalid_x.searchsorted(self._edges))).tolist():
            x = frame.left() + (column + 0.5) / (len(self._edges) - 1) * frame.width()
            painter.drawLine(QLineF(x, frame.bottom() - _INVALID_MARK, x, frame.bottom() - 1))

    def _height(self, name: str, line: Line, bound: float) -> float:
        height = heights(np.array([line.as_logged(bound)]), self.view.lines.options.is_log)
        return float(self.view.y(name).fractions(height)[0])


def _faint(colour: QColor) -> QColor:
    """Opaque, for a dense stroke passes over each pixel several times."""
    return mixed(theme().colour("base"), colour, _FAINT)
