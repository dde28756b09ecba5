"""Depth-first search, from which come reach, components and an order that follows the flow."""

from typing import NamedTuple

import numpy as np

from lanescope.core.graph.hierarchy import grouped
from lanescope.core.native.compiler import I64, Array, OutI64, kernel

UNREACHED = -1


class Neighbours(NamedTuple):
    starts: OutI64
    others: OutI64

    @classmethod
    def of(cls, owners: Array, others: Array, count: int) -> "Neighbours":
        order, starts = grouped(owners, count)
        return cls(starts, others[order])


class Walk(NamedTuple):
    # Each vertex that was reached, after those that it leads to.
    finished: Array
    # For each vertex, the place among the roots of the one that reached it.
    trees: Array


def walk(neighbours: Neighbours, roots: Array) -> Walk:
    finished, trees, stack = np.full((3, len(neighbours.starts) - 1), UNREACHED, np.int64)
    cursors = neighbours.starts.copy()
    count = _walk(neighbours, np.ascontiguousarray(roots), cursors, stack, finished, trees)
    return Walk(finished[:count], trees)


def both_ways(sources: Array, targets: Array, count: int) -> Neighbours:
    return Neighbours.of(np.append(sources, targets), np.append(targets, sources), count)


def preferred(
    owners: Array, others: Array, is_first_choice: Array, count: int
) -> tuple[Array, Array]:
    """Of each owner's links, its first choices; all of them if it has none."""
    has_choice = np.bincount(owners[is_first_choice], minlength=count) > 0
    is_kept = is_first_choice | ~has_choice[owners]
    return owners[is_kept], others[is_kept]


def flow_order(sources: Array, targets: Array, hints: Array) -> Array:
    """Edges lead forward in it, unless they are part of a cycle. There, `hints` decide."""
    count = len(hints)
    finished = walk(Neighbours.of(sources, targets, count), np.argsort(-hints)).finished
    cycles = walk(Neighbours.of(targets, sources, count), finished[::-1]).trees
    return np.lexsort((hints, cycles))


@kernel
def _walk(
    neighbours: Neighbours,
    roots: I64,
    cursors: OutI64,
    stack: OutI64,
    finished: OutI64,
    trees: OutI64,
) -> int:
    count = 0
    for tree in range(len(roots)):
        if trees[roots[tree]] != UNREACHED:
            continue
        top, stack[0] = 0, roots[tree]
        trees[roots[tree]] = tree
        while top >= 0:
            vertex = stack[top]
            if cursors[vertex] == neighbours.starts[vertex + 1]:
                finished[count] = vertex
                count, top = count + 1, top - 1
                continue
            other = neighbours.others[cursors[vertex]]
            cursors[vertex] += 1
            if trees[other] == UNREACHED:
                top += 1
                stack[top], trees[other] = other, tree
    return count
