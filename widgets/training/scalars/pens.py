"""Puts strokes on a painter, quickly however dense they are."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from lanescope.core.native.compiler import Array
from lanescope.core.training.curves.strokes import Stroke

# Qt is many times slower with a pen wider than a pixel, so longer strokes get a hairline.
_LONGEST_WIDE = 12_000
_DOT = 2.2


def draw_stroke(painter: QPainter, frame: QRectF, stroke: Stroke, colour: QColor) -> None:
    """`stroke` is in fractions of the frame. A piece too short to see becomes a dot."""
    x, y = _pixels(frame, stroke.framed(margin=0.001))
    starts, ends = Stroke(x, y).pieces()
    if not len(starts):
        return
    is_wide = np.nansum(np.abs(np.diff(y))) < _LONGEST_WIDE
    pen = QPen(colour, 1.6 if is_wide else 0)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(is_wide))
    painter.setPen(pen)
    heights = np.fmax.reduceat(y, starts) - np.fmin.reduceat(y, starts)
    is_dot = np.maximum(x[ends - 1] - x[starts], heights) < _DOT
    points = _polygon(x, y)
    for start, end in zip(starts[~is_dot].tolist(), ends[~is_dot].tolist(), strict=True):
        painter.drawPolyline(QPolygonF(points.mid(start, end - start)))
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
    memory = VoidPtr(polygon.data(), 16 * len(x), True)
    np.frombuffer(memory, np.float64)[:] = np.column_stack([x, y]).ravel()
    return polygon
