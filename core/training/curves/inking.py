"""Puts a stroke on pixels, a column at a time. Qt would pass over each of them several times."""

from math import ceil, floor, isnan
from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import F64, Array, helper, kernel, writes

_Pixels = Annotated[Array, writes(np.uint32, 2)]
_OPAQUE, _RED_AND_BLUE, _GREEN = 0xFF000000, 0xFF00FF, 0xFF00


@kernel
def ink(pixels: _Pixels, x: F64, y: F64, thickness: float, colour: int) -> None:
    """`x` ascends, and NaN in `y` is a gap. Pixels and `colour` are 0xAARRGGBB, and opaque."""
    column, top, bottom = -1, 0.0, 0.0
    for at in range(len(x) - 1):
        if isnan(y[at] + y[at + 1]):
            continue
        left, width, rise = x[at], x[at + 1] - x[at], y[at + 1] - y[at]
        for crossed in range(floor(left), floor(x[at + 1]) + 1):
            start = y[at] + rise * ((crossed - left) / width if crossed > left else 0)
            end = y[at] + rise * ((crossed + 1 - left) / width if crossed + 1 < x[at + 1] else 1)
            if crossed != column:
                _fill(pixels, column, top - thickness / 2, bottom + thickness / 2, colour)
                column, top, bottom = crossed, start, start
            top, bottom = min(top, start, end), max(bottom, start, end)
    _fill(pixels, column, top - thickness / 2, bottom + thickness / 2, colour)


@helper
def _fill(pixels: Array, column: int, top: float, bottom: float, colour: int) -> None:
    top, bottom = max(top, 0), min(bottom, len(pixels))
    if 0 <= column < pixels.shape[1] and top < bottom:
        for row in range(ceil(top), floor(bottom)):
            pixels[np.uint64(row), np.uint64(column)] = colour
        for row in (floor(top), ceil(bottom) - 1):
            share, old = int(256 * (min(bottom, row + 1) - max(top, row))), int(pixels[row, column])
            outer = (colour & _RED_AND_BLUE) * share + (old & _RED_AND_BLUE) * (256 - share)
            inner = (colour & _GREEN) * share + (old & _GREEN) * (256 - share)
            pixels[row, column] = _OPAQUE | outer >> 8 & _RED_AND_BLUE | inner >> 8 & _GREEN
