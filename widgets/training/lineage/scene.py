"""Parallel coordinates as a drawing. A scene never changes, so any thread may paint it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QLinearGradient, QPainter, QPen

from lanescope.core.native.compiler import Array
from lanescope.core.training.lineage.axis import Axis
from lanescope.widgets.language import tr
from lanescope.widgets.mixing import along
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.tables.model import heading
from lanescope.widgets.theme import theme

TOP, _FOOT = 52, 30
# The names of the runs stand to the left of their axis, clear of the lines.
_MARGIN, _NARROWEST_NAMES, _WIDEST_NAMES = 8, 60, 180
_NARROWEST, _WIDEST, _PICTURE_PITCH, _PICTURE_HEIGHT = 92, 260, 130, 480
_BRUSH_WIDTH, _LABEL_GAP, _LABEL_HEIGHT = 14, 8, 15
# Up to this many, each line is bold and can be followed by its colour.
FEW_LINES = 24
_SHADES, _LONGEST = 24, 300
# Blue to amber, which colour-blind users tell apart, without the ends that a ground would swallow.
_RAMPS = {
    "light": ("#3b3c9c", "#2479b8", "#1ba391", "#7fb53a", "#e8a013"),
    "dark": ("#8586f2", "#4aa5e6", "#2fc2ad", "#9ed152", "#f7c23e"),
}
_Align = Qt.AlignmentFlag


@dataclass(frozen=True, eq=False)
class Scene:
    """A line is an index into the arrays of the axes."""

    axes: Sequence[Axis] = ()
    # For each line, whether it passes the filters.
    is_kept: Array = field(default_factory=lambda: np.zeros(0, np.bool_))
    # The axis whose heights colour the lines.
    colouring: int = 0
    # By axis, the heights of its brush.
    brushes: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    # Lines that stand out, each with the table's row.
    chosen: tuple[int, int] | None = None
    hovered: tuple[int, int] | None = None


class Drawing:
    def __init__(self, scene: Scene, room: QSize, font: QFont) -> None:
        """It is wider than the room where the axes would crowd."""
        self.scene, self._font, self._colours = scene, QFont(font), theme()
        count = max(len(scene.axes), 1)
        names = [text for axis in scene.axes[:1] for _, text in axis.ticks]
        longest = (name[:_LONGEST] for name in sorted(names, key=len)[-FEW_LINES:])
        widest = max(map(QFontMetrics(self._small_font()).horizontalAdvance, longest), default=0)
        self.left = min(max(widest + _MARGIN, _NARROWEST_NAMES), _WIDEST_NAMES) + 2 * _MARGIN
        self.pitch = min(max((room.width() - self.left) // count, _NARROWEST), _WIDEST)
        self.size = QSize(max(self.left + self.pitch * count, room.width()), room.height())
        self.length = max(room.height() - TOP - _FOOT, 1)

    def x_of(self, index: int) -> int:
        return self.left + index * self.pitch

    def y_of(self, height: float) -> float:
        return TOP + (1 - height) * self.length

    def height_at(self, y: float) -> float:
        return 1 - (y - TOP) / self.length

    def picture_of_lines(self, view: QRect, scale: float) -> QImage:
        image = QImage(view.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(self._colours.colour("base"))
        with QPainter(image) as painter:
            painter.translate(-view.topLeft())
            self.paint_lines(painter, view, scale)
        return image

    def paint_lines(self, painter: QPainter, view: QRect, scale: float = 1) -> None:
        axes, is_kept = self.scene.axes, self.scene.is_kept
        if not len(is_kept):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        heights, (foot, top) = axes[self.scene.colouring].heights, axes[self.scene.colouring].span
        shades = np.where(heights < foot, -1, np.rint((heights - foot) / (top - foot) * _SHADES))
        kept = int(is_kept.sum())
        bundles = [(~is_kept, self._colours.colour("busy"), 0.6 * _opacity(len(is_kept)), False)]
        for shade in np.unique(shades[is_kept])[::-1].tolist():
            lines, colour = is_kept & (shades == shade), self._shade(shade / _SHADES)
            bundles.append((lines, colour, _opacity(kept), kept <= FEW_LINES))
        for lines, colour, opacity, is_bold in bundles:
            colour.setAlphaF(opacity)
            # Qt is many times faster with lines of one device pixel.
            painter.setPen(QPen(colour, 1.7 if is_bold else 1 / scale))
            for index in self._indices_in(view):
                if index + 1 < len(axes):
                    painter.drawLines(self._segments(index, lines))

    def paint_axes(self, painter: QPainter, view: QRect) -> None:
        """With the lines that stand out."""
        scene = self.scene
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        indices = self._indices_in(view)
        for index in indices:
            self._paint_axis(painter, index)
        for marked, role, width in ((scene.hovered, "text", 1.6), (scene.chosen, "flow", 2.6)):
            if marked:
                self._paint_marked(painter, marked[0], self._colours.colour(role), width)
        for index in indices:
            self._paint_heading(painter, index)
            self._paint_labels(painter, index)

    def _indices_in(self, view: QRect) -> range:
        first, last = ((x - self.left) // self.pitch for x in (view.left(), view.right() + _MARGIN))
        return range(max(first, 0), min(last + 1, len(self.scene.axes)))

    def _segments(self, index: int, lines: Array) -> list[QLineF]:
        """Those that coincide are drawn once."""
        starts, ends = (
            np.rint(TOP + (1 - axis.heights[lines]) * self.length)
            for axis in self.scene.axes[index : index + 2]
        )
        left, right = self.x_of(index), self.x_of(index + 1)
        pairs = set(zip(starts.tolist(), ends.tolist(), strict=True))
        return [QLineF(left, start, right, end) for start, end in pairs]

    def _shade(self, height: float) -> QColor:
        """Under 0 it is that of a blank or NaN, which must not pass for the lowest loss."""
        if height < 0:
            return self._colours.colour("quiet_text")
        return along(_RAMPS[self._colours.name], min(height, 1))

    def _paint_axis(self, painter: QPainter, index: int) -> None:
        x, foot, colours = self.x_of(index), self.y_of(0), self._colours
        axis, pen = self.scene.axes[index], QPen(colours.colour("quiet_text"), 1)
        if axis.column.is_mixed:
            pen.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.drawLine(QLineF(x + 0.5, TOP, x + 0.5, foot))
        if index == self.scene.colouring:  # it is its own legend
            low, high = map(self.y_of, axis.span)
            ramp = QLinearGradient(x, low, x, high)
            for height in np.linspace(0, 1, len(_RAMPS[colours.name])).tolist():
                ramp.setColorAt(height, self._shade(height))
            painter.fillRect(QRectF(x - 2, high, 5, low - high), ramp)
        if brush := self.scene.brushes.get(index):
            low, high = (self.y_of(min(max(each, 0), 1)) for each in sorted(brush))
            ground = colours.colour("accent")
            ground.setAlphaF(0.25)
            painter.setPen(QPen(colours.colour("accent"), 1.2))
            painter.setBrush(ground)
            box = QRectF(x - _BRUSH_WIDTH / 2, high - 1, _BRUSH_WIDTH, low - high + 2)
            painter.drawRoundedRect(box, 2, 2)

    def _paint_marked(self, painter: QPainter, line: int, colour: QColor, width: float) -> None:
        points = [
            QPointF(self.x_of(index), self.y_of(axis.heights[line]))
            for index, axis in enumerate(self.scene.axes)
        ]
        painter.setBrush(colour)
        for pen in (QPen(self._colours.colour("base"), width + 3), QPen(colour, width)):
            painter.setPen(pen)
            painter.drawLines(list(map(QLineF, points, points[1:])))
        for point in points:
            painter.drawEllipse(point, width * 0.8, width * 0.8)

    def _paint_heading(self, painter: QPainter, index: int) -> None:
        axis, left, width = self.scene.axes[index], self.x_of(index) - 4, self.pitch - 8
        painter.setFont(self._font)
        metrics = painter.fontMetrics()
        painter.setPen(self._colours.colour("accent" if index in self.scene.brushes else "text"))
        lines = list(two_lines(heading(axis.column), width, metrics))
        for above, text in enumerate(reversed(lines)):
            painter.drawText(QPointF(left, TOP - 15 - above * metrics.height()), text)
        if axis.column.is_mixed or axis.is_log:
            painter.setFont(self._small_font())
            painter.setPen(self._colours.colour("quiet_text" if axis.is_log else "warning"))
            note = tr("lineage.log_scale" if axis.is_log else "lineage.mixed")
            painter.drawText(QPointF(left, self.size.height() - 7), note)

    def _paint_labels(self, painter: QPainter, index: int) -> None:
        """The values of the line that stands out come first, and ticks give way to them."""
        axis, x, colours = self.scene.axes[index], self.x_of(index), self._colours
        labels = [(height, text, "quiet_text") for height, text in axis.ticks]
        for marked, role in ((self.scene.chosen, "flow"), (self.scene.hovered, "text")):
            if marked:
                text = axis.label(axis.column.logged[marked[1]])
                labels.insert(0, (axis.heights[marked[0]], text, role))
        painter.setFont(self._small_font())
        metrics, ground = painter.fontMetrics(), colours.colour("base")
        ground.setAlphaF(0.86)
        cut = Qt.TextElideMode.ElideRight if axis.column.labels else Qt.TextElideMode.ElideMiddle
        is_taken = bytearray(self.size.height() + 2 * _LABEL_HEIGHT)
        for height, text, role in labels:
            y = round(self.y_of(height))
            if is_taken[y]:
                continue
            clear = _LABEL_HEIGHT + 3
            is_taken[y - clear : y + clear] = b"\1" * (2 * clear)
            text = " ".join(text[:_LONGEST].split()) or tr("lineage.blank")
            text = metrics.elidedText(text, cut, (self.pitch if index else self.left) - 2 * _MARGIN)
            width = metrics.horizontalAdvance(text) + 4
            left = x + _LABEL_GAP if index else x - _LABEL_GAP - width
            box = QRectF(left, y - _LABEL_HEIGHT / 2, width, _LABEL_HEIGHT)
            painter.fillRect(box, ground)
            painter.setPen(colours.colour(role))
            painter.drawLine(QLineF(x, y + 0.5, x + (4 if index else -5), y + 0.5))
            painter.drawText(box, _Align.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _small_font(self) -> QFont:
        font = QFont(self._font)
        font.setPointSizeF(font.pointSizeF() * 0.9)
        return font


def save_scene(scene: Scene, font: QFont, title: str, path: Path) -> None:
    """Every axis, however many fit on the screen. Raises OSError."""
    width = _WIDEST_NAMES + len(scene.axes) * _PICTURE_PITCH
    drawing = Drawing(scene, QSize(width, _PICTURE_HEIGHT), font)

    def draw(painter: QPainter) -> None:
        whole = QRect(0, 0, drawing.size.width(), drawing.size.height())
        painter.fillRect(whole, theme().colour("base"))
        drawing.paint_lines(painter, whole, painter.device().devicePixelRatio())
        drawing.paint_axes(painter, whole)

    save_titled_picture(path, title, drawing.size, draw)


def _opacity(lines: int) -> float:
    return float(min(max(3.5 / max(lines, 1) ** 0.5, 0.16), 0.9))


def two_lines(text: str, width: int, metrics: QFontMetrics) -> Iterator[str]:
    text = " ".join(text[:_LONGEST].split())
    if metrics.horizontalAdvance(text) > width:
        fitting = len(metrics.elidedText(text, Qt.TextElideMode.ElideRight, width))
        after = (text.rfind(sign, 0, fitting) + 1 for sign in " _/")
        end = max(*after, text.rfind("（", 0, fitting)) or fitting - 1
        yield text[:end].removesuffix("· ")
        text = text[end:]
    yield metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width)
