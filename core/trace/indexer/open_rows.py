"""Finds a row for a slice among others that overlap, in time that grows with their logarithm.

The rows are the leaves of a tree: row r is node `size + r`, and node n sums up 2n and 2n + 1.
"""

from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import Array, helper, inlined, writes

# The ends are those of slices that are still running.
NODE = np.dtype([("first_end", "i8"), ("last_end", "i8"), ("has_free", "i8")])
Tree = Annotated[Array, writes(NODE)]
LONG_AGO, _NEVER = -(2**63), 2**63 - 1


@helper
def refresh(tree: Array, size: int, ends: Array, low: int, high: int, now: int) -> None:
    """Takes in the rows from `low` to `high`. Those beyond `ends` are free."""
    for row in range(low, high):
        leaf, is_open = tree[size + row], row < len(ends) and ends[row] > now
        leaf.first_end = ends[row] if is_open else _NEVER
        leaf.last_end = ends[row] if is_open else LONG_AGO
        leaf.has_free = not is_open
    first, last = (size + low) >> 1, (size + high - 1) >> 1
    while first:
        for index in range(first, last + 1):
            node, left, right = tree[index], tree[2 * index], tree[2 * index + 1]
            node.first_end = min(left.first_end, right.first_end)
            node.last_end = max(left.last_end, right.last_end)
            node.has_free = left.has_free | right.has_free
        first, last = first >> 1, last >> 1


@inlined
def free_row(tree: Array, size: int, ends: Array, start: int, end: int) -> tuple[int, bool]:
    """The first free row below all that contain the slice, and whether it outlasts any.

    The last row must be unused.
    """
    while tree[1].first_end <= start:
        node = 1
        while node < size:
            node = 2 * node + (tree[2 * node].first_end > start)
        refresh(tree, size, ends, node - size, node - size + 1, start)
    node = size
    if tree[1].last_end >= end:
        node = 1
        while node < size:
            node = 2 * node + (tree[2 * node + 1].last_end >= end)
    while not tree[node].has_free:
        node += 1
        while not node & 1:
            node >>= 1
    while node < size:
        node = 2 * node + (not tree[2 * node].has_free)
    return node - size, tree[1].first_end < end
