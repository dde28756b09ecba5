"""Points in the order of their x, of which a frame visits only a few for each pixel column."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import F64, Array, OutF64, helper, kernel
from lanescope.core.training.curves.span import Span
from lanescope.core.training.curves.strokes import Stroke

_BLOCK = 32


class Curve(NamedTuple):
    x: OutF64
    # NaN is a gap.
    heights: OutF64
    # Of each block of heights.
    lows: OutF64
    highs: OutF64

    @classmethod
    def of(cls, x: Array, heights: Array) -> "Curve":
        """An infinity becomes a gap."""
        is_infinite, firsts = np.isinf(heights), np.arange(0, len(heights), _BLOCK)
        heights = np.where(is_infinite, np.nan, heights) if is_infinite.any() else heights
        blocks = np.fmin.reduceat(heights, firsts), np.fmax.reduceat(heights, firsts)
        return cls(*(np.require(each, np.float64, ["C", "W"]) for each in (x, heights, *blocks)))

    def span(self, part: slice = slice(None)) -> Span | None:
        low, high = _span(self, *part.indices(len(self.x))[:2])
        return Span(low, high) if low <= high else None

    def reduced(self, edges: Array) -> Stroke:
        """Of each column between the edges: its first, lowest, highest and last value.

        The nearest point beyond each end is kept too, for the segment that leads to it.
        """
        x = self.x
        low = max(int(x.searchsorted(edges[0])) - 1, 0)
        high = min(int(x.searchsorted(edges[-1], "right")) + 1, len(x))
        if high - low <= 2 * len(edges):
            return Stroke(x[low:high], self.heights[low:high])
        across, up = np.empty((2, 4 * (len(edges) + 2)))
        count = reduce_columns(self, low, high, edges, across, up)
        return Stroke(across[:count], up[:count])


@helper
def _extremes(curve: Curve, at: int, end: int) -> tuple[float, float]:
    low, high = np.inf, -np.inf
    while at < end:
        if at % _BLOCK == 0 and at + _BLOCK <= end:
            least, most, at = curve.lows[at // _BLOCK], curve.highs[at // _BLOCK], at + _BLOCK
        else:
            least, most, at = curve.heights[at], curve.heights[at], at + 1
        # NaN loses both comparisons.
        low, high = least if least < low else low, most if most > high else high
    return (low, high) if low <= high else (np.nan, np.nan)


@kernel
def _span(curve: Curve, at: int, end: int) -> tuple[float, float]:
    return _extremes(curve, at, end)


@kernel
def reduce_columns(curve: Curve, at: int, stop: int, edges: F64, x: OutF64, y: OutF64) -> int:
    count = 0
    for column in range(len(edges) + 2):
        end = stop - 1 if column <= len(edges) else stop
        if column < len(edges):
            end = at + np.searchsorted(curve.x[at:end], edges[column])
        if end > at:
            first, last = curve.heights[at], curve.heights[end - 1]
            low, high = _extremes(curve, at, end)
            # The shorter way through both extremes.
            for place, height in enumerate(
                (first, low, high, last) if first < last else (first, high, low, last)
            ):
                x[count], y[count] = curve.x[at if place < 2 else end - 1], height
                count += 1
            at = end
    return count
