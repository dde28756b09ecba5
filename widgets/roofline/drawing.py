"""A roofline's roofs and points in pixels, for the screen and for export alike."""

import math
from collections.abc import Collection, Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from lanescope.core.native.compiler import Array
from lanescope.core.roofline.chart import Ceiling, RooflineChart
from lanescope.core.roofline.crowding import FEW, uncovered
from lanescope.widgets.charts.legend import curve_colour
from lanescope.widgets.language import tr
from lanescope.widgets.roofline.markers import CIRCLE, draw_shape, dress, sprite
from lanescope.widgets.theme import theme

_LARGE_DOT, _RIDGE_DOT, _REACH, _ARROW_HEAD, _LABEL_GAP = 13.0, 6.0, 4.0, 7.0, 6.0
# Of the ground behind a label, which points or another roof would make unreadable.
_VEIL_ALPHA = 170


class Drawing:
    """Set `frame` and `view` before use."""

    def __init__(self, chart: RooflineChart) -> None:
        self.chart, count = chart, len(chart.tops_s)
        # The data's frame in pixels, and the powers of ten at its edges, across and up.
        self.frame, self.view = QRectF(), [[0.0, 1.0], [0.0, 1.0]]
        self.marked: int | None = None
        self._is_drawn, self._is_cloud = chart.is_drawn, chart.sizes is not None
        self._x, self._y = (
            np.log10(np.where(self._is_drawn, each, 1).astype(np.float64))
            for each in (chart.ops_per_byte, chart.tops_s)
        )
        self._groups = np.zeros(count, np.int64) if chart.groups is None else chart.groups
        self._sizes = np.full(count, _LARGE_DOT) if chart.sizes is None else chart.sizes
        self._is_hollow = np.zeros(count, bool) if chart.is_baseline is None else chart.is_baseline
        self.hide((), hides_baseline=False)

    def hide(self, groups: Collection[int], hides_baseline: bool) -> None:
        is_hidden = np.isin(self._groups, list(groups)) | (self._is_hollow & hides_baseline)
        self._is_shown = self._is_drawn & ~is_hidden
        self._ceilings = [
            each
            for each in self.chart.ceilings
            if each.group not in groups and not (each.is_baseline and hides_baseline)
        ]

    def pixel_of(self, index: int) -> QPointF:
        return self._pixel(self._x[index], self._y[index])

    def shows(self, index: int) -> bool:
        return bool(self._is_shown[index]) and self.frame.contains(self.pixel_of(index))

    def is_out_of_frame(self, index: int) -> bool:
        return bool(self._is_shown[index]) and not self.shows(index)

    def point_at(self, pixel: QPointF) -> int | None:
        """The nearest that the pixel touches. A hollow point gives way to one in its place."""
        shown, x, y = self._in_sight()
        distances = np.hypot(x - pixel.x(), y - pixel.y())
        touched = np.flatnonzero(distances <= self._sizes[shown] / 2 + _REACH)
        if not len(touched):
            return None
        return int(shown[touched[(distances[touched] + self._is_hollow[shown[touched]]).argmin()]])

    def ridges_at(self, pixel: QPointF) -> list[Ceiling]:
        return [each for each, at in self._ridges() if QLineF(at, pixel).length() <= _RIDGE_DOT]

    def paint(self, painter: QPainter, scale: float | None = None) -> None:
        """With the screen's `scale`, a crowd is drawn from bitmaps."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._is_cloud:  # it would bury the roofs
            self._paint_points(painter, scale)
        else:
            self._paint_stems(painter)
        self._paint_roofs(painter)
        for start, end in self.chart.arrows:
            if self.shows(start) and self.shows(end):
                self._paint_arrow(painter, start, end)
        if not self._is_cloud:
            self._paint_points(painter, None)
        painter.setPen(theme().colour("text"))
        veil = theme().colour("base")
        veil.setAlpha(_VEIL_ALPHA)
        for text, place in self.labels(QFontMetricsF(painter.font())):
            painter.fillRect(place, veil)
            painter.drawText(place, Qt.AlignmentFlag.AlignRight, text)
        if self.marked is not None and self.shows(self.marked):
            self._paint_mark(painter, self.marked)

    def labels(self, metrics: QFontMetricsF) -> Iterator[tuple[str, QRectF]]:
        """Each is above its flat top, and moves up to be clear of the others."""
        tops = {
            (each.peak_tops_s, _label(each)): self._pixel(0, math.log10(each.peak_tops_s)).y()
            for each in self._ceilings
            if each.peak_tops_s
        }
        room, height = self.frame.adjusted(_LABEL_GAP, 0, -_LABEL_GAP, 0), metrics.height()
        lines = [QRectF(room.left(), y - 2, room.width(), 3) for y in tops.values()]
        taken: list[QRectF] = []
        for (_, whole), y in sorted(tops.items(), key=lambda top: -top[1]):
            if not room.top() <= y <= room.bottom():
                continue
            text = metrics.elidedText(whole, Qt.TextElideMode.ElideMiddle, room.width() - 2)
            width = metrics.horizontalAdvance(text) + 2
            place = QRectF(room.right() - width, y - height - 3, width, height)
            while others := [each for each in lines + taken if each.intersects(place)]:
                place.moveBottom(min(each.top() for each in others) - 1)
            if place.top() >= room.top():
                taken.append(place)
                yield text, place

    def _pixels(self, x: Array | float, y: Array | float) -> tuple[Array, Array]:
        (left, right), (bottom, top) = self.view
        return (
            np.asarray(self.frame.left() + (x - left) / (right - left) * self.frame.width()),
            np.asarray(self.frame.top() + (top - y) / (top - bottom) * self.frame.height()),
        )

    def _pixel(self, x: float, y: float) -> QPointF:
        return QPointF(*map(float, self._pixels(x, y)))

    def _in_sight(self) -> tuple[Array, Array, Array]:
        (x, y), frame = self._pixels(self._x, self._y), self.frame
        inside = (frame.left() <= x) & (x <= frame.right())
        inside &= (frame.top() <= y) & (y <= frame.bottom())
        shown = np.flatnonzero(inside & self._is_shown)
        return shown, x[shown], y[shown]

    def _ridges(self) -> Iterator[tuple[Ceiling, QPointF]]:
        """Those in sight."""
        for each in self._ceilings:
            if each.ridge and each.peak_tops_s:
                pixel = self._pixel(math.log10(each.ridge), math.log10(each.peak_tops_s))
                if self.frame.contains(pixel):
                    yield each, pixel

    def _corners(self, ceiling: Ceiling) -> list[QPointF]:
        """Cut to the frame here, since Qt writes no clipping into an SVG."""
        slope, peak = (
            math.log10(figure) if figure else math.inf
            for figure in (ceiling.bandwidth_tb_s, ceiling.peak_tops_s)
        )
        (left, right), (bottom, top) = self.view
        left, right = max(left, bottom - slope), min(right, top - slope) if peak > top else right
        if peak < bottom or left >= right:
            return []
        stops = left, min(max(peak - slope, left), right), right
        return [self._pixel(x, min(slope + x, peak)) for x in stops]

    def _paint_roofs(self, painter: QPainter) -> None:
        roofs = [each for each in self._ceilings if each.bandwidth_tb_s or each.peak_tops_s]
        # Series often share a roof. Each later one is then dashed, so that all colours show.
        twins: dict[tuple[float | None, ...], list[Ceiling]] = {}
        for each in sorted(roofs, key=lambda each: (not each.is_baseline, each.ridge or 0)):
            figures = each.bandwidth_tb_s, each.peak_tops_s, each.is_baseline
            twins.setdefault(figures, []).append(each)
        for same in twins.values():
            for nth, each in enumerate(same):
                pen = QPen(_colour(each), 1.2 if each.is_baseline else 1.8)
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                if each.is_baseline:
                    pen.setDashPattern([2, 3])
                elif nth:
                    pen.setDashPattern([8 * (len(same) - nth), 8 * nth])
                painter.setPen(pen)
                painter.drawPolyline(self._corners(each))
        for each, pixel in self._ridges():
            dress(painter, _colour(each), each.is_baseline)
            draw_shape(painter, pixel, _RIDGE_DOT, CIRCLE)

    def _paint_stems(self, painter: QPainter) -> None:
        """From each point to its own roof: another series' roof may well be nearer."""
        roofs = {each.group: each for each in self._ceilings if not each.is_baseline}
        for index in self._in_sight()[0].tolist():
            roof = roofs.get(int(self._groups[index]))
            if roof and roof.bandwidth_tb_s and roof.peak_tops_s and not self._is_hollow[index]:
                limit = min(roof.bandwidth_tb_s * self.chart.ops_per_byte[index], roof.peak_tops_s)
                end = self._pixel(self._x[index], sorted((math.log10(limit), *self.view[1]))[1])
                painter.setPen(QPen(_colour(roof), 0.8, Qt.PenStyle.DotLine))
                painter.drawLine(self.pixel_of(index), end)

    def _paint_arrow(self, painter: QPainter, start: int, end: int) -> None:
        line = QLineF(self.pixel_of(start), self.pixel_of(end))
        before, after = (float(self._sizes[index]) / 2 + 1 for index in (start, end))
        if (head := min(line.length() - before - after, _ARROW_HEAD)) > 2:
            step = (line.p2() - line.p1()) / line.length()
            tip, aside = line.p2() - step * after, QPointF(-step.y(), step.x()) * head * 0.45
            neck, colour = tip - step * head, curve_colour(int(self._groups[end]))
            painter.setPen(QPen(colour, 1))
            painter.setBrush(colour)
            painter.drawLine(line.p1() + step * before, neck)
            painter.drawPolygon([tip, neck + aside, neck - aside])

    def _paint_points(self, painter: QPainter, scale: float | None) -> None:
        shown, x, y = self._in_sight()
        kept = uncovered(x, y, self._sizes[shown], self._groups[shown])
        styles = (each[shown[kept]] for each in (self._groups, self._sizes, self._is_hollow))
        points = zip(*(each.tolist() for each in (x[kept], y[kept], *styles)), strict=True)
        if scale and len(shown) > FEW:
            bitmaps = {}
            for across, down, group, size, is_hollow in points:
                if (style := (group, round(size), is_hollow)) not in bitmaps:
                    bitmaps[style] = sprite(*style, scale)
                edge = size / 2 + 1.5
                painter.drawPixmap(int(across - edge), int(down - edge), bitmaps[style])
            return
        for across, down, group, size, is_hollow in points:
            dress(painter, curve_colour(group), is_hollow, self._is_cloud)
            draw_shape(painter, QPointF(across, down), size, CIRCLE if self._is_cloud else group)

    def _paint_mark(self, painter: QPainter, index: int) -> None:
        centre, size = self.pixel_of(index), float(self._sizes[index])
        group = int(self._groups[index])
        dress(painter, curve_colour(group), bool(self._is_hollow[index]))
        draw_shape(painter, centre, size, CIRCLE if self._is_cloud else group)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for role, width in (("base", 4), ("text", 2)):
            painter.setPen(QPen(theme().colour(role), width))
            draw_shape(painter, centre, size + 10, CIRCLE)


def _colour(ceiling: Ceiling) -> QColor:
    return theme().colour("quiet_text") if ceiling.group is None else curve_colour(ceiling.group)


def _label(ceiling: Ceiling) -> str:
    side = tr("compare.baseline") * ceiling.is_baseline
    parts = side, ceiling.label, f"{ceiling.peak_tops_s:,.4g} TOps/s"
    return " · ".join(part for part in parts if part)
