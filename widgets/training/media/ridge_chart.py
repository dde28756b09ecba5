"""The histograms of many steps, one behind another or all on one axis."""

from pathlib import Path

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.training.curves.moments import relative_text, wall_time_text
from lanescope.core.training.ridges import Ridges, invalid_count
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme
from lanescope.widgets.training.media.ridge_layout import GAP, RidgeLayout

# From the first step to the last. Lightness alone tells them apart.
_RAMPS = {"light": ("#a9cdf0", "#174a9c"), "dark": ("#2c5284", "#9ccbff")}
_KEY_WIDTH = 50
# More ground lines than this are fainter, or they would merge into a slab.
_GROUND_INK = 8
_Align = Qt.AlignmentFlag


class RidgeChart(QWidget):
    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.ridges: Ridges | None = None
        # One of DEPTHS, or None to overlay them.
        self.depth_axis: str | None = "step"
        # The ridge and the bin under the pointer.
        self.hovered: tuple[int, int] | None = None
        self._drawn: tuple[RidgeLayout, QPixmap] | None = None
        follow_appearance(self._redraw)

    def show_ridges(self, ridges: Ridges) -> None:
        """At least one."""
        self.ridges, self.hovered = ridges, None
        self._redraw()

    def set_depth(self, depth: str | None) -> None:
        self.depth_axis = depth
        self._redraw()

    def places(self, ridges: Ridges) -> RidgeLayout:
        return RidgeLayout(ridges, self.depth_axis, self.size(), self.fontMetrics())

    def export(self, path: Path, title: str) -> None:
        if ridges := self.ridges:
            places = self.places(ridges)
            save_titled_picture(path, title, self.size(), lambda to: self._draw(to, ridges, places))

    def paintEvent(self, _: QPaintEvent) -> None:
        if not self.ridges:
            return
        if not self._drawn or self._drawn[1].devicePixelRatio() != self.devicePixelRatioF():
            pixmap = QPixmap(self.size() * self.devicePixelRatioF())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            self._drawn = self.places(self.ridges), pixmap
            with QPainter(pixmap) as painter:
                self._draw(painter, self.ridges, self._drawn[0])
        places, pixmap = self._drawn
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, pixmap)
            if self.hovered:
                ridge, at = self.hovered
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme().colour("flow"), 2))
                painter.drawPolyline(places.outline(ridge))
                painter.setBrush(theme().colour("flow"))
                painter.drawEllipse(QPointF(places.centres[at], places.heights[ridge, at]), 3, 3)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drawn and self.ridges:
            self.hovered = self._drawn[0].at(event.position())
            text = _describe(self.ridges, *self.hovered) if self.hovered else ""
            QToolTip.showText(event.globalPosition().toPoint(), text, self)
            self.update()

    def leaveEvent(self, _: QEvent) -> None:
        self.hovered = None
        self.update()

    def _redraw(self) -> None:
        self._drawn = None
        self.update()

    def _draw(self, painter: QPainter, ridges: Ridges, places: RidgeLayout) -> None:
        painter.setFont(self.font())
        painter.fillRect(self.rect(), theme().colour("base"))
        self._draw_axes(painter, places)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        first, last = int(ridges.steps[0]), int(ridges.steps[-1])
        for ridge in places.order:
            colour = _shade(
                (int(ridges.steps[ridge]) - first) / (last - first) if last > first else 1
            )
            outline = places.outline(ridge)
            if self.depth_axis:
                painter.setPen(theme().colour("base"))
                painter.setBrush(colour)
                painter.drawPolygon(outline)
                colour.setAlphaF(min(_GROUND_INK / len(places.order), 1))
            painter.setPen(colour)
            # The ground line keeps a step in sight where it has few values or none.
            ground = [outline.first(), outline.last()]
            painter.drawPolyline(ground if self.depth_axis else outline)
        if not self.depth_axis:
            self._draw_key(painter, places, first, last)

    def _draw_axes(self, painter: QPainter, places: RidgeLayout) -> None:
        frame, font = places.frame, self.fontMetrics()
        line, width = font.height(), self.width()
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
        edge = (width if self.depth_axis else frame.left()) - GAP
        for y, text in places.side_ticks:
            painter.drawText(QRectF(0, y - line / 2, edge, line), side, text)
        foot = QRectF(frame.left(), self.height() - line - GAP / 2, frame.width(), line)
        painter.drawText(foot, _Align.AlignCenter, tr("histograms.value"))
        if self.depth_axis:
            title = tr(f"media.axis.{self.depth_axis}") + (places.unit and f" ({places.unit})")
            painter.drawText(QRectF(0, 0, edge, line), side, title)
        else:
            painter.drawText(QPointF(GAP, font.ascent()), tr("histograms.count"))

    def _draw_key(self, painter: QPainter, places: RidgeLayout, first: int, last: int) -> None:
        """Which colour is which step."""
        font, end = self.fontMetrics(), f"{last:,}"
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
    first, last = map(QColor, _RAMPS[theme().name])
    channels = zip(first.getRgbF(), last.getRgbF(), strict=True)  # type: ignore[call-overload]
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in channels))


def _describe(ridges: Ridges, ridge: int, at: int) -> str:
    histogram, wall_time = ridges.histograms[ridge], float(ridges.wall_times[ridge])
    centre = ridges.edges[at] / 2 + ridges.edges[at + 1] / 2
    facts = {
        "histograms.centre": f"{centre:,.6g}",
        "histograms.count": f"{ridges.counts[ridge, at]:,.2f}".rstrip("0").rstrip("."),
        "media.axis.relative": relative_text(wall_time - ridges.start),
        "media.axis.wall": wall_time_text(wall_time),
    }
    lines = [tr("media.fact", name=tr(key), value=value) for key, value in facts.items()]
    if invalid_count(histogram):
        counts = histogram.nan, histogram.positive_infinite, histogram.negative_infinite
        lines.append("NaN {:,}  +Inf {:,}  -Inf {:,}".format(*counts))
    return tooltip(*lines, title=tr("media.step", step=f"{ridges.steps[ridge]:,}"))
