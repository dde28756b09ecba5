"""From any number of points to the few that fill the same pixels. NaN in `y` lifts the pen."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lanescope.core.training.curves.curve import Curve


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
        changes = np.flatnonzero(np.diff(np.isnan(self.y), prepend=True, append=True))
        return changes[::2], changes[1::2]

    def _beyond(self, bound: float, side: int) -> "Stroke":
        x, y = self
        is_out = side * y <= side * bound
        if not is_out.any():
            return self
        is_in = side * y > side * bound
        crossings = np.flatnonzero(is_in[:-1] & is_out[1:] | is_out[:-1] & is_in[1:])
        inner, outer = crossings + is_out[crossings], crossings + is_in[crossings]
        share = (bound - y[inner]) / (y[outer] - y[inner])
        return Stroke(
            np.insert(x, crossings + 1, x[inner] + share * (x[outer] - x[inner])),
            np.insert(np.where(is_out, np.nan, y), crossings + 1, bound),
        )


def reduced(x: NDArray[Any], curve: Curve, edges: NDArray[Any]) -> Stroke:
    """Of each column between the edges: its first, lowest, highest and last value.

    The nearest point beyond each end is kept too, for the segment that leads to it.
    """
    y, bounds = curve.heights, x.searchsorted(edges)
    low, high = max(int(bounds[0]) - 1, 0), min(int(x.searchsorted(edges[-1], "right")) + 1, len(x))
    if high - low <= 2 * len(edges):
        return Stroke(x[low:high], y[low:high])
    bounds = np.sort(np.concatenate([bounds, [low, high - 1, high]]))
    bounds = bounds[np.diff(bounds, prepend=-1) > 0]
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    lowest, highest = curve.extremes(bounds)
    # The shorter way through both extremes.
    rises = y[firsts] < y[lasts]
    extremes = np.where(rises, lowest, highest), np.where(rises, highest, lowest)
    return Stroke(
        x[np.column_stack([firsts, firsts, lasts, lasts]).ravel()],
        np.column_stack([y[firsts], *extremes, y[lasts]]).ravel(),
    )
