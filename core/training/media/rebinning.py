"""Puts the histograms of several steps, whose edges differ, on one grid."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lanescope.core.training.model import Histogram

# Values beyond it count as lying there, so that no difference of two overflows.
_FARTHEST = 1e300
# No bucket holds more, whatever its file says.
_MOST = 2.0**63


def bin_count(values: int) -> int:
    if values <= 10:
        return 1 if values <= 0 else 2 if values <= 5 else 3
    return math.ceil(values / 10) + 1 if values <= 280 else 30


def extent(histogram: Histogram) -> tuple[float, float] | None:
    """Where its finite values lie, if it has any."""
    lefts, rights, _ = _filled(histogram)
    if not len(lefts):
        return None
    low, high = histogram.minimum, histogram.maximum
    if not -math.inf < low <= high < math.inf:
        low, high = lefts.min(), rights.max()
    return min(max(low, -_FARTHEST), _FARTHEST), min(max(high, -_FARTHEST), _FARTHEST)


def rebinned(histograms: Sequence[Histogram]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The grid's edges, and a row of counts for each histogram. Each row keeps its total."""
    extents = [extent(each) for each in histograms]
    low = min((each[0] for each in extents if each), default=0.0)
    high = max((each[1] for each in extents if each), default=0.0)
    size = max(abs(low), abs(high))
    if high - low <= max(size * 1e-13, 1 / _FARTHEST):  # too close for edges between them
        margin = max(0.5, size * 1e-6)
        low, high = low - margin, high + margin
    bins = bin_count(max((each.total for each in histograms), default=0))
    edges, rows = np.linspace(low, high, bins + 1), np.zeros((len(histograms), bins))
    for row, histogram, reach in zip(rows, histograms, extents, strict=True):
        if reach:
            row[:] = _shared_out(histogram, reach, edges)
    return edges, rows


def _filled(histogram: Histogram) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    with np.errstate(over="ignore", invalid="ignore"):
        lefts, counts = histogram.lefts, histogram.counts
        rights = np.fmax(lefts + histogram.widths, lefts)
    kept = (counts > 0) & np.isfinite(counts) & ~np.isnan(lefts)
    return lefts[kept], rights[kept], counts[kept].astype(np.float64).clip(max=_MOST)


def _shared_out(
    histogram: Histogram, reach: tuple[float, float], edges: NDArray[Any]
) -> NDArray[Any]:
    lefts, rights, counts = _filled(histogram)
    # A bucket may reach beyond the values, as those of constant data do.
    lefts, rights = lefts.clip(*reach), rights.clip(*reach)
    inner, widths = edges[1:-1, None], rights - lefts
    shares = (inner > lefts).astype(np.float64)
    np.divide(inner.clip(lefts, rights) - lefts, widths, out=shares, where=widths > 0)
    below = (shares * counts).sum(axis=1)
    return np.diff(below, prepend=0, append=counts.sum()).clip(0)
