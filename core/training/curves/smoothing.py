"""A moving average that weighs recent values most, without a pull towards zero at the start."""

from math import isfinite

import numpy as np

from lanescope.core.native.compiler import F64, Array, OutF64, kernel


def smoothed(values: Array, weight: float) -> Array:
    """Values that are not finite pass through, and leave the average as it is."""
    result = np.empty(len(values))
    _average(np.ascontiguousarray(values, np.float64), weight, result)
    return result


@kernel
def _average(values: F64, weight: float, result: OutF64) -> None:
    mean = total_weight = 0.0
    for index in range(len(values)):
        value = result[index] = values[index]
        if isfinite(value):
            total_weight = weight * total_weight + 1
            share = 1 / total_weight
            mixed = (1 - share) * mean + share * value
            # Rounding must neither bend a constant series nor overflow.
            mean = result[index] = min(max(mixed, min(mean, value)), max(mean, value))
