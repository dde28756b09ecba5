"""The operator types that take the most time, as a pie or as bars."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from lanescope.core.training.profiler.operators import Processor
from lanescope.widgets.charts.drawing import RIGHT, Drawing
from lanescope.widgets.charts.legend import curve_colour
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme
from lanescope.widgets.training.profiler.parts import milliseconds

_LINE, _SWATCH, _MARGIN, _SMALLEST, _LARGEST = 17, 10, 8, 110, 320


class Share(NamedTuple):
    name: str
    time: int
    percent: float
    colour: QColor

    @property
    def amounts(self) -> tuple[str, str]:
        return milliseconds(self.time), f"{self.percent:.2f}%"


def shares_of(processor: Processor, count: int) -> list[Share]:
    """So many types, and then all the others as one."""
    total = processor.time or 1
    parts = [
        (each.name, each.time, curve_colour(n)) for n, each in enumerate(processor.types[:count])
    ]
    if rest := processor.types[count:]:
        parts.append(
            (tr("profiler.other"), sum(each.time for each in rest), theme().colour("busy"))
        )
    return [Share(name, time, 100 * time / total, colour) for name, time, colour in parts]


class Pie(Drawing):
    def __init__(self, has_legend_beside: bool) -> None:
        super().__init__()
        self.shares: Sequence[Share] = ()
        self._is_beside = has_legend_beside

    def show_shares(self, shares: Sequence[Share]) -> None:
        self.shares, legend = shares, len(shares) * _LINE
        height = max(legend, _SMALLEST) if self._is_beside else legend + _SMALLEST + _MARGIN
        self.setMinimumHeight(height + _MARGIN)
        self.update()

    def draw(self, painter: QPainter) -> None:
        room, lines = QRectF(self.rect()).adjusted(_MARGIN, 4, -_MARGIN, -4), len(self.shares)
        legend = QRectF(room.left(), 0, room.width(), lines * _LINE)
        if self._is_beside:
            side = min(room.height(), room.width() / 3, _LARGEST)
            disc = QRectF(room.left(), room.center().y() - side / 2, side, side)
            legend.setLeft(disc.right() + 2 * _MARGIN)
            legend.moveTop(room.center().y() - legend.height() / 2)
        else:
            side = min(room.height() - legend.height() - _MARGIN, room.width(), _LARGEST)
            disc = QRectF(room.center().x() - side / 2, room.top(), side, side)
            legend.moveTop(disc.bottom() + _MARGIN)
        self._draw_disc(painter, disc)
        self._draw_legend(painter, legend)

    def _draw_disc(self, painter: QPainter, disc: QRectF) -> None:
        starts = accumulate((share.percent for share in self.shares), initial=0.0)
        for share, start in zip(self.shares, starts, strict=False):
            wedge = QPainterPath(disc.center())
            wedge.arcTo(disc, 90 - 3.6 * start, -3.6 * share.percent)
            wedge.closeSubpath()
            painter.fillPath(wedge, share.colour)
            if share.percent >= 1 and len(self.shares) > 1:  # or the line would cover it
                painter.strokePath(wedge, QPen(theme().colour("base")))
            self.add_tip(wedge, tooltip(*share.amounts, title=share.name))

    def _draw_legend(self, painter: QPainter, legend: QRectF) -> None:
        times, percents = (
            self.widest(*(share.amounts[at] for share in self.shares)) + _MARGIN for at in (0, 1)
        )
        for index, share in enumerate(self.shares):
            line = QRectF(legend.left(), legend.top() + index * _LINE, legend.width(), _LINE)
            swatch = QRectF(line.left(), line.center().y() - _SWATCH / 2, _SWATCH, _SWATCH)
            painter.fillRect(swatch, share.colour)
            self.write(painter, line.adjusted(_SWATCH + 6, 0, -times - percents, 0), share.name)
            time, percent = share.amounts
            self.write(painter, line.adjusted(0, 0, -percents, 0), time, "quiet_text", RIGHT)
            self.write(painter, line, percent, alignment=RIGHT)
            self.add_tip(line, tooltip(*share.amounts, title=share.name))
