"""What one scope shows when it is open: its children, and edges lifted to them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lanescope.core.graph.hierarchy import Hierarchy
from lanescope.core.graph.layout.layering import Layering
from lanescope.core.native.compiler import Array


class Lifted(NamedTuple):
    """Edges of the hierarchy. An end is a child's place or, after the last, one of two ports."""

    edges: Array
    sources: Array
    targets: Array


class Contents(NamedTuple):
    # Without constants, which lie beside their consumers.
    children: Array
    layering: Layering
    # For each wire that is drawn: its first edge, and how many it merges.
    firsts: Array
    counts: Array
    # The edges that are drawn, and the wire of each.
    edges: Array
    wires: Array
    # Those that show only as a stand-in at each end.
    severed: Lifted


def contents_of(
    hierarchy: Hierarchy, scope: int, layer: Callable[[Array, Array, Array, Array], Layering]
) -> Contents:
    children = hierarchy.children(scope)
    children = children[~hierarchy.is_constant[children]]
    count, edges = len(children), hierarchy.edges_around(scope)
    starts, ends = hierarchy.edges.sources[edges], hierarchy.edges.targets[edges]

    def lifted(leaves: Array, port: int) -> Array:
        places = np.searchsorted(children, leaves, "right") - 1
        return np.where((places >= 0) & (leaves < hierarchy.ends[children[places]]), places, port)

    sources, targets = lifted(starts, count), lifted(ends, count + 1)
    is_own_loop = (starts == ends) & (hierarchy.parents[starts] == scope)
    is_wired = (sources != targets) & ~hierarchy.is_aside[starts]
    wired = np.flatnonzero(is_wired)
    is_control = hierarchy.edges.is_control[edges]
    keys = ((sources << 31 | targets) << 1 | is_control)[wired]
    _, firsts, wires, counts = np.unique(keys, True, True, True)
    firsts = wired[firsts]
    # Files list operators as they run, so in a cycle the first to hand something on goes first.
    earliest = np.full(count + 2, len(hierarchy.graph.paths))
    np.minimum.at(earliest, sources[wired], hierarchy.nodes[starts[wired]])
    hints = np.argsort(np.argsort(earliest[:count], kind="stable"))
    layering = layer(sources[firsts], targets[firsts], is_control[firsts], hints)

    drawn = np.full(len(firsts), -1)
    drawn[layering.wires] = np.arange(len(layering.wires))
    is_wired[wired] = is_drawn = drawn[wires] >= 0
    is_severed = ((sources != targets) & ~is_wired) | is_own_loop
    return Contents(
        children,
        layering,
        edges[firsts[layering.wires]],
        counts[layering.wires],
        edges[is_wired],
        drawn[wires[is_drawn]],
        Lifted(edges[is_severed], sources[is_severed], targets[is_severed]),
    )
