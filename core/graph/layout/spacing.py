"""Places vertices across their layers by the method of Brandes and Köpf: ropes run straight."""

import numpy as np

from lanescope.core.graph.layout.layering import Layering
from lanescope.core.graph.walking import preferred
from lanescope.core.native.compiler import I64, Array, OutI64, kernel

_NONE, _FAR = -1, 2**60


def spread(layering: Layering, lefts: Array, rights: Array) -> Array:
    """Each vertex's axis, which has that much room to either side. The leftmost edge is at 0."""
    layers, count = layering.layers, len(layering.layers)
    chosen = _links_to_straighten(layering)
    uppers, lowers = layering.uppers[chosen], layering.lowers[chosen]
    is_short = (layering.rope_ends - layering.rope_starts == 1)[layering.carried[chosen]]
    same = np.arange(count)
    mirror = np.searchsorted(layers, layers) + np.searchsorted(layers, layers, "right") - 1 - same
    from_above = _medians(lowers, uppers, is_short, count)
    from_below = _medians(uppers, lowers, is_short, count)
    trials = []
    # Each trial numbers the vertices from its own corner.
    for numbers, medians, sign in (
        (same, from_above, 1),
        (mirror, from_above, -1),
        (count - 1 - mirror, from_below, 1),
        (count - 1 - same, from_below, -1),
    ):
        vertices = np.empty_like(numbers)
        vertices[numbers] = same
        behind, ahead = (each[vertices] for each in (lefts, rights)[::sign])
        follows = layers[vertices[1:]] == layers[vertices[:-1]]
        gaps = np.concatenate([[_NONE], np.where(follows, ahead[:-1] + behind[1:], _NONE), [_NONE]])
        first, second = (np.append(numbers, _NONE)[each[vertices]] for each in medians[::sign])
        roots, nexts, places = same.copy(), np.full(count, _NONE), np.zeros(count, np.int64)
        _align(first, second, roots, nexts)
        _compact(gaps, roots, nexts, np.zeros_like(same), np.empty_like(same), places)
        trials.append(sign * places[roots[numbers]])
    axes = np.array(trials)
    lows, highs = (axes - lefts).min(axis=1), (axes + rights).max(axis=1)
    best = np.argmin(highs - lows)
    axes += np.where([True, False, True, False], lows[best] - lows, highs[best] - highs)[:, None]
    balanced = (axes.sum(axis=0) - axes.min(axis=0) - axes.max(axis=0)) / 2
    return balanced - (balanced - lefts).min()


def _links_to_straighten(layering: Layering) -> Array:
    """Those within ropes, and others unless they cross or touch one of these."""
    uppers, lowers = layering.uppers, layering.lowers
    is_inner = layering.is_rope[uppers] & layering.is_rope[lowers]
    order = np.flatnonzero(is_inner)[np.argsort(lowers[is_inner])]
    highest = np.maximum.accumulate(np.append(_NONE, uppers[order]))
    lowest = np.minimum.accumulate(np.append(uppers[order], _FAR)[::-1])[::-1]
    is_clear = (highest[np.searchsorted(lowers[order], lowers, "right")] < uppers) & (
        lowest[np.searchsorted(lowers[order], lowers)] > uppers
    )
    return is_inner | is_clear


def _medians(owners: Array, others: Array, is_short: Array, count: int) -> list[Array]:
    """Each vertex's one or two middle neighbours. Short wires go first: chains run straight."""
    owners, others = preferred(owners, others, is_short, count)
    ordered = np.append(np.sort(owners << 32 | others) & 0xFFFFFFFF, _NONE)
    counts = np.bincount(owners, minlength=count)
    starts = np.cumsum(counts) - counts
    return [ordered[np.where(counts, starts + (counts - less) // 2, _NONE)] for less in (1, 0)]


@kernel
def _align(first: I64, second: I64, roots: OutI64, nexts: OutI64) -> None:
    """Joins vertices into blocks that will lie on one axis. No two blocks cross."""
    last = _NONE
    for vertex in range(len(roots)):
        other = first[vertex] if first[vertex] > last else second[vertex]
        if other > last:
            roots[vertex], nexts[other], last = roots[other], vertex, other


@kernel
def _compact(
    gaps: I64, roots: I64, nexts: I64, waiting: OutI64, queue: OutI64, places: OutI64
) -> None:
    """`gaps` has the room that each vertex needs from the one before it in its layer."""
    queued = 0
    for vertex in range(len(roots)):
        waiting[roots[vertex]] += gaps[vertex] != _NONE
    for vertex in range(len(roots)):
        if roots[vertex] == vertex and not waiting[vertex]:
            queue[queued], queued = vertex, queued + 1
    done = 0
    while done < queued:
        root = vertex = queue[done]
        while vertex != _NONE:
            if gaps[vertex + 1] != _NONE:
                beside = roots[vertex + 1]
                places[beside] = max(places[beside], places[root] + gaps[vertex + 1])
                waiting[beside] -= 1
                if not waiting[beside]:
                    queue[queued], queued = beside, queued + 1
            vertex = nexts[vertex]
        done += 1
    # A block that nothing pushed closes up to its neighbours.
    for index in range(queued - 1, -1, -1):
        root = vertex = queue[index]
        limit = _FAR
        while vertex != _NONE:
            if gaps[vertex + 1] != _NONE:
                limit = min(limit, places[roots[vertex + 1]] - gaps[vertex + 1])
            vertex = nexts[vertex]
        if limit != _FAR:
            places[root] = limit
