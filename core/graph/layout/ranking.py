"""Gives each node of a scope a row, so that edges lead down and are short."""

import math

import numpy as np

from lanescope.core.graph.walking import Neighbours, both_ways, flow_order, walk
from lanescope.core.native.compiler import I64, Array, OutI64, kernel

_NARROWEST_SHELF, _NARROWEST_FAN = 6, 16


def rank(sources: Array, targets: Array, hints: Array) -> Array:
    """The two ends of an edge never share a row. An edge leads up only to close a cycle."""
    count = len(hints)
    order = flow_order(sources, targets, hints)
    places = np.argsort(order)
    is_back = places[sources] > places[targets]
    uppers, lowers = np.where(is_back, targets, sources), np.where(is_back, sources, targets)
    rows = np.zeros(count, np.int64)
    _rank(order, Neighbours.of(lowers, uppers, count), Neighbours.of(uppers, lowers, count), rows)
    parts = walk(both_ways(uppers, lowers, count), np.argsort(hints, kind="stable")).trees
    parts = np.unique(parts, return_inverse=True)[1]
    rows = _wrap_fans(rows, parts, uppers, lowers)
    return _shelve(rows, parts)


def _wrap_fans(rows: Array, parts: Array, uppers: Array, lowers: Array) -> Array:
    """Hundreds of nodes that hang on the same few take several rows. Each part starts at row 0."""
    degrees = np.bincount(np.append(uppers, lowers), minlength=len(rows))
    is_tied = np.zeros(len(rows), np.bool_)
    is_tied[uppers[degrees[lowers] < _NARROWEST_FAN]] = True
    is_tied[lowers[degrees[uppers] < _NARROWEST_FAN]] = True
    keys = parts << 42 | rows << 21
    loose = np.flatnonzero(~is_tied)
    loose = loose[np.argsort(keys[loose], kind="stable")]
    firsts, lasts = (np.searchsorted(keys[loose], keys[loose], side) for side in ("left", "right"))
    widths = np.maximum(np.sqrt(lasts - firsts).astype(np.int64), _NARROWEST_FAN)
    keys[loose] += (np.arange(len(loose)) - firsts) // widths
    distinct, places = np.unique(keys, return_inverse=True)
    return places - np.searchsorted(distinct, parts << 42)


def _shelve(rows: Array, parts: Array) -> Array:
    """Parts that no edge joins stand side by side, and start a new shelf when one is full."""
    heights, widths = np.zeros((2, parts.max(initial=-1) + 1), np.int64)
    cells, counts = np.unique(parts << 32 | rows, return_counts=True)
    np.maximum.at(heights, parts, rows + 1)
    np.maximum.at(widths, cells >> 32, counts)
    room = max(_NARROWEST_SHELF, round(math.sqrt(heights @ widths)), widths.max(initial=0) + 2)
    tops, top, used, tallest = [], 0, 0, 0
    for height, width in zip(heights.tolist(), widths.tolist(), strict=True):
        if used + width > room:
            top, used, tallest = top + tallest, 0, 0
        tops.append(top)
        used, tallest = used + width, max(tallest, height)
    return rows + np.array(tops, np.int64)[parts]


@kernel
def _rank(order: I64, above: Neighbours, below: Neighbours, rows: OutI64) -> None:
    for node in order:
        for edge in range(above.starts[node], above.starts[node + 1]):
            rows[node] = max(rows[node], rows[above.others[edge]] + 1)
    # Whatever has no more inputs than outputs sinks to its consumers.
    for index in range(len(order) - 1, -1, -1):
        node = order[index]
        first, last = below.starts[node], below.starts[node + 1]
        if last > first and last - first >= above.starts[node + 1] - above.starts[node]:
            rows[node] = rows[below.others[first]] - 1
            for edge in range(first + 1, last):
                rows[node] = min(rows[node], rows[below.others[edge]] - 1)
