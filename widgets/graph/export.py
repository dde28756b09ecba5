"""Saves a graph, or a part of it, as PNG or SVG."""

import math
from pathlib import Path

from PySide6.QtCore import QRectF, QSize

from lanescope.core.graph.layout.drawing import Drawing
from lanescope.widgets.graph.painting import Picture
from lanescope.widgets.language import tr
from lanescope.widgets.pictures import is_vector, save_picture

MARGIN = 16
_SHARPNESS, _LONGEST_SIDE, _MOST_PIXELS = 2.0, 32_000, 100_000_000


def whole_area(drawing: Drawing) -> QRectF:
    return QRectF(0, 0, drawing.width, drawing.height).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)


def scaled_message(path: Path, scale: float) -> str:
    return tr("graph.scaled", path=path, percent=f"{100 * scale:.2g}")


def export_graph(picture: Picture, path: Path, area: QRectF | None = None) -> float | None:
    """Gives the scale of a PNG that had to shrink below its true size. Raises OSError."""
    area = area or whole_area(picture.scene.drawing)
    width, height = area.width(), area.height()
    room = min(_LONGEST_SIDE / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
    scale = 1 if is_vector(path) else min(_SHARPNESS, room)
    size = QSize(math.ceil(width * scale), math.ceil(height * scale))
    exact = QRectF(area.left(), area.top(), size.width() / scale, size.height() / scale)
    save_picture(path, size, 1, lambda painter: picture.paint(painter, exact, size))
    return scale if scale < 1 else None
