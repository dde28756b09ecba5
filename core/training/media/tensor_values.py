"""A tensor's statistics, its histogram, and its values as text."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lanescope.core.errors import RefusedError
from lanescope.core.training.model import Histogram, Tensor
from lanescope.core.training.not_finite import not_finite_text

MOST_DECIMALS = 5
# Worked through in blocks, so that a large tensor is never copied whole.
_BLOCK = 1 << 16
_BUCKETS = 360
# From here on, a real number is shown with an exponent.
LARGE = 1e9


class Statistics(NamedTuple):
    """The first three are of the finite values, and NaN without any."""

    minimum: float
    maximum: float
    mean: float
    nan: int
    positive_infinite: int
    negative_infinite: int


def statistics(values: NDArray[Any]) -> Statistics:
    """Raises RefusedError."""
    if values.dtype.kind not in "biuf":
        raise RefusedError("", "tensor_not_real", dtype=values.dtype)
    low, high, share, nan, above, below = math.inf, -math.inf, 0.0, 0, 0, 0
    for block in _blocks(values):
        finite = block[np.isfinite(block)]
        if len(finite) < len(block):
            nan += int(np.isnan(block).sum())
            above += int((block == math.inf).sum())
            below += int((block == -math.inf).sum())
        if len(finite):
            low, high = min(low, finite.min().item()), max(high, finite.max().item())
            # Divided first, since the sum itself may overflow.
            share += float((finite.astype(np.float64) / values.size).sum())
    if not (count := values.size - nan - above - below):
        return Statistics(math.nan, math.nan, math.nan, nan, above, below)
    return Statistics(
        low, high, min(max(share * (values.size / count), low), high), nan, above, below
    )


def histogram_of(tensor: Tensor) -> Histogram:
    values = tensor.values
    low, high, mean, *invalid = statistics(values)
    buckets = 0 if math.isnan(low) else 1 if low == high else _BUCKETS
    width, counts = high / _BUCKETS - low / _BUCKETS, np.zeros(buckets)
    for block in _blocks(values) if buckets else ():
        finite = block[np.isfinite(block)].astype(np.float64)
        places = (finite / 2 - low / 2) / (width / 2 or 1)
        counts += np.bincount(np.minimum(places.astype(np.int64), buckets - 1), minlength=buckets)
    lefts, widths = 2 * (low / 2 + np.arange(buckets) * (width / 2)), np.full(buckets, width)
    total = mean * float(counts.sum()) if buckets else 0.0
    return Histogram(lefts, widths, counts, values.size, low, high, total, *map(int, invalid))


def value_text(dtype: str, decimals: int | None) -> Callable[[Any], str]:
    """Without `decimals`, all the digits that a value has."""

    def text(value: Any) -> str:
        if not math.isfinite(value):
            return not_finite_text(value)
        if dtype == "bool":
            return "true" if value else "false"
        if "int" in dtype:
            return str(int(value))
        if decimals is None:
            return str(value)
        return format(float(value), f".{decimals}{'f' if abs(float(value)) < LARGE else 'e'}")

    return text


def _blocks(values: NDArray[Any]) -> Iterator[NDArray[Any]]:
    flat = values.reshape(-1)
    return (flat[low : low + _BLOCK] for low in range(0, len(flat), _BLOCK))
