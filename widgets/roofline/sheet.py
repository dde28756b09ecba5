"""A picture of roofline plots, with a title and sentences above them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from lanescope.widgets.pictures import save_picture
from lanescope.widgets.plain import shortened
from lanescope.widgets.roofline.plot import RooflinePlot
from lanescope.widgets.theme import theme

_MARGIN, _GAP, _LONGEST_TEXT = 8, 6, 600
_WRAPPED = Qt.TextFlag.TextWordWrap


class TitledPlot(NamedTuple):
    title: str
    # At the size that it has in the picture.
    plot: RooflinePlot
    footnote: str


class _Text(NamedTuple):
    text: str
    place: QRect
    font: QFont
    role: str


def save_sheet(
    path: Path,
    width: int,
    title: str,
    lines: Sequence[str],
    warning: str,
    figures: Sequence[TitledPlot],
) -> None:
    """As many figures stand side by side as fit. Raises OSError."""
    texts: list[_Text] = []
    corners: list[tuple[int, int]] = []

    def write(text: str, left: int, top: int, room: int, role: str, size: float = 0) -> int:
        """Gives the next free top. A `size` makes it a heading, of one line."""
        font, text = QFont(), shortened(text, _LONGEST_TEXT)
        place = QRect(left + _MARGIN, top, room - 2 * _MARGIN, 0)
        if size:
            font.setBold(True)
            font.setPointSizeF(font.pointSizeF() * size)
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, place.width())
        if not text:
            return top
        place.setHeight(QFontMetrics(font).boundingRect(place, _WRAPPED, text).height())
        texts.append(_Text(text, place, font, role))
        return place.bottom() + _GAP

    bottom = write(title, 0, _MARGIN, width, "text", size=1.4)
    for line in lines:
        bottom = write(line, 0, bottom, width, "text")
    bottom = write(warning, 0, bottom, width, "warning")
    left, top = width, bottom
    for figure in figures:
        room = figure.plot.width()
        if left + room > width:
            left, top = 0, bottom + 2 * _GAP
        below = write(figure.title, left, top, room, "text", size=1.1)
        corners.append((left, below))
        below = write(figure.footnote, left, below + figure.plot.height(), room, "quiet_text")
        left, bottom = left + room, max(bottom, below)
    size = QSize(width, bottom + _MARGIN)

    def draw(painter: QPainter) -> None:
        painter.fillRect(0, 0, size.width(), size.height(), theme().colour("base"))
        for each in texts:
            painter.setFont(each.font)
            painter.setPen(theme().colour(each.role))
            painter.drawText(each.place, _WRAPPED | Qt.TextFlag.TextDontClip, each.text)
        for figure, corner in zip(figures, corners, strict=True):
            painter.save()
            painter.translate(*corner)
            figure.plot.draw(painter)
            painter.restore()

    save_picture(path, size, 2.0, draw)
