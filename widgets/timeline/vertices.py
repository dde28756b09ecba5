"""A frame's geometry as triangles."""

import numpy as np
from numpy.typing import ArrayLike

from lanescope.core.native.compiler import Array
from lanescope.core.trace.view.frame import Frame, arrow_heads

# `extra` means something else to each shader.
VERTEX = np.dtype([("position", "f4", 2), ("uv", "f4", 2), ("extra", "f4"), ("colour", "u4")])
_IS_RIGHT = np.array([0, 1, 0, 0, 1, 1], bool)
_IS_BOTTOM = np.array([0, 0, 1, 1, 0, 1], bool)
_FADE_WIDTH, _ARROW_WIDTH = 12, 1.4
_Pair = tuple[ArrayLike, ArrayLike]


def _corners(pair: _Pair, is_second: Array) -> Array:
    first, second = (np.asarray(each).reshape(-1, 1) for each in pair)
    return np.where(is_second, second, first)


def _quads(x: _Pair, y: _Pair, u: _Pair, v: _Pair, extra: _Pair, colour: Array) -> Array:
    vertices = np.empty((len(colour), 6), VERTEX)
    position, uv = vertices["position"], vertices["uv"]
    position[..., 0], position[..., 1] = _corners(x, _IS_RIGHT), _corners(y, _IS_BOTTOM)
    uv[..., 0], uv[..., 1] = _corners(u, _IS_RIGHT), _corners(v, _IS_BOTTOM)
    vertices["extra"], vertices["colour"] = _corners(extra, _IS_RIGHT), colour[:, None]
    return vertices.ravel()


def rectangles(shapes: Array) -> Array:
    x, y = (shapes["x0"], shapes["x1"]), (shapes["y0"], shapes["y1"])
    return _quads(x, y, (0, 0), (0, 0), (1, 1), shapes["colour"])


def bands(frame: Frame, counters: bool) -> Array:
    """`v` is the line of texels. For a counter, `extra` is the height up the lane."""
    chosen = frame.bands[(frame.bands["colour"] != 0) == counters]
    top, bottom = (
        chosen[edge].clip(chosen["ceiling"], chosen["floor"]) for edge in ("top", "bottom")
    )
    line = chosen["line"] + 0.5
    vertices = _quads(
        (0, frame.width), (top, bottom), (0, 0), (line, line), (0, 0), chosen["colour"]
    )
    if counters:
        heights = [
            (chosen["bottom"] - y) / (chosen["bottom"] - chosen["top"]) for y in (top, bottom)
        ]
        vertices["extra"] = _corners((heights[0], heights[1]), _IS_BOTTOM).ravel()
    return vertices


def labels(frame: Frame, places: Array, line_height: int) -> Array:
    """`extra` is the opacity, which fades to 0 at the end of a text that is cut."""
    left, room = frame.labels["left"], frame.labels["right"] - frame.labels["left"]
    x, y, drawn, whole = places.T
    width, top = np.minimum(room, drawn), np.round(frame.labels["middle"] - line_height / 2)
    is_cut = whole > width
    opacity = np.where(is_cut, width / (_FADE_WIDTH * frame.scale), 1), np.where(is_cut, 0, 1)
    u, v = (x, x + width), (y, y + line_height)
    return _quads(
        (left, left + width), (top, top + line_height), u, v, opacity, frame.labels["colour"]
    )


def arrows(frame: Frame) -> Array:
    """`u` is the distance from the line's middle and `extra` its reach, for smooth edges."""
    shapes, reach = frame.arrows, (_ARROW_WIDTH * frame.scale + 1) / 2
    x, y = (shapes["x0"], shapes["x1"]), (shapes["y0"], shapes["y1"])
    lines = _quads(x, (0, 0), (0, 0), (0, 0), (reach, reach), shapes["colour"]).reshape(-1, 6)
    dx, dy = (x[1] - x[0])[:, None], (y[1] - y[0])[:, None]
    lines["uv"][..., 0] = side = np.where(_IS_BOTTOM, reach, -reach)
    side = side / np.maximum(np.hypot(dx, dy), 1e-6)
    lines["position"][..., 0] -= dy * side
    lines["position"][..., 1] = _corners(y, _IS_RIGHT) + dx * side
    heads = np.zeros((len(shapes), 3), VERTEX)
    heads["position"], heads["extra"] = arrow_heads(shapes, frame.scale), 1
    heads["colour"] = shapes["colour"][:, None]
    return np.concatenate([lines.ravel(), heads.ravel()])
