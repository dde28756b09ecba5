"""Paints the part of a scene that lies in an area. The screen, PNG and SVG all use it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from lanescope.core.graph.edges import first_of_each
from lanescope.core.graph.hierarchy import NOTHING, Role
from lanescope.core.graph.layout.drawing import Sort, Style, meeting
from lanescope.core.graph.scene import Scene
from lanescope.core.graph.tracing import Traced
from lanescope.core.native.compiler import Array
from lanescope.widgets.graph.pens import Pens
from lanescope.widgets.theme import theme

_FADED, _OVERHANG = 0.25, 6
# From far away, with more than this in sight, only one thing is painted for each pixel.
_CROWD = 2500
# A pen is told by these flags of a link, and by one more if the link is lit.
_PEN_FLAGS, _LIT = Style.CONTROL | Style.BACK, 4


class Picture(NamedTuple):
    scene: Scene
    traced: Traced | None = None
    # Whether all that was not traced fades.
    fades: bool = False

    def image(self, area: QRectF, size: QSize) -> QImage:
        image = QImage(size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.paint(painter, area, size)
        return image

    def paint(self, painter: QPainter, area: QRectF, size: QSize) -> None:
        """The area fills that size, from the painter's origin."""
        painter.fillRect(0, 0, size.width(), size.height(), theme().colour("base"))
        painter.scale(size.width() / area.width(), size.height() / area.height())
        painter.translate(-area.topLeft())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _Painting(self, painter, area).run()


def rect_from(left: float, top: float, right: float, bottom: float) -> QRectF:
    return QRectF(left, top, right - left, bottom - top)


class _Painting:
    def __init__(self, picture: Picture, painter: QPainter, area: QRectF) -> None:
        self._picture, self._painter, self._scene = picture, painter, picture.scene
        self._drawing, self._hierarchy = picture.scene.drawing, picture.scene.hierarchy
        self._scales = np.array([painter.transform().m11(), painter.transform().m22()])
        self._pens = Pens(painter, self._scales.min())
        wider = area.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
        self._area = wider.left(), wider.top(), wider.right(), wider.bottom()
        self._is_lit = np.zeros(len(self._drawing.links.styles), np.bool_)
        if picture.traced:
            self._is_lit = self._drawing.links_of(picture.traced.edges)

    def run(self) -> None:
        boxes, hierarchy = self._drawing.boxes, self._hierarchy
        seen = meeting(boxes.rects, self._area)
        for index, item in self._each_box(self._sparse(boxes.rects, seen[boxes.is_open[seen]])):
            role, depth = Role(hierarchy.roles[item]), hierarchy.depths[item]
            self._pens.open_box(rect_from(*boxes.rects[index]), role, hierarchy.labels[item], depth)
        self._paint_links()
        self._paint_closed(seen[~boxes.is_open[seen]])
        if self._pens.shows_text:
            self._paint_tags()
        selected = self._scene.outlook.selected
        if self._picture.traced and selected is not None:
            self._painter.setOpacity(1)
            for rects, items in (boxes[:2], (self._drawing.tags.rects, self._drawing.tags.items)):
                for rect in rects[self._sparse(rects, np.flatnonzero(items == selected))].tolist():
                    self._pens.ring(rect_from(*rect))

    def _is_crowded(self, rows: Array) -> bool:
        return len(rows) > _CROWD and not self._pens.shows_text

    def _sparse(self, coordinates: Array, rows: Array) -> Array:
        """In a crowd, one of those that would look the same."""
        if not self._is_crowded(rows):
            return rows
        pixels = coordinates[rows] * np.tile(self._scales, 2) // 2
        return rows[first_of_each(*pixels.T)]

    def _fade_unless(self, is_lit: bool) -> None:
        if self._picture.fades:
            self._painter.setOpacity(1 if is_lit else _FADED)

    def _each_box(self, indexes: Array) -> Iterator[tuple[int, int]]:
        traced, items = self._picture.traced, self._drawing.boxes.items[indexes]
        for index, item in zip(indexes.tolist(), items.tolist(), strict=True):
            self._fade_unless(bool(traced and traced.items[item]))
            yield index, item

    def _paint_closed(self, seen: Array) -> None:
        boxes, hierarchy, times = self._drawing.boxes, self._hierarchy, self._scene.times
        most = times[boxes.items[~boxes.is_open]].max() if times is not None else 0
        is_crowded = self._is_crowded(seen)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_crowded)
        for index, item in self._each_box(self._sparse(boxes.rects, seen)):
            rect, role = rect_from(*boxes.rects[index].tolist()), Role(hierarchy.roles[item])
            heat = (times[item] / most) ** 0.5 if times is not None and most else None
            if is_crowded:
                colour = self._pens.fill(role, heat) if heat else self._pens.outline(role)
                self._painter.setPen(QPen(colour, 0))
                self._painter.setBrush(colour)
                self._painter.drawRect(rect)
            else:
                self._pens.box(rect, role, hierarchy.labels[item], boxes.captions[index], heat)

    def _paint_tags(self) -> None:
        tags = self._drawing.tags
        seen = meeting(tags.rects, self._area)
        for rect, sort, _, link, text in zip(*(each[seen].tolist() for each in tags), strict=True):
            self._fade_unless(link != NOTHING and self._is_lit[link])
            self._pens.tag(rect_from(*rect), Sort(sort), text)

    def _paint_links(self) -> None:
        points, styles = self._drawing.links
        seen = self._drawing.links.meeting(self._area)
        pens = self._is_lit[seen] * _LIT + (styles[seen] & _PEN_FLAGS)
        for pen in np.unique(pens).tolist():
            chosen = seen[pens == pen]
            self._fade_unless(pen >= _LIT)
            self._pens.take_link_pen(pen & _PEN_FLAGS, is_lit=pen >= _LIT)
            own_points, own_styles = _runs_joined(points[chosen], styles[chosen])
            if self._is_crowded(seen):
                self._paint_lines(own_points[:, [0, 1, 6, 7]])
            else:
                for link in zip(own_points.tolist(), own_styles.tolist(), strict=True):
                    self._pens.link(*link)

    def _paint_lines(self, ends: Array) -> None:
        painter, lines = self._painter, ends[self._sparse(ends, np.arange(len(ends)))].tolist()
        painter.setPen(QPen(painter.pen().color(), 0, Qt.PenStyle.SolidLine))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for low in range(0, len(lines), _CROWD):
            painter.drawLines([QLineF(*line) for line in lines[low : low + _CROWD]])


def _runs_joined(points: Array, styles: Array) -> tuple[Array, Array]:
    """Upright links that go on from one another become one."""
    xs, tops, bottoms = points[:, 0], points[:, 1], points[:, 7]
    is_plain = (xs == points[:, 6]) & (styles < Style.LEVEL)
    touches = (tops[1:] == bottoms[:-1]) | (bottoms[1:] == tops[:-1])
    goes_on = is_plain[1:] & is_plain[:-1] & (xs[1:] == xs[:-1]) & touches
    firsts = np.flatnonzero(np.append(True, ~goes_on))
    runs = points[firsts]
    runs[:, 1], runs[:, 7] = np.minimum.reduceat(tops, firsts), np.maximum.reduceat(bottoms, firsts)
    return runs, styles[firsts]
