"""Measures and writes the diagram's lines of text."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication, QPainter

from lanescope.core.operator.diagram.figures import Line, Style
from lanescope.core.operator.diagram.layout import Box, Size
from lanescope.widgets.theme import theme

# The size in pixels, and the colour's role.
_STYLES = {
    Style.TITLE: (14, "text"),
    Style.VALUE: (12, "text"),
    Style.QUIET: (11, "quiet_text"),
    Style.RISE: (11, "rise"),
    Style.FALL: (11, "error"),
}
_LEADING, _SPACE = 3, 5
# How far the baseline lies below the middle of a line, as a share of the font's size.
_DROP = 0.36


class Lettering:
    def __init__(self) -> None:
        self._fonts = {style: _font(style) for style in Style}
        self._metrics = {style: QFontMetricsF(font) for style, font in self._fonts.items()}

    def size(self, lines: Sequence[Line]) -> Size:
        return max(map(self._width, lines)), sum(_font_size(line) + _LEADING for line in lines)

    def write(self, painter: QPainter, lines: Sequence[Line], box: Box) -> None:
        """In the middle of the box."""
        middle, top = box.centre[0], box.centre[1] - self.size(lines)[1] / 2
        for line in lines:
            left, size = middle - self._width(line) / 2, _font_size(line)
            for text, style in line:
                painter.setFont(self._fonts[style])
                painter.setPen(theme().colour(_STYLES[style][1]))
                painter.drawText(QPointF(left, top + (size + _LEADING) / 2 + size * _DROP), text)
                left += self._metrics[style].horizontalAdvance(text) + _SPACE
            top += size + _LEADING

    def elided(self, text: str, style: Style, width: float) -> str:
        return self._metrics[style].elidedText(text, Qt.TextElideMode.ElideMiddle, width)

    def _width(self, line: Line) -> float:
        widths = (self._metrics[style].horizontalAdvance(text) for text, style in line)
        return sum(widths) + _SPACE * (len(line) - 1)


def _font_size(line: Line) -> int:
    return max(_STYLES[style][0] for _, style in line)


def _font(style: Style) -> QFont:
    font = QGuiApplication.font()
    font.setPixelSize(_STYLES[style][0])
    font.setBold(style == Style.TITLE)
    # Hinted text would not keep its width when the picture is scaled.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
