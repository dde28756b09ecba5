"""How busy each pipe was, as bars in percent, each above the baseline's."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter

from lanescope.core.operator.amounts import ABSENT, amount, exact_percentage, percentage, signed
from lanescope.core.operator.by_unit import unit_title
from lanescope.core.operator.comparing import difference
from lanescope.core.operator.compute_workload import PipePair
from lanescope.core.operator.model import Number, PipeUse
from lanescope.widgets.language import tr
from lanescope.widgets.operator.scrolled_picture import ScrolledPicture
from lanescope.widgets.operator.signs import sign_role
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

_MARGIN, _GAP, _ROW_GAP, _SWATCH = 8, 10, 6, 14
_LABEL_SHARE, _TICKS, _LEAST_WIDTH = 0.36, 5, 440
_BASELINE_FILL_OPACITY = 0.2
_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignRight | _Align.AlignVCenter


def _percent(pipe: PipeUse | None) -> Number:
    return pipe.percent if pipe else None


def _change(pair: PipePair) -> Number:
    return difference(_percent(pair.own), _percent(pair.baseline))


def _paint_bar(painter: QPainter, bar: QRect, is_baseline: bool) -> None:
    """The baseline's is hollow, so that telling them apart needs no colour."""
    if is_baseline:
        fill = theme().colour("rise")
        fill.setAlphaF(_BASELINE_FILL_OPACITY)
        painter.setPen(theme().colour("rise"))
        painter.setBrush(fill)
        painter.drawRect(bar.adjusted(0, 0, -1, -1))
    else:
        painter.fillRect(bar, theme().colour("counter"))


