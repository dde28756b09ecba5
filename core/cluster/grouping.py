"""Figures for the rows of an array that share a key."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING


def classes_of(*keys: Array) -> tuple[Array, Array]:
    """Each row's class, numbered in the order of the keys, and each class's first row."""
    order = np.lexsort(keys[::-1])
    is_new = np.zeros(len(order), np.bool_)
    is_new[:1] = True
    for key in keys:
        in_order = key[order]
        is_new[1:] |= in_order[1:] != in_order[:-1]
    classes = np.empty(len(order), np.int64)
    classes[order] = np.cumsum(is_new) - 1
    return classes, order[is_new]


def totals(classes: Array, values: Array, count: int = 0) -> Array:
    """Exact. Missing values add nothing, and a class that has only those is missing."""
    count = max(count, int(classes.max(initial=-1)) + 1)
    sums, is_known = np.zeros(count, values.dtype), values != MISSING
    np.add.at(sums, classes[is_known], values[is_known])
    if not is_known.all():
        known = np.bincount(classes[is_known], minlength=count)
        sums[(known == 0) & (np.bincount(classes, minlength=count) > 0)] = MISSING
    return sums


def medians(classes: Array, values: Array, upper: bool = False) -> Array:
    """For each row, that of its class. Of two middle values it is the lower, unless `upper`."""
    counts = np.bincount(classes)
    middles = np.cumsum(counts) - counts + (counts - (not upper)) // 2
    return values[np.lexsort((values, classes))[middles[classes]]]


def sizes(classes: Array) -> Array:
    """For each row, how many its class has."""
    return np.bincount(classes)[classes]


def split_by(classes: Array, count: int) -> list[Array]:
    """The rows of each class, ascending."""
    ends = np.cumsum(np.bincount(classes, minlength=count))
    return np.split(np.argsort(classes, kind="stable"), ends)[:count]


def middle(values: Array) -> int:
    """A median that is one of the values, so that an epoch time stays exact."""
    return int(np.sort(values)[len(values) // 2])


def commonest(values: Array) -> int:
    distinct, counts = np.unique(values, return_counts=True)
    return int(distinct[counts.argmax()])
