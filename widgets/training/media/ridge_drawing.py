"""Paints the histograms of many steps. It needs no widget, so any thread may use it."""

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QLinearGradient, QPainter

from lanescope.core.training.media.ridges import Ridges
from lanescope.widgets.language import tr
from lanescope.widgets.mixing import along
from lanescope.widgets.theme import theme
from lanescope.widgets.training.media.ridge_layout import GAP, RidgeLayout

# From the first step to the last. Lightness alone tells them apart.
_RAMPS = {"light": ("#a9cdf0", "#174a9c"), "dark": ("#2c5284", "#9ccbff")}
_KEY_WIDTH = 50
# More ground lines than this are fainter, or they would merge into a slab.
_GROUND_INK = 8
_Align = Qt.AlignmentFlag


class RidgeDrawing:
    def __init__(self, ridges: Ridges, depth_axis: str | None, size: QSize, font: QFont) -> None:
        self._ridges, self._depth_axis, self._size = ridges, depth_axis, size
        self._font, self._metrics = font, QFontMetrics(font)
        self.places = RidgeLayout(ridges, depth_axis, size, self._metrics)

    def draw(self, painter: QPainter) -> None:
        ridges, places = self._ridges, self.places
        painter.setFont(self._font)
        painter.fillRect(QRect(QPoint(), self._size), theme().colour("base"))
        self._draw_axes(painter, places)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        first, last = int(ridges.steps[0]), int(ridges.steps[-1])
        for ridge in places.order:
            colour = _shade(
                (int(ridges.steps[ridge]) - first) / (last - first) if last > first else 1
            )
            outline = places.outline(ridge)
            if self._depth_axis:
                painter.setPen(theme().colour("base"))
                painter.setBrush(colour)
                painter.drawPolygon(outline)
                colour.setAlphaF(min(_GROUND_INK / len(places.order), 1))
            painter.setPen(colour)
            # The ground line keeps a step in sight where it has few values or none.
            ground = [outline.first(), outline.last()]
            painter.drawPolyline(ground if self._depth_axis else outline)
        if not self._depth_axis:
            self._draw_key(painter, places, first, last)

    def _draw_axes(self, painter: QPainter, places: RidgeLayout) -> None:
        frame, font = places.frame, self._metrics
        line, width = font.height(), self._size.width()
        painter.setPen(theme().colour("rule"))
        for x, _ in places.value_ticks:
            painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
        for y, _ in places.side_ticks:
            painter.drawLine(QLineF(frame.left(), y, frame.right() + GAP / 2, y))
        painter.setPen(theme().colour("busy"))
        painter.drawLine(frame.bottomLeft(), frame.bottomRight())
        painter.setPen(theme().colour("quiet_text"))
        for x, text in places.value_ticks:
            length = font.horizontalAdvance(text)
            left = min(max(x - length / 2, frame.left() - GAP), frame.right() + GAP - length)
            painter.drawText(QPointF(left, frame.bottom() + GAP / 2 + font.ascent()), text)
        side = _Align.AlignRight | _Align.AlignVCenter
        edge = (width if self._depth_axis else frame.left()) - GAP
        for y, text in places.side_ticks:
            painter.drawText(QRectF(0, y - line / 2, edge, line), side, text)
        foot = QRectF(frame.left(), self._size.height() - line - GAP / 2, frame.width(), line)
        painter.drawText(foot, _Align.AlignCenter, tr("histograms.value"))
        if self._depth_axis:
            title = tr(f"media.axis.{self._depth_axis}") + (places.unit and f" ({places.unit})")
            painter.drawText(QRectF(0, 0, edge, line), side, title)
        else:
            painter.drawText(QPointF(GAP, font.ascent()), tr("histograms.count"))

    def _draw_key(self, painter: QPainter, places: RidgeLayout, first: int, last: int) -> None:
        """Which colour is which step."""
        font, end = self._metrics, f"{last:,}"
        start, right = tr("media.step", step=f"{first:,}"), places.frame.right()
        painter.setPen(theme().colour("quiet_text"))
        if last > first:
            right -= font.horizontalAdvance(end)
            painter.drawText(QPointF(right, font.ascent()), end)
            bar = QRectF(right - GAP - _KEY_WIDTH, font.height() / 2 - 3, _KEY_WIDTH, 6)
            ramp = QLinearGradient(bar.topLeft(), bar.topRight())
            ramp.setStops([(0, _shade(0)), (1, _shade(1))])
            painter.fillRect(bar, ramp)
            right = bar.left() - GAP
        painter.drawText(QPointF(right - font.horizontalAdvance(start), font.ascent()), start)


def _shade(share: float) -> QColor:
    return along(_RAMPS[theme().name], share)
