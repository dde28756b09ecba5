"""Draws frames with QPainter, where OpenGL 3.3 is missing."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lanescope.core.native.compiler import Array
from lanescope.core.trace.view.frame import SHAPE, Frame, arrow_heads, faded
from lanescope.widgets.timeline.atlas import baseline_drop

_FILL_OPACITY = 0x73


def paint_frame(painter: QPainter, frame: Frame, font: QFont, as_vectors: bool = False) -> None:
    painter.save()
    painter.scale(1 / frame.scale, 1 / frame.scale)
    painter.fillRect(0, 0, frame.width, frame.height, QColor(frame.background))
    _fill(painter, frame.backdrop)
    for line, top, bottom, ceiling, floor, colour in frame.bands.tolist():
        texels = frame.texels[int(line)]
        if as_vectors:
            _fill(painter, _runs(texels, top, bottom, (ceiling, floor), colour, frame.background))
            continue
        pixels = _counter_pixels(texels, int(bottom - top), colour) if colour else texels[None]
        image = QImage(pixels.data, frame.width, len(pixels), QImage.Format.Format_ARGB32)
        painter.setClipRect(QRectF(0, ceiling, frame.width, floor - ceiling))
        painter.drawImage(QRectF(0, top, frame.width, bottom - top), image)
    painter.setClipRect(0, 0, frame.width, frame.height)
    _write(painter, frame, font)
    _fill(painter, frame.overlay)
    _draw_arrows(painter, frame)
    painter.restore()


def _fill(painter: QPainter, shapes: Array) -> None:
    for x0, y0, x1, y1, colour in shapes.tolist():
        painter.fillRect(QRectF(x0, y0, x1 - x0, y1 - y0), QColor.fromRgba(colour))


def _runs(
    texels: Array, top: float, bottom: float, pane: tuple[float, float], colour: int, ground: int
) -> Array:
    """A band as one rectangle for each run of equal texels."""
    lefts = np.flatnonzero(np.diff(texels, prepend=0))
    shapes, values = np.empty(len(lefts), SHAPE), texels[lefts]
    shapes["x0"], shapes["x1"] = lefts, [*lefts[1:], len(texels)]
    shapes["y0"], shapes["y1"], shapes["colour"] = top, bottom, colour or values
    if colour:
        high, low = ((values >> shift & 0xFF) / 255 * (bottom - top - 1) for shift in (16, 8))
        shapes["y0"], shapes["y1"] = bottom - high - 1, bottom - low
        shapes["colour"] = faded(colour, 2 * _FILL_OPACITY)
    for edge in ("y0", "y1"):
        shapes[edge] = shapes[edge].clip(*pane)
    return shapes[(shapes["y0"] < shapes["y1"]) & (values != ground)]


def _counter_pixels(texels: Array, height: int, colour: int) -> Array:
    """As counter.frag does: a pale fill, with a line along the value."""
    top, bottom = (np.rint((texels >> shift & 0xFF) / 255 * (height - 1)) for shift in (16, 8))
    level = np.arange(height - 1, -1, -1, dtype=np.float32)[:, None]
    fill = np.where((level <= top) & (level >= bottom), np.uint32(_FILL_OPACITY << 24), 0)
    is_edge = (level == top) & (top >= bottom)
    return np.where(is_edge, np.uint32(colour), fill | np.uint32(colour & 0xFFFFFF))


def _write(painter: QPainter, frame: Frame, font: QFont) -> None:
    font = QFont(font)
    font.setPixelSize(round(font.pixelSize() * frame.scale))
    painter.setFont(font)
    metrics, drop = painter.fontMetrics(), round(baseline_drop(font))
    for (left, right, middle, colour), text in zip(frame.labels.tolist(), frame.texts, strict=True):
        painter.setPen(QColor(colour))
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(right - left))
        painter.drawText(QPointF(left, round(middle) + drop), shown)


def _draw_arrows(painter: QPainter, frame: Frame) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    heads = arrow_heads(frame.arrows, frame.scale).tolist()
    for (*line, colour), head in zip(frame.arrows.tolist(), heads, strict=True):
        painter.setPen(QPen(QColor.fromRgba(colour), 1.4 * frame.scale))
        painter.drawLine(QLineF(*line))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgba(colour))
        painter.drawPolygon([QPointF(*corner) for corner in head])


class PainterSurface(QWidget):
    def __init__(self, next_frame: Callable[[], Frame], font: QFont, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._next_frame, self._font = next_frame, font

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, self._next_frame(), self._font)