class PipeBars(ScrolledPicture):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(_LEAST_WIDTH)
        self.show_pipes((), "", is_compared=False)

    def show_pipes(self, pairs: Sequence[PipePair], title: str, is_compared: bool) -> None:
        self.pairs, self._title, self._sides = pairs, title, 2 if is_compared else 1
        # A CSV file's shares can pass 100.
        longest = max((_percent(p) or 0 for pair in pairs for p in pair[2:]), default=0)
        self._step = max(math.ceil(longest / _TICKS / 10) * 10.0, 100 / _TICKS)
        self.rearrange()

    def arrange(self) -> int:
        metrics = self.fontMetrics()
        width_of, self._line = metrics.horizontalAdvance, metrics.height()
        most = round(self.width() * _LABEL_SHARE)
        units = max((width_of(unit_title(pair.unit)) for pair in self.pairs), default=0)
        names = max((width_of(pair.name) for pair in self.pairs), default=0)
        self._name_left = _MARGIN + min(units + 2, most // 3) + _GAP
        left = min(self._name_left + names + 2, _MARGIN + most) + _GAP
        spare = width_of(percentage(self._step * _TICKS)) + _GAP
        if self._sides > 1:
            spare += width_of(tr("compare.difference")) + _GAP
        self._pitch = self._line * self._sides + _ROW_GAP
        top, width = _MARGIN + self._line + _ROW_GAP, self.width() - left - spare - _MARGIN
        self._plot = QRect(left, top, width, len(self.pairs) * self._pitch)
        return self._plot.bottom() + self._line + _MARGIN

    def place_of(self, index: int) -> QRect:
        top = self._plot.top() + index * self._pitch
        return QRect(_MARGIN, top, self.width() - 2 * _MARGIN, self._pitch)

    def tip_at(self, point: QPoint) -> str:
        index = (point.y() - self._plot.top()) // self._pitch
        if not 0 <= index < len(self.pairs):
            return ""
        pair = self.pairs[index]
        cycles = [pipe.cycles if pipe else None for pipe in (pair.own, pair.baseline)]
        lines = [
            tr("compute.use", percent=percentage(_percent(pipe)), cycles=amount(count))
            if pipe
            else ABSENT
            for pipe, count in zip((pair.own, pair.baseline), cycles, strict=True)
        ]
        if self._sides > 1:
            changes = signed(_change(pair), exact_percentage), signed(difference(*cycles))
            lines.append(tr("compute.use", percent=changes[0], cycles=changes[1]))
            sides = "comparison", "baseline", "difference"
            lines = [f"{tr(f'compare.{s}')}: {line}" for s, line in zip(sides, lines, strict=True)]
        else:
            del lines[1]
        return tooltip(*lines, title=f"{unit_title(pair.unit)} · {pair.name}")

    def draw(self, painter: QPainter, wanted: QRect) -> None:
        self._draw_heading(painter)
        self._draw_axis(painter)
        for index, pair in enumerate(self.pairs):
            if (place := self.place_of(index)).intersects(wanted):
                self._draw_labels(painter, pair, place)
                self._draw_bars(painter, pair, place.top() + _ROW_GAP // 2)

    def _x_of(self, percent: float) -> int:
        return self._plot.left() + round(percent / self._step / _TICKS * self._plot.width())

    def _write(self, painter: QPainter, place: QRect, text: str, role: str, side: _Align) -> None:
        painter.setPen(theme().colour(role))
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, place.width())
        painter.drawText(place, side, text)

    def _draw_heading(self, painter: QPainter) -> None:
        width_of = self.fontMetrics().horizontalAdvance
        rest = QRect(_MARGIN, _MARGIN, self.width() - 2 * _MARGIN, self._line)
        if self._sides > 1:
            self._write(painter, rest, tr("compare.difference"), "quiet_text", _RIGHT)
            rest.setRight(rest.right() - width_of(tr("compare.difference")) - _GAP)
            for side in ("baseline", "comparison"):
                name = tr(f"compare.{side}")
                rest.setRight(rest.right() - _GAP)
                self._write(painter, rest, name, "text", _RIGHT)
                rest.setRight(rest.right() - width_of(name) - _SWATCH - _ROW_GAP)
                swatch = QRect(rest.right(), rest.top() + 3, _SWATCH, self._line - 6)
                _paint_bar(painter, swatch, side == "baseline")
        self._write(painter, rest, self._title, "text", _LEFT)

    def _draw_axis(self, painter: QPainter) -> None:
        plot, room = self._plot, self._plot.width() // _TICKS
        widest = self.fontMetrics().horizontalAdvance(exact_percentage(self._step * _TICKS))
        for tick in range(_TICKS + 1):
            x, label = (
                plot.left() + plot.width() * tick // _TICKS,
                exact_percentage(tick * self._step),
            )
            painter.fillRect(x, plot.top(), 1, plot.height(), theme().colour("rule"))
            if widest < room:
                place = QRect(x - room // 2, plot.bottom() + 2, room, self._line)
                self._write(painter, place, label, "quiet_text", _Align.AlignCenter)

    def _draw_labels(self, painter: QPainter, pair: PipePair, place: QRect) -> None:
        unit, name = QRect(place), QRect(place)
        unit.setRight(self._name_left - _GAP)
        name.setCoords(self._name_left, place.top(), self._plot.left() - _GAP, place.bottom())
        self._write(painter, unit, unit_title(pair.unit), "quiet_text", _LEFT)
        self._write(painter, name, pair.name, "text", _LEFT)
        if self._sides > 1:
            change = _change(pair)
            self._write(painter, place, signed(change, exact_percentage), sign_role(change), _RIGHT)

    def _draw_bars(self, painter: QPainter, pair: PipePair, top: int) -> None:
        for side, pipe in enumerate((pair.own, pair.baseline)[: self._sides]):
            percent, left = _percent(pipe), self._plot.left()
            line = QRect(left, top + side * self._line, self.width(), self._line)
            if percent:
                bar = line.adjusted(0, 1, 0, -1)
                bar.setWidth(max(self._x_of(percent) - left, 2))
                _paint_bar(painter, bar, is_baseline=bool(side))
            line.setLeft(self._x_of(percent or 0) + _ROW_GAP)
            self._write(painter, line, percentage(percent), "quiet_text" if side else "text", _LEFT)
