"""The histograms of many steps, one behind another or all on one axis."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.training.curves.moments import relative_text, wall_time_text
from lanescope.core.training.media.ridges import Ridges, invalid_count
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.picture_saving import save_in_background
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme
from lanescope.widgets.training.media.ridge_drawing import RidgeDrawing
from lanescope.widgets.training.media.ridge_layout import RidgeLayout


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

    def drawing(self, ridges: Ridges) -> RidgeDrawing:
        return RidgeDrawing(ridges, self.depth_axis, self.size(), self.font())

    def export(self, path: Path, title: str) -> None:
        if ridges := self.ridges:
            save = partial(save_titled_picture, path, title, self.size(), self.drawing(ridges).draw)
            save_in_background(self, path, save)

    def paintEvent(self, _: QPaintEvent) -> None:
        if not self.ridges:
            return
        if not self._drawn or self._drawn[1].devicePixelRatio() != self.devicePixelRatioF():
            pixmap = QPixmap(self.size() * self.devicePixelRatioF())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            drawing = self.drawing(self.ridges)
            self._drawn = drawing.places, pixmap
            with QPainter(pixmap) as painter:
                drawing.draw(painter)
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
