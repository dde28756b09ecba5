"""Turns a scope's wires into links between neighbouring layers. Sizes play no part yet.

Nodes lie in every third layer. A wire has its label in the layer next to one end, and a rope from
the other: a vertex in every layer, which keeps nodes out of its way. Long wires share their ropes.
"""

from typing import NamedTuple

import numpy as np

from lanescope.core.graph.layout.ordering import order_layers
from lanescope.core.graph.layout.ranking import rank
from lanescope.core.native.compiler import Array

# Beyond this, the longest ropes are cut, and stand-ins show their ends.
MOST_ROPE_VERTICES = 400_000


class Layering(NamedTuple):
    """Vertices are numbered by layer, and within it from the left."""

    layers: Array
    is_rope: Array
    # The vertex of each node, then of the two ports.
    nodes: Array
    # The wires that are drawn. The next four have an entry for each.
    wires: Array
    labels: Array
    is_back: Array
    rope_starts: Array
    rope_ends: Array
    # Links: those of the ropes, then one to each label from its rope's side, then one beyond it.
    uppers: Array
    lowers: Array
    # For each link, a wire that runs along it.
    carried: Array


def layer(sources: Array, targets: Array, is_control: Array, hints: Array) -> Layering:
    """After the nodes come the input port and the output port."""
    count = len(hints)
    is_inner = (sources < count) & (targets < count)
    rows = rank(sources[is_inner], targets[is_inner], hints) + 1
    levels = 3 * np.append(rows, [0, rows.max(initial=0) + 1])
    is_back = levels[sources] > levels[targets]
    uppers, lowers = np.where(is_back, targets, sources), np.where(is_back, sources, targets)
    lengths = levels[lowers] - levels[uppers] - 2
    styles = 2 * is_back + is_control
    is_long = lengths > 1
    hangs = _hangs_from_above(uppers * 4 + styles, lowers * 4 + styles, is_long) | ~is_long
    hangs = np.where(is_inner, hangs, sources == count)
    anchors, ends = np.where(hangs, uppers, lowers), np.where(hangs, lowers, uppers)
    keys = np.where(is_long | ~is_inner, (anchors * 4 + styles) * 2 + hangs, ~np.arange(len(hangs)))
    _, carriers, ropes = np.unique(keys, return_index=True, return_inverse=True)
    rope_lengths = np.zeros(len(carriers), np.int64)
    np.maximum.at(rope_lengths, ropes, lengths)
    rope_lengths[_too_long(rope_lengths, np.bincount(ropes))] = 0
    is_drawn = rope_lengths[ropes] > 0
    wires, place_of_wire = np.flatnonzero(is_drawn), np.cumsum(is_drawn) - 1

    # Vertices for now: nodes and ports, ropes, labels.
    steps = np.where(hangs, 1, -1)
    firsts = np.cumsum(rope_lengths) - rope_lengths
    owners = np.repeat(carriers, rope_lengths)
    along = np.arange(len(owners)) - np.repeat(firsts, rope_lengths)
    knots = len(levels) + np.arange(len(owners))
    labels = len(levels) + len(knots) + np.arange(len(wires))
    rope_starts = firsts[ropes[wires]]
    rope_ends = rope_starts + lengths[wires]
    tails = knots[rope_ends - 1]
    knot_layers = levels[anchors[owners]] + steps[owners] * (along + 1)
    layers = np.concatenate([levels, knot_layers, levels[ends[wires]] - steps[wires]])
    nears = np.concatenate([np.where(along > 0, knots - 1, anchors[owners]), tails, labels])
    fars = np.concatenate([knots, labels, ends[wires]])
    carried = np.concatenate([owners, wires, wires])
    uppers, lowers = np.where(hangs[carried], nears, fars), np.where(hangs[carried], fars, nears)

    is_rope = np.repeat([False, True, False], [len(levels), len(knots), len(labels)])
    order = order_layers(layers, is_rope, uppers, lowers, np.argsort(hints, kind="stable"))
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return Layering(
        layers[order],
        is_rope[order],
        places[: len(levels)],
        wires,
        places[labels],
        is_back[wires],
        rope_starts,
        rope_ends,
        places[uppers],
        places[lowers],
        place_of_wire[carried],
    )


def _hangs_from_above(upper_keys: Array, lower_keys: Array, is_long: Array) -> Array:
    """A wire joins the rope of whichever end has more long wires."""
    above, below = (np.bincount(keys, is_long)[keys] for keys in (upper_keys, lower_keys))
    return above >= below


def _too_long(lengths: Array, wire_counts: Array) -> Array:
    """The ropes that do not fit: those that cost most for each wire."""
    order = np.argsort(lengths / wire_counts, kind="stable")
    return order[np.cumsum(lengths[order]) > MOST_ROPE_VERTICES]
