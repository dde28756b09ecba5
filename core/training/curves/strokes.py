"""A line to draw, and its parts within bounds. NaN in `y` lifts the pen."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Stroke(NamedTuple):
    x: NDArray[Any]
    y: NDArray[Any]

    def between(self, low: float, high: float) -> "Stroke":
        """The parts with `low < y < high`, up to where they cross."""
        return self._beyond(low, 1)._beyond(high, -1)

    def framed(self, margin: float) -> "Stroke":
        """The parts in the unit square. An SVG file has no clipping of its own."""
        y, x = Stroke(self.y, self.x).between(-margin, 1 + margin)
        return Stroke(x, np.where(np.isnan(x), np.nan, y)).between(-margin, 1 + margin)

    def pieces(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Where each unbroken piece starts, and where it has ended."""
        is_gap = np.concatenate([[True], np.isnan(self.y), [True]])
        [changes] = (is_gap[1:] != is_gap[:-1]).nonzero()
        return changes[::2], changes[1::2]

    def _beyond(self, bound: float, side: int) -> "Stroke":
        x, y = self
        is_out = y <= bound if side > 0 else y >= bound
        if not is_out.any():
            return self
        is_in = ~(is_out | np.isnan(y))
        crossings = np.flatnonzero(is_in[:-1] & is_out[1:] | is_out[:-1] & is_in[1:])
        inner, outer = crossings + is_out[crossings], crossings + is_in[crossings]
        share = (bound - y[inner]) / (y[outer] - y[inner])
        return Stroke(
            np.insert(x, crossings + 1, x[inner] + share * (x[outer] - x[inner])),
            np.insert(np.where(is_out, np.nan, y), crossings + 1, bound),
        )
