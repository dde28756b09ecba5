"""Plain geometry: what is drawn of a scope, or of a whole graph."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

import numpy as np

from lanescope.core.native.compiler import Array

_Columns = TypeVar("_Columns", bound=tuple[Array, ...])


class Boxes(NamedTuple):
    """An open scope comes before all that it holds."""

    # Left, top, right, bottom.
    rects: Array
    items: Array
    is_open: Array
    # The line under the label. It may be empty.
    captions: Array


class Sort(IntEnum):
    EDGE_LABEL = 0
    CONSTANT = 1
    STAND_IN = 2
    MORE = 3
    PORT = 4


class Tags(NamedTuple):
    """The small things."""

    rects: Array
    sorts: Array
    # What a click selects, and the link with which it stands out. Either may be NOTHING.
    items: Array
    links: Array
    texts: Array


class Style(IntEnum):
    """The flags of a link."""

    CONTROL = 1
    # It closes a cycle, so it runs against the flow.
    BACK = 2
    # It leaves and arrives level, and not upright.
    LEVEL = 4
    ARROW_AT_START = 8
    ARROW_AT_END = 16


class Links(NamedTuple):
    """The pieces of edges: straight, then a bend, then straight."""

    # Four points, as x and y in turn.
    points: Array
    styles: Array

    def meeting(self, area: Sequence[float]) -> Array:
        ys = self.points[:, 1], self.points[:, 7]
        rows = np.flatnonzero((np.minimum(*ys) <= area[3]) & (np.maximum(*ys) >= area[1]))
        xs = self.points[rows, 0], self.points[rows, 6]
        return rows[(np.minimum(*xs) <= area[2]) & (np.maximum(*xs) >= area[0])]


class Routes(NamedTuple):
    """An edge of the hierarchy runs along a range of links. It may have several ranges."""

    edges: Array
    starts: Array
    ends: Array


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: Boxes
    tags: Tags
    links: Links
    routes: Routes
    # Of a scope's two ports, across the flow, from the middle.
    ports: tuple[float, float] = (0, 0)

    def links_of(self, is_chosen: Array) -> Array:
        """From a flag for each edge to one for each link."""
        chosen, size = is_chosen[self.routes.edges], len(self.links.styles) + 1
        opened, closed = (np.bincount(at[chosen], minlength=size) for at in self.routes[1:])
        return np.cumsum(opened - closed)[:-1] > 0


def texts(strings: Sequence[str]) -> Array:
    return np.array(strings, object)


def rects_around(xs: Array, ys: Array, widths: Array | float, heights: Array | float) -> Array:
    return np.column_stack([xs - widths / 2, ys - heights / 2, xs + widths / 2, ys + heights / 2])


def meeting(rects: Array, area: Sequence[float]) -> Array:
    left, top, right, bottom = area
    across = (rects[:, 0] <= right) & (rects[:, 2] >= left)
    return np.flatnonzero(across & (rects[:, 1] <= bottom) & (rects[:, 3] >= top))


def joined(parts: Sequence[_Columns]) -> _Columns:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def combined(parts: Sequence[tuple[Drawing, Array]]) -> Drawing:
    """Each part has the point at which its origin lies. The first holds the others."""
    drawings, origins = [each for each, _ in parts], np.array([origin for _, origin in parts])
    firsts = np.cumsum([0, *(len(each.links.styles) for each in drawings)])[:-1]

    def per_row(values: Array, columns: Sequence[tuple[Array, ...]]) -> Array:
        return np.repeat(values, [len(each[0]) for each in columns], axis=0)

    every_boxes, every_tags, every_links, every_routes = zip(
        *(d[2:6] for d in drawings), strict=True
    )
    boxes, tags, links, routes = map(joined, (every_boxes, every_tags, every_links, every_routes))
    for whole, every in ((boxes, every_boxes), (tags, every_tags), (links, every_links)):
        # As complex numbers, x and y move in one addition.
        points = whole[0].view(np.complex128)
        points += per_row(origins.view(np.complex128), every)
    tags.links[:] += per_row(firsts, every_tags) * (tags.links >= 0)
    for column in routes[1:]:
        column += per_row(firsts, every_routes)
    return drawings[0]._replace(boxes=boxes, tags=tags, links=links, routes=routes)
