"""What surrounds a chart's lines: its legend, axes and grid."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from lanescope.core.training.curves import ticks
from lanescope.core.training.curves.line import XMode
from lanescope.core.training.curves.moments import local_time, time_unit
from lanescope.core.training.curves.ticks import Tick
from lanescope.core.training.curves.view import View
from lanescope.widgets.language import tr
from lanescope.widgets.theme import theme

_Align = Qt.AlignmentFlag
_MARGIN, _GAP, _SWATCH = 10, 6, 16
# The room between labels, and the height that earns the legend a row.
_X_ROOM, _Y_ROOM, _HEIGHT_PER_ROW = 26, 24, 110
# Wide enough for most labels, so that the frame stays still while they change.
_AXIS_WIDTH = 38
# With a scale for each line, axes take at most this share of the width.
_AXES_SHARE = 0.4


class Axes:
    def __init__(self, view: View, legend: Mapping[str, QColor], size: QSize, font: QFont) -> None:
        self._view, self._legend, self._size, self._font = view, legend, size, QFont(font)
        self._font.setPointSizeF(font.pointSizeF() * 0.9)
        self._metrics = QFontMetricsF(self._font)
        self._row = self._metrics.height() + 2
        self._entries = self._place_legend()
        top = max((place.bottom() for place, _, _ in self._entries), default=0) + _MARGIN
        self.frame = QRectF(0, top, size.width(), max(size.height() - top - 2 * self._row - 6, 1))
        self._scales = self._place_scales()
        self.frame.setWidth(max(min(self.frame.width(), size.width() - 14 - self.frame.left()), 1))
        self._x_ticks, self._x_title = self._x_axis()

    def draw(self, painter: QPainter) -> None:
        frame, colours = self.frame, theme()
        painter.fillRect(0, 0, self._size.width(), self._size.height(), colours.colour("base"))
        painter.setFont(self._font)
        self._draw_legend(painter)
        self._draw_scales(painter)
        for tick in self._x_ticks:
            x, width = frame.left() + tick.fraction * frame.width(), self._width(tick.label) + 2
            painter.setPen(colours.colour("rule"))
            painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
            painter.setPen(colours.colour("quiet_text"))
            left = max(min(x - width / 2, self._size.width() - width - 2), 0)
            place = QRectF(left, frame.bottom() + 3, width, self._row)
            painter.drawText(place, _Align.AlignCenter, tick.label)
        painter.setPen(colours.colour("quiet_text"))
        place = QRectF(frame.left(), frame.bottom() + 2 + self._row, frame.width(), self._row)
        painter.drawText(place, _Align.AlignCenter, self._x_title)
        painter.setPen(colours.colour("busy"))
        painter.drawLine(QLineF(frame.bottomLeft(), frame.bottomRight()))

    def _width(self, text: str) -> float:
        return self._metrics.horizontalAdvance(text)

    def _place_legend(self) -> list[tuple[QRectF, str, QColor | None]]:
        """Names that find no room are counted at the end."""
        entries: list[tuple[QRectF, str, QColor | None]] = []
        room, rows = self._size.width() - 2 * _MARGIN, self._size.height() // _HEIGHT_PER_ROW
        left, row, count_width = 0.0, 0, self._width(f"+{len(self._legend):,}") + 2
        for index, (name, colour) in enumerate(self._legend.items()):
            text = self._metrics.elidedText(
                name, Qt.TextElideMode.ElideMiddle, room - _SWATCH - count_width - 2 * _GAP - 2
            )
            width = _SWATCH + self._width(text) + 2
            if left and left + width > room and row + 1 < rows:
                left, row = 0, row + 1
            place = QRectF(_MARGIN + left, row * self._row, width, self._row)
            needs_count = row + 1 >= rows and index + 1 < len(self._legend)
            if left and left + width + needs_count * (count_width + 2 * _GAP) > room:
                place.setWidth(count_width)
                return [*entries, (place, f"+{len(self._legend) - index:,}", None)]
            entries.append((place, text, colour))
            left += width + 2 * _GAP
        return entries

    def _place_scales(self) -> list[tuple[float, int, list[Tick], QColor]]:
        """Each one's edge, the side of its labels, its ticks and colour. Narrows the frame."""
        view, frame = self._view, self.frame
        shared = {"": theme().colour("quiet_text")}
        columns: list[tuple[float, list[Tick], QColor]] = []
        for name, colour in (self._legend if view.has_own_scales else shared).items():
            make = ticks.log_ticks if view.lines.options.is_log else ticks.linear_ticks
            marks = make(view.y(name), self._fits_up)
            width = max([_AXIS_WIDTH, *(self._width(tick.label) for tick in marks)]) + 2 * _GAP
            if columns and width + sum(each[0] for each in columns) > _AXES_SHARE * frame.width():
                break
            columns.append((width, marks, colour))
        scales = []
        for index, (width, marks, colour) in reversed(list(enumerate(columns))):
            side = 1 if index % 2 else -1
            frame.adjust(width * (side < 0), 0, -width * (side > 0), 0)
            scales.append((frame.left() if side < 0 else frame.right(), side, marks, colour))
        return scales

    def _fits_up(self, marks: list[Tick]) -> bool:
        gap = min(b.fraction - a.fraction for a, b in pairwise(marks)) * self.frame.height()
        return gap >= max(_Y_ROOM, self.frame.height() / 14)

    def _fits_across(self, marks: list[Tick]) -> bool:
        gap = (marks[1].fraction - marks[0].fraction) * self.frame.width()
        widest = max(self._width(tick.label) for tick in marks)
        # A label at an end is pushed inwards by up to half its width.
        return gap >= max(widest + _X_ROOM, 1.5 * widest, self.frame.width() / 14)

    def _x_axis(self) -> tuple[list[Tick], str]:
        span, lines = self._view.x, self._view.lines
        title = tr(f"curves.x.{lines.options.x_mode.value}")
        if lines.options.x_mode is XMode.STEP:
            return ticks.step_ticks(span, self._fits_across, lines.origin), title
        if lines.options.x_mode is XMode.RELATIVE:
            unit, sign = time_unit(span.high - span.low)
            return ticks.linear_ticks(span, self._fits_across, unit), f"{title} ({sign})"
        start = local_time(span.low) if local_time(span.high) else None
        title += f" ({start:%Y-%m-%d})" if start else " (s)"
        return ticks.clock_ticks(span, self._fits_across), title

    def _draw_legend(self, painter: QPainter) -> None:
        painter.setPen(theme().colour("text"))
        for place, text, colour in self._entries:
            if colour:
                painter.fillRect(QRectF(place.left(), place.center().y() - 1, 12, 3), colour)
            indent = _SWATCH if colour else 0
            painter.drawText(place.adjusted(indent, 0, 0, 0), _Align.AlignVCenter, text)

    def _draw_scales(self, painter: QPainter) -> None:
        frame, width = self.frame, self._size.width()
        for edge, side, marks, colour in self._scales:
            if self._view.has_own_scales:
                painter.setPen(colour)
                painter.drawLine(QLineF(edge, frame.top(), edge, frame.bottom()))
            for tick in marks:
                y = frame.bottom() - tick.fraction * frame.height()
                if self._view.has_own_scales:
                    painter.drawLine(QLineF(edge, y, edge + 3 * side, y))
                else:
                    painter.setPen(theme().colour("rule"))
                    painter.drawLine(QLineF(frame.left(), y, frame.right(), y))
                painter.setPen(colour)
                left = edge + _GAP if side > 0 else edge - _GAP - width
                align = _Align.AlignLeft if side > 0 else _Align.AlignRight
                place = QRectF(left, y - self._row / 2, width, self._row)
                painter.drawText(place, align | _Align.AlignVCenter, tick.label)
