"""Puts strokes on a painter, quickly however dense they are."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from lanescope.core.native.compiler import Array
from lanescope.core.training.curves.strokes import Stroke

# Qt is many times slower with a pen wider than a pixel, so hairlines side by side stand for one.
_OFFSETS = QPointF(0, -0.4), QPointF(-0.35, 0.25), QPointF(0.35, 0.25)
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
    is_dense = np.nansum(np.abs(np.diff(y))) > _DENSE * frame.width()
    is_vector = painter.paintEngine().type() == QPaintEngine.Type.SVG
    pen = QPen(colour, (1 if is_thin else _WIDTH) if is_vector else 0)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_dense)
    painter.setPen(pen)
    heights = np.fmax.reduceat(y, starts) - np.fmin.reduceat(y, starts)
    is_dot = np.maximum(x[ends - 1] - x[starts], heights) < _DOT
    points = np.column_stack([x, y])
    for start, end in zip(starts[~is_dot].tolist(), ends[~is_dot].tolist(), strict=True):
        piece = _polygon(points[start:end])
        for offset in [QPointF()] if is_dense or is_thin or is_vector else _OFFSETS:
            painter.drawPolyline(piece.translated(offset))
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


def _polygon(points: Array) -> QPolygonF:
    """Filled through its memory: a QPointF each would take most of a frame."""
    polygon = QPolygonF()
    polygon.resize(len(points))
    memory: Any = VoidPtr(polygon.data(), points.nbytes, True)  # type: ignore[call-arg, arg-type]
    np.frombuffer(memory, np.float64)[:] = points.ravel()
    return polygon
