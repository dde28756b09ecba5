"""Gives coordinates to a layering, for a flow from top to bottom."""

from typing import NamedTuple

import numpy as np

from lanescope.core.graph.layout.layering import Layering
from lanescope.core.graph.layout.spacing import spread
from lanescope.core.native.compiler import Array

_NODE_MARGIN, _LABEL_MARGIN, _ROPE_MARGIN = 10, 3, 5
_LEAST_GAP, _WIDEST_GAP, _GAP_PER_DRIFT = 13, 160, 0.1
_CORNER, _FAN, _BESIDE_PORT = 12, 0.3, 30


class Sizes(NamedTuple):
    """Of the nodes and the two ports, then of the labels."""

    widths: Array
    heights: Array
    # What lies beside each: its room to the left and right, and its height.
    lefts: Array
    rights: Array
    stacks: Array
    # Where the ports of an open scope lie, from its middle. NaN where links may end anywhere.
    inlets: Array
    outlets: Array


class Placement(NamedTuple):
    width: float
    height: float
    # The middles of what had a size.
    xs: Array
    ys: Array
    # Four points for each link, from the top.
    points: Array


def place(layering: Layering, sizes: Sizes) -> Placement:
    layers, uppers, lowers = layering.layers, layering.uppers, layering.lowers
    sized = np.append(layering.nodes, layering.labels)
    columns = np.zeros((len(sizes), len(layers)))
    columns[:, sized] = sizes
    widths, heights, lefts, rights, stacks, inlets, outlets = columns
    margins = np.where(widths > 0, _LABEL_MARGIN, _ROPE_MARGIN)
    is_node = np.isin(np.arange(len(layers)), layering.nodes)
    margins[is_node] = _NODE_MARGIN
    # An open scope lines up with its neighbours by its ports.
    shifts = np.nan_to_num((inlets + outlets) / 2)
    lefts, rights = (
        np.ceil(widths / 2 + each + margins) for each in (lefts + shifts, rights - shifts)
    )
    xs = spread(layering, lefts.astype(np.int64), rights.astype(np.int64))
    # A port that nothing uses takes no room.
    is_used = np.bincount(np.append(uppers, lowers), minlength=len(layers)) + widths > 0
    xs -= (xs - lefts)[is_used].min()
    width, is_back = (xs + rights)[is_used].max(), layering.is_back[layering.carried]
    xs -= shifts

    def meeting_point(vertices: Array, others: Array, ports: Array) -> Array:
        leeway = np.maximum(widths[vertices] / 2 - _CORNER, 0)
        lean = _FAN * (xs[others] - xs[vertices]) / np.maximum(leeway, 1)
        # What leads back meets an open scope beside the port, which is for the other way.
        side = np.where(xs[others] < (xs + shifts)[vertices], -1, 1) * (is_back & is_node[vertices])
        at_port = np.clip(ports[vertices] + side * _BESIDE_PORT, -leeway, leeway)
        at_port = np.where(side, at_port, ports[vertices])
        return xs[vertices] + np.where(np.isnan(at_port), leeway * lean / (1 + abs(lean)), at_port)

    starts, ends = meeting_point(uppers, lowers, outlets), meeting_point(lowers, uppers, inlets)
    bands, gaps = np.zeros((2, layers[-1] + 1))
    np.maximum.at(bands, layers, np.maximum(heights, stacks))
    # A link that drifts far needs more room, or it would lie flat among the others.
    drifts = np.abs(ends - starts)
    least = np.where(layers[uppers] % 3 == 1, np.minimum(drifts, _LEAST_GAP), _LEAST_GAP)
    np.maximum.at(gaps, layers[uppers], np.minimum(least + _GAP_PER_DRIFT * drifts, _WIDEST_GAP))
    gaps[3:-4:3] = np.maximum(gaps[3:-4:3], _LEAST_GAP)  # also between rows that nothing joins
    ys = (np.cumsum(bands + gaps) - gaps - bands / 2)[layers]
    halves = bands[layers] / 2
    points = np.column_stack(
        [
            *(starts, (ys + heights / 2)[uppers], starts, (ys + halves)[uppers]),
            *(ends, (ys - halves)[lowers], ends, (ys - heights / 2)[lowers]),
        ]
    )
    return Placement(width, (bands + gaps).sum(), xs[sized], ys[sized], points)
