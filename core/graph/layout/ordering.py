"""Orders the vertices of each layer so that few links cross."""

import numpy as np

from lanescope.core.graph.hierarchy import grouped
from lanescope.core.graph.walking import Neighbours, both_ways, preferred, walk
from lanescope.core.native.compiler import I64, Array, OutI32, OutI64, helper, kernel
from lanescope.core.native.sorting import Sortable, sort_range

_MOST_SWEEPS, _FEWEST_SWEEPS, _SWEPT_VERTICES = 24, 4, 1_000_000
_FINENESS = 1024


def order_layers(
    layers: Array, is_rope: Array, uppers: Array, lowers: Array, first: Array
) -> Array:
    """The vertices by layer. Those of `first` lean to the left in its order."""
    count = len(layers)
    roots = np.append(first, np.arange(count))
    finished, trees = walk(both_ways(uppers, lowers, count), roots)
    met = finished[::-1][np.argsort(trees[finished[::-1]], kind="stable")]
    by_layer, starts = grouped(layers[met], 0)
    order = met[by_layer].astype(np.int32)
    best, (keys, spare_keys, places) = order.copy(), np.zeros((3, count + 1), np.int64)
    is_inner = is_rope[uppers] & is_rope[lowers]

    def guides(owners: Array, others: Array) -> Neighbours:
        """A rope follows only itself, so that ropes keep their order among each other."""
        return Neighbours.of(*preferred(owners, others, is_inner, count), count)

    _sweep(
        starts,
        guides(lowers, uppers),
        guides(uppers, lowers),
        Neighbours.of(uppers, lowers, count),
        min(max(_SWEPT_VERTICES // count, _FEWEST_SWEEPS), _MOST_SWEEPS),
        Sortable(keys, order, spare_keys, order.copy()),
        places,
        best,
    )
    return best.astype(np.int64)


@kernel
def _sweep(
    starts: I64,
    above: Neighbours,
    below: Neighbours,
    links: Neighbours,
    sweeps: int,
    data: Sortable,
    places: OutI64,
    best: OutI32,
) -> None:
    """Moves each vertex to the mean place of its neighbours, down and up in turn."""
    layer_count, fewest = len(starts) - 1, 2**62
    for layer in range(layer_count):
        for at in range(starts[layer], starts[layer + 1]):
            places[data.items[at]] = at - starts[layer]
    for sweep in range(sweeps):
        fixed = below if sweep % 2 else above
        for step in range(1, layer_count):
            layer = layer_count - 1 - step if sweep % 2 else step
            _reorder(data, starts[layer], starts[layer + 1], fixed, places)
        crossings = _crossings(starts, links, data.items, places, data.spare_keys)
        if crossings < fewest:
            fewest = crossings
            for at in range(len(best)):
                best[at] = data.items[at]
        if fewest == 0:
            return


@helper
def _reorder(data: Sortable, low: int, high: int, fixed: Neighbours, places: Array) -> None:
    key = 0
    for at in range(low, high):
        first, last = fixed.starts[data.items[at]], fixed.starts[data.items[at] + 1]
        if last > first:  # else it stays beside the vertex on its left
            total = 0
            for link in range(first, last):
                total += places[fixed.others[link]]
            key = total * _FINENESS // (last - first)
        data.keys[at] = key
    sort_range(data, low, high)
    for at in range(low, high):
        places[data.items[at]] = at - low


@helper
def _crossings(starts: Array, below: Neighbours, order: Array, places: Array, tree: Array) -> int:
    """`tree` is a Fenwick tree of where the links so far have ended."""
    total = 0
    for layer in range(len(starts) - 2):
        width, seen = starts[layer + 2] - starts[layer + 1], 0
        for index in range(width + 1):
            tree[index] = 0
        for at in range(starts[layer], starts[layer + 1]):
            first, last = below.starts[order[at]], below.starts[order[at] + 1]
            for link in range(first, last):
                total += seen
                index = places[below.others[link]] + 1
                while index > 0:
                    total -= tree[index]
                    index &= index - 1
            for link in range(first, last):
                index = places[below.others[link]] + 1
                while index <= width:
                    tree[index] += 1
                    index += index & -index
            seen += last - first
    return total
