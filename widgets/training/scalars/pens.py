"""Puts strokes on a painter, quickly however dense they are."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from lanescope.core.native.compiler import Array
from lanescope.core.training.curves.inking import ink
from lanescope.core.training.curves.strokes import Stroke

# Qt is many times slower with a pen wider than a pixel, so hairlines side by side stand for one.
_OFFSETS = QPointF(0, -0.4), QPointF(-0.35, 0.25), QPointF(0.35, 0.25)
# On a finer screen they are finer too, so it takes more.
_FINE_OFFSETS = QPointF(), *(each * factor for each in _OFFSETS for factor in (1.3, -1.3))
# A stroke that goes up and down by this many pixels for each one across is a solid band.
_DENSE = 25
_WIDTH, _DOT = 1.5, 2.2


def draw_stroke(
    painter: QPainter, frame: QRectF, stroke: Stroke, colour: QColor, is_thin: bool
) -> None:
    """`stroke` is in fractions of the frame. A piece too short to see becomes a dot."""
    x, y = _pixels(frame, stroke.framed(margin=0.001))
    starts, ends = Stroke(x, y).pieces()
    if not len(starts):
        return
    heights = np.fmax.reduceat(y, starts) - np.fmin.reduceat(y, starts)
    is_dot = np.maximum(x[ends - 1] - x[starts], heights) < _DOT
    pieces = zip(starts[~is_dot].tolist(), ends[~is_dot].tolist(), strict=True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if not isinstance(image := painter.device(), QImage):
        painter.setPen(QPen(colour, 1 if is_thin else _WIDTH, j=Qt.PenJoinStyle.RoundJoin))
        for start, end in pieces:
            painter.drawPolyline(_polygon(x[start:end], y[start:end]))
    elif is_thin or np.fmax(abs(y[1:] - y[:-1]), 0).sum() > _DENSE * frame.width():
        pixels = np.frombuffer(image.bits(), np.uint32).reshape(image.height(), -1)
        scale, to = image.devicePixelRatio(), painter.deviceTransform()
        ink(pixels, x * scale + to.dx(), y * scale + to.dy(), scale, colour.rgb())
    else:
        painter.setPen(QPen(colour, 0))
        for piece in (_polygon(x[start:end], y[start:end]) for start, end in pieces):
            for offset in _FINE_OFFSETS if image.devicePixelRatio() > 1.4 else _OFFSETS:
                painter.drawPolyline(piece.translated(offset))
    if is_dot.any():
        _draw_dots(painter, x[starts[is_dot]], y[starts[is_dot]], colour)


def draw_points(painter: QPainter, frame: QRectF, stroke: Stroke, colour: QColor) -> None:
    is_seen = (np.abs(stroke.x - 0.5) <= 0.5) & (np.abs(stroke.y - 0.5) <= 0.5)
    _draw_dots(painter, *_pixels(frame, Stroke(stroke.x[is_seen], stroke.y[is_seen])), colour)


def _pixels(frame: QRectF, stroke: Stroke) -> Stroke:
    return Stroke(
        frame.left() + stroke.x * frame.width(), frame.bottom() - stroke.y * frame.height()
    )


def _draw_dots(painter: QPainter, x: Array, y: Array, colour: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for point in zip(x.tolist(), y.tolist(), strict=True):
        painter.drawEllipse(QPointF(*point), _DOT, _DOT)


def _polygon(x: Array, y: Array) -> QPolygonF:
    """Filled through its memory: a QPointF each would take most of a frame."""
    polygon = QPolygonF()
    polygon.resize(len(x))
    memory: Any = VoidPtr(polygon.data(), 2 * x.nbytes, True)  # type: ignore[call-arg, arg-type]
    points = np.frombuffer(memory, np.float64)
    points[::2], points[1::2] = x, y
    return polygon
