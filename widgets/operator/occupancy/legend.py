"""The key to the tiles' colours."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from lanescope.core.operator.core_grid import Standing
from lanescope.core.operator.levels import HIGHEST_LEVEL
from lanescope.widgets.language import tr
from lanescope.widgets.operator.occupancy.tiles import mark, paint_ground
from lanescope.widgets.theme import theme

_SWATCH, _TEXT_GAP, _ENTRY_GAP, _LINE_GAP = 20, 4, 14, 4


class _Entry(NamedTuple):
    standing: Standing
    levels: list[int | None]
    text: str
    place: QRect


def _groups() -> Iterator[tuple[Standing, list[int | None]]]:
    for standing, levels in groupby(range(HIGHEST_LEVEL + 1), Standing.of_level):
        yield standing, list(levels)
    yield Standing.EQUAL, [None]
    yield Standing.IDLE, [None]


class LevelLegend:
    """It wraps at `right`."""

    def __init__(self, metrics: QFontMetrics, corner: QPoint, right: int) -> None:
        self._entries: list[_Entry] = []
        left, top, height = corner.x(), corner.y(), metrics.height() + 2
        for standing, levels in _groups():
            text = tr(f"occupancy.standing.{standing.value}")
            width = len(levels) * _SWATCH + _TEXT_GAP + metrics.horizontalAdvance(text) + 2
            if left > corner.x() and left + width > right:
                left, top = corner.x(), top + height + _LINE_GAP
            self._entries.append(_Entry(standing, levels, text, QRect(left, top, width, height)))
            left += width + _ENTRY_GAP
        self.bottom = top + height

    def paint(self, painter: QPainter) -> None:
        for standing, levels, text, place in self._entries:
            for index, level in enumerate(levels):
                swatch = place.translated(index * _SWATCH, 0)
                swatch.setWidth(_SWATCH - 1)
                painter.setPen(paint_ground(painter, swatch, standing, level))
                painter.drawText(swatch, Qt.AlignmentFlag.AlignCenter, mark(standing, level))
            painter.setPen(theme().colour("quiet_text"))
            beside = place.adjusted(len(levels) * _SWATCH + _TEXT_GAP, 0, 0, 0)
            painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, text)
