"""Keeps the cost of drawing a cloud of points to what the pixels can show."""

import numpy as np

from lanescope.core.native.compiler import Array

# Up to this many, every point is drawn.
FEW = 1500


def uncovered(x: Array, y: Array, diameters: Array, groups: Array) -> Array:
    """Indices of the points to draw, the largest first. All is in pixels.

    In a crowd, one point stands for those of its group and size that it mostly covers.
    """
    kept = np.arange(len(x))
    if len(x) > FEW:
        sizes = np.ceil(diameters / 2).astype(np.int64)
        cells = [(along // sizes).astype(np.int64) for along in (x - x.min(), y - y.min())]
        parts = (*cells, sizes, groups)
        keys = np.ravel_multi_index(parts, [int(part.max()) + 1 for part in parts])
        kept = np.sort(np.unique(keys, return_index=True)[1])
    return kept[np.argsort(-diameters[kept], kind="stable")]
