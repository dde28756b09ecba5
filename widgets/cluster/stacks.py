"""A bar for each rank. Where ranks share a bar, it is that of the one most unlike the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from lanescope.core.native.compiler import Array
from lanescope.core.round_numbers import round_step
from lanescope.core.units import short_time
from lanescope.widgets.charts.drawing import CENTRE
from lanescope.widgets.cluster.axis import Axis, most_striking
from lanescope.widgets.cluster.chart import GUTTER, LINE, MARGIN, Chart
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

_WIDEST_BAR, _SWATCH, _MARK, _GRID_PITCH = 72, 10, 8, 36


@dataclass(frozen=True)
class Stacks:
    # Under the bars, and in their tooltips.
    labels: Sequence[str]
    titles: Sequence[str]
    axis_title: str
    # The parts of a bar from the bottom up, with their colours.
    parts: Mapping[str, int]
    # A row for each bar, and a column for each part.
    values: Array
    shown: Callable[[float], str] = short_time
    # What to say of the bars that have a mark, and what the mark means.
    marks: Mapping[int, str] = field(default_factory=dict)
    mark_title: str = ""
    # The first bar of each group, and its name.
    groups: Mapping[int, str] = field(default_factory=dict)


class StackChart(Chart):
    def __init__(self, across: Axis | None = None) -> None:
        super().__init__(across)
        self.stacks: Stacks | None = None
        self.current: int | None = None
        self._values: Array = np.zeros((0, 0))
        # The bars by how much they stand out, and the one that each place shows.
        self._ascending: Array = np.zeros(0)
        self._picks: Array = np.zeros(0)

    def show_stacks(self, stacks: Stacks) -> None:
        self.stacks, self._values = stacks, np.nan_to_num(stacks.values.astype(float)).clip(0)
        usual = np.median(self._values, axis=0) if len(self._values) else 0
        is_marked = np.isin(np.arange(len(self._values)), list(stacks.marks))
        self._ascending = np.lexsort((np.abs(self._values - usual).sum(axis=1), is_marked))
        self._picks = np.zeros(0)
        self.across.relabel(stacks.labels)
        self.update()

    def set_current(self, bar: int | None) -> None:
        self.current = bar
        self.update()

    def item_at(self, point: QPointF) -> int | None:
        across = self.shares_at(point)[0]
        if not len(self._picks) or not 0 <= across < 1 or point.y() < self.plot.top() - _MARK:
            return None
        return int(self._picks[int(across * len(self._picks))])

    def tip_at(self, point: QPointF) -> str:
        if not (stacks := self.stacks) or (bar := self.item_at(point)) is None:
            return ""
        amounts = zip(stacks.parts, self._values[bar].tolist(), strict=True)
        lines = [f"{name}: {stacks.shown(value)}" for name, value in amounts if value][::-1]
        if len(lines) > 1:
            lines.append(f"{tr('cluster_page.total')}: {stacks.shown(self._values[bar].sum())}")
        pooled = tr("cluster_page.pooled") * (len(self._picks) < self.across.count)
        return tooltip(*lines, stacks.marks.get(bar, ""), pooled, title=stacks.titles[bar])

    def draw(self, painter: QPainter) -> None:
        if not (stacks := self.stacks) or not len(self._values):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        top = self._draw_legend(painter, stacks) + _MARK + 4 + LINE * bool(stacks.groups)
        corner = QPointF(self.width() - MARGIN, max(self.height() - LINE - 2, top + 1))
        plot = self.plot = QRectF(QPointF(GUTTER, top), corner)
        bins = self.across.bins_of(np.arange(len(self._values)), plot.width())
        self._picks = most_striking(bins, self._ascending, self.across.bins(plot.width()))
        pitch = plot.width() / len(self._picks)
        if self.current is not None and self.current < len(bins) and bins[self.current] >= 0:
            band = QRectF(plot.left() + bins[self.current] * pitch, top, pitch, plot.height())
            painter.fillRect(band.adjusted(0, -_MARK - 2, 0, LINE), theme().colour("chosen"))
        scale = self._draw_grid(painter, stacks)
        self._draw_bars(painter, stacks, pitch, scale)
        self._draw_groups(painter, stacks, bins, pitch)
        self.draw_ticks(painter, stacks.axis_title)

    def _draw_legend(self, painter: QPainter, stacks: Stacks) -> float:
        """Returns where it ends."""
        used = zip(stacks.parts.items(), self._values.sum(axis=0).tolist(), strict=True)
        entries: list[tuple[str, int | None]] = [part for part, is_used in used if is_used]
        left, top = MARGIN, 3
        for name, colour in entries + [(stacks.mark_title, None)] * bool(stacks.marks):
            width = _SWATCH + 4 + self.widest(name)
            if left > MARGIN and left + width > self.width():
                left, top = MARGIN, top + LINE
            if colour is None:
                _draw_mark(painter, QPointF(left + _SWATCH / 2, top + (LINE + _MARK) / 2))
            else:
                painter.fillRect(left, top + 4, _SWATCH, _SWATCH, QColor(colour))
            self.write(painter, QRectF(left + _SWATCH + 4, top, width, LINE), name)
            left += width + 12
        return top + LINE

    def _draw_grid(self, painter: QPainter, stacks: Stacks) -> float:
        """Returns the pixels for a unit."""
        plot, highest = self.plot, float(self._values.sum(axis=1).max()) or 1.0
        step = round_step(highest / max(plot.height() / _GRID_PITCH, 2.5))
        step = max(step, 1) if stacks.values.dtype.kind == "i" else step
        for line in range(int(highest / step) + 1):
            y = round(plot.bottom() - line * step * plot.height() / highest)
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), theme().colour("border"))
            if line:
                self.write_in_gutter(painter, y, stacks.shown(line * step))
        return plot.height() / highest

    def _draw_bars(self, painter: QPainter, stacks: Stacks, pitch: float, scale: float) -> None:
        colours = [QColor(colour) for colour in stacks.parts.values()]
        gap = max(pitch - _WIDEST_BAR, pitch * 0.2) if pitch > 8 else 0
        tops = (self.plot.bottom() - self._values[self._picks].cumsum(axis=1) * scale).round()
        for place, (bar, ends) in enumerate(zip(self._picks.tolist(), tops.tolist(), strict=True)):
            start, bottom = self.plot.left() + place * pitch, round(self.plot.bottom())
            end = self.plot.left() + (place + 1) * pitch
            left, right = round(start + gap / 2), round(end - gap / 2)
            for colour, top in zip(colours, map(int, ends), strict=True):
                if top < bottom:
                    painter.fillRect(left, top, right - left, bottom - top, colour)
                bottom = top
            if bar in stacks.marks:  # among thin bars, its neighbours would hide it
                above = bottom if pitch > 2 * _MARK else self.plot.top()
                _draw_mark(painter, QPointF(start + pitch / 2, above - 2))

    def _draw_groups(self, painter: QPainter, stacks: Stacks, bins: Array, pitch: float) -> None:
        """Only those that are wide enough to tell apart."""
        firsts, top = [*stacks.groups, len(bins)], self.plot.top() - _MARK - 4 - LINE
        for first, end in pairwise(firsts):
            shown = bins[first:end][bins[first:end] >= 0]
            if len(shown) and (width := (shown[-1] + 1 - shown[0]) * pitch) >= 3 * MARGIN:
                place = QRectF(self.plot.left() + shown[0] * pitch + 1, top + 1, width - 2, LINE)
                painter.fillRect(place, theme().colour("card"))
                if self.widest(stacks.groups[first][:5]) < place.width():
                    self.write(painter, place, stacks.groups[first], "text", CENTRE)


def _draw_mark(painter: QPainter, tip: QPointF) -> None:
    corners = [tip, tip + QPointF(-_MARK * 0.6, -_MARK), tip + QPointF(_MARK * 0.6, -_MARK)]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme().colour("flow"))
    painter.drawPolygon(QPolygonF(corners))
    painter.restore()
