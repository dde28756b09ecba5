"""Heights whose extremes over any stretch are found without a visit to each."""

from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import F64, I64, Array, kernel, writes
from lanescope.core.training.curves.span import Span

_BLOCK = 32
OutF64 = Annotated[Array, writes(np.float64)]


class Curve:
    def __init__(self, heights: Array) -> None:
        """NaN is a gap, and so is an infinity."""
        is_infinite = np.isinf(heights)
        heights = np.where(is_infinite, np.nan, heights) if is_infinite.any() else heights
        self.heights = np.ascontiguousarray(heights, np.float64)
        firsts = np.arange(0, len(heights), _BLOCK)
        self._blocks = np.fmin.reduceat(heights, firsts), np.fmax.reduceat(heights, firsts)

    def extremes(self, bounds: Array) -> tuple[Array, Array]:
        """The lowest and the highest from each bound to the next, or NaN."""
        lowest, highest = np.empty((2, len(bounds) - 1))
        _extremes(self.heights, *self._blocks, bounds.astype(np.int64), lowest, highest)
        return lowest, highest

    def span(self, part: slice = slice(None)) -> Span | None:
        [low], [high] = self.extremes(np.array(part.indices(len(self.heights))[:2]))
        return None if np.isnan(low) else Span(float(low), float(high))


@kernel
def _extremes(
    heights: F64, lows: F64, highs: F64, bounds: I64, lowest: OutF64, highest: OutF64
) -> None:
    for part in range(len(lowest)):
        at, end, low, high = bounds[part], bounds[part + 1], np.inf, -np.inf
        while at < end:
            if at % _BLOCK == 0 and at + _BLOCK <= end:
                least, most, at = lows[at // _BLOCK], highs[at // _BLOCK], at + _BLOCK
            else:
                least, most, at = heights[at], heights[at], at + 1
            # NaN loses both comparisons.
            low, high = least if least < low else low, most if most > high else high
        lowest[part], highest[part] = (low, high) if low <= high else (np.nan, np.nan)
