"""Draws a block's diagram, on the screen or into a file."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from lanescope.core.operator.diagram.figures import Caption, Figures
from lanescope.core.operator.diagram.layout import Box, Layout, PlacedArrow, Size, lay_out
from lanescope.core.operator.diagram.topology import FRAME
from lanescope.widgets.operator.memory.colours import node_colours, peak_colour, share_of_peak
from lanescope.widgets.operator.memory.key import Key
from lanescope.widgets.operator.memory.lettering import Lettering

_MARGIN, _KEY_GAP, _NODE_RADIUS, _FRAME_RADIUS, _BEND_RADIUS = 8, 4, 5, 8, 6
# A line's width says again what its colour says.
_NEUTRAL_WIDTH, _IDLE_WIDTH, _PEAK_WIDTH = 1.4, 2.2, 4.2
_HEAD_LENGTH, _HEAD_SPREAD, _JUNCTION_RADIUS, _POINTER_REACH = 8, 2.8, 3.6, 5


class Picture:
    """Sizes are before scaling, and include the key and the margins."""

    def __init__(self, figures: Figures) -> None:
        self.figures, self.lettering = figures, Lettering()
        self._key = Key(figures.notes, self.lettering)
        size = self.lettering.size
        self._node_sizes = {node: size(each.lines) for node, each in figures.nodes.items()}
        self._label_sizes = {path: size(each.lines) for path, each in figures.labels.items()}
        self.layout = self._laid_out((0, 0))
        self.least_size = self.size

    @property
    def size(self) -> Size:
        width = self._inner_width
        height = self.layout.size[1] + _KEY_GAP + self._key.height(width)
        return width + 2 * _MARGIN, height + 2 * _MARGIN

    @property
    def origin(self) -> QPointF:
        """Of the layout."""
        return QPointF(_MARGIN + (self._inner_width - self.layout.size[0]) / 2, _MARGIN)

    def spread(self, room: Size) -> None:
        """Takes more of the room, where the diagram looks better for it."""
        self.layout = self._laid_out((room[0] - 2 * _MARGIN, 0))
        spare = room[1] - self.size[1]
        self.layout = self._laid_out((room[0] - 2 * _MARGIN, self.layout.size[1] + spare))

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_MARGIN, 0)
        self._key.draw(painter, _MARGIN + self.layout.size[1] + _KEY_GAP, self._inner_width)
        painter.translate(self.origin - QPointF(_MARGIN, 0))
        for node, box in sorted(self.layout.nodes.items(), key=lambda each: each[0].kind != FRAME):
            fill, outline = node_colours(node)
            painter.setBrush(fill)
            painter.setPen(QPen(outline, 1))
            radius = _FRAME_RADIUS if node.kind == FRAME else _NODE_RADIUS
            painter.drawRoundedRect(_rectangle(box), radius, radius)
        for placed in self.layout.arrows:
            self._draw_arrow(painter, placed)
        for box, caption in self._captions():
            self.lettering.write(painter, caption.lines, box)

    def caption_at(self, point: QPointF) -> Caption | None:
        point = point - self.origin
        for box, caption in self._captions():
            if _rectangle(box).contains(point):
                return caption
        reach = _POINTER_REACH
        for placed in self.layout.arrows:
            for start, end in pairwise(placed.points):
                stroke = QRectF(QPointF(*start), QPointF(*end)).normalized()
                if stroke.adjusted(-reach, -reach, reach, reach).contains(point):
                    return self.figures.labels[placed.arrow.path]
        return None

    @property
    def _inner_width(self) -> float:
        return max(self.layout.size[0], self._key.least_width)

    def _laid_out(self, room: Size) -> Layout:
        return lay_out(self.figures.topology, self._node_sizes, self._label_sizes, room)

    def _captions(self) -> list[tuple[Box, Caption]]:
        figures, layout = self.figures, self.layout
        nodes = [(layout.nodes[node], caption) for node, caption in figures.nodes.items()]
        return nodes + [
            (each.label, figures.labels[each.arrow.path]) for each in layout.arrows if each.label
        ]

    def _draw_arrow(self, painter: QPainter, placed: PlacedArrow) -> None:
        percent = self.figures.peak_percents[placed.arrow.path]
        colour, width = peak_colour(percent), _NEUTRAL_WIDTH
        if percent is not None:
            width = _IDLE_WIDTH + (_PEAK_WIDTH - _IDLE_WIDTH) * share_of_peak(percent)
        *points, tip = (QPointF(*point) for point in placed.points)
        neck = _towards(tip, points[-1], _HEAD_LENGTH)
        pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPath(_rounded([*points, _towards(neck, tip, 1)]))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        along = _towards(neck, tip, width / 2 + _HEAD_SPREAD) - neck
        across = QPointF(-along.y(), along.x())
        painter.drawPolygon([tip, neck + across, neck - across])
        for junction in self.layout.junctions(placed):
            painter.drawEllipse(QPointF(*junction), _JUNCTION_RADIUS, _JUNCTION_RADIUS)


def _rectangle(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))


def _towards(start: QPointF, end: QPointF, distance: float) -> QPointF:
    line = QLineF(start, end)
    line.setLength(distance)
    return line.p2()


def _rounded(points: list[QPointF]) -> QPainterPath:
    path = QPainterPath(points[0])
    for before, bend, after in zip(points, points[1:], points[2:], strict=False):
        path.lineTo(_towards(bend, before, _BEND_RADIUS))
        path.quadTo(bend, _towards(bend, after, _BEND_RADIUS))
    path.lineTo(points[-1])
    return path
