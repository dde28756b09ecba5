"""Saves a drawing as PNG or as vector SVG."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from lanescope.core.stored import replace_bytes
from lanescope.widgets.theme import theme

SUFFIXES = ("png", "svg")
_CSS_DPI = 96
_TITLE_HEIGHT, _TITLE_MARGIN = 28, 8
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
# A reader that lacks our fonts needs a generic family to fall back on.
_FONT = re.compile(rb'(<g [^<>]*font-family="[^"]*)')


def is_vector(path: Path) -> bool:
    return path.suffix.lower() == ".svg"


def save_picture(path: Path, size: QSize, scale: float, draw: Callable[[QPainter], None]) -> None:
    """`size` is in logical pixels; `scale` sharpens a PNG. Raises OSError."""
    if is_vector(path):
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(_CSS_DPI)
        generator.setSize(size)
        generator.setViewBox(QRect(0, 0, size.width(), size.height()))
        generator.setTitle(path.stem)
        generator.setDescription("Lanescope")
        with QPainter(generator) as painter:
            draw(painter)
        text = _NOT_XML.sub(b" ", bytes(buffer.data().data()))
        replace_bytes(path, _FONT.sub(rb"\1,sans-serif", text))
        return
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    with QPainter(image) as painter:
        draw(painter)
    save_png(path, image)


def save_png(path: Path, image: QImage) -> None:
    """Raises OSError, where Qt would not say why it cannot."""
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    replace_bytes(path, buffer.data().data())


def save_titled_picture(
    path: Path, title: str, size: QSize, draw: Callable[[QPainter], None]
) -> None:
    """`size` is the drawing's, under the title."""

    def draw_all(painter: QPainter) -> None:
        strip = QRect(0, 0, size.width(), _TITLE_HEIGHT)
        painter.fillRect(strip, theme().colour("base"))
        painter.setPen(theme().colour("text"))
        painter.setFont(QGuiApplication.font())
        strip.adjust(_TITLE_MARGIN, 0, -_TITLE_MARGIN, 0)
        text = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, strip.width())
        painter.drawText(strip, Qt.AlignmentFlag.AlignVCenter, text)
        painter.translate(0, _TITLE_HEIGHT)
        draw(painter)

    save_picture(path, size + QSize(0, _TITLE_HEIGHT), 2.0, draw_all)
