"""The strip below the diagram: the colour bar, and notes on how to read the labels."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from lanescope.core.operator.diagram.figures import Line, Style
from lanescope.core.operator.diagram.layout import Box
from lanescope.widgets.language import tr
from lanescope.widgets.operator.memory.colours import peak_colour, scale_stops
from lanescope.widgets.operator.memory.lettering import Lettering

_LINE_HEIGHT, _GAP, _ENTRY_GAP = 18, 6, 22
_BAR_WIDTH, _BAR_HEIGHT, _SWATCH_WIDTH, _SWATCH_HEIGHT = 130, 8, 22, 2
# Its width, and what draws it in a box.
_Piece = tuple[float, Callable[[QPainter, Box], None]]


class Key:
    def __init__(self, notes: Sequence[Line], lettering: Lettering) -> None:
        def words(line: Line) -> _Piece:
            return lettering.size([line])[0], partial(_write, lettering, line)

        def quiet(text: str) -> _Piece:
            return words(((text, Style.QUIET),))

        name, unknown = tr("memory_workload.figure.peak_percent"), tr("memory_workload.no_peak")
        self._entries: list[list[_Piece]] = [
            [quiet(name), quiet("0%"), (_BAR_WIDTH, _draw_bar), quiet("100%")],
            [(_SWATCH_WIDTH, _draw_swatch), quiet(unknown)],
            *([words(note)] for note in notes),
        ]
        self.least_width = max(map(_width, self._entries))

    def height(self, width: float) -> float:
        return len(self._lines(width)) * _LINE_HEIGHT

    def draw(self, painter: QPainter, top: float, width: float) -> None:
        for line in self._lines(width):
            left = (width - _line_width(line)) / 2
            for entry in line:
                for size, draw in entry:
                    draw(painter, Box(left, top, left + size, top + _LINE_HEIGHT))
                    left += size + _GAP
                left += _ENTRY_GAP - _GAP
            top += _LINE_HEIGHT

    def _lines(self, width: float) -> list[list[list[_Piece]]]:
        lines = [self._entries[:1]]
        for entry in self._entries[1:]:
            if _line_width([*lines[-1], entry]) > width:
                lines.append([])
            lines[-1].append(entry)
        return lines


def _width(entry: list[_Piece]) -> float:
    return sum(size + _GAP for size, _ in entry) - _GAP


def _line_width(line: list[list[_Piece]]) -> float:
    return sum(_width(entry) + _ENTRY_GAP for entry in line) - _ENTRY_GAP


def _write(lettering: Lettering, line: Line, painter: QPainter, box: Box) -> None:
    lettering.write(painter, [line], box)


def _strip(box: Box, height: float) -> QRectF:
    return QRectF(box.left, box.centre[1] - height / 2, box.right - box.left, height)


def _draw_bar(painter: QPainter, box: Box) -> None:
    gradient, stops = QLinearGradient(box.left, 0, box.right, 0), scale_stops()
    for index, colour in enumerate(stops):
        gradient.setColorAt(index / (len(stops) - 1), colour)
    painter.fillRect(_strip(box, _BAR_HEIGHT), gradient)


def _draw_swatch(painter: QPainter, box: Box) -> None:
    painter.fillRect(_strip(box, _SWATCH_HEIGHT), peak_colour(None))
