"""What stands out around the selected item."""

from enum import Flag
from typing import NamedTuple

import numpy as np

from lanescope.core.graph.hierarchy import Hierarchy
from lanescope.core.graph.walking import UNREACHED, Neighbours, walk
from lanescope.core.native.compiler import Array


class Reach(Flag):
    NEIGHBOURS = 0
    UPSTREAM = 1
    DOWNSTREAM = 2


class Traced(NamedTuple):
    """A flag for each edge, and one for each item that is or holds what was reached."""

    edges: Array
    items: Array


def trace(hierarchy: Hierarchy, item: int, reach: Reach) -> Traced:
    sources, targets, count = hierarchy.edges.sources, hierarchy.edges.targets, len(hierarchy)
    own = np.arange(item, hierarchy.ends[item])
    is_reached = np.zeros(count, np.bool_)
    is_reached[own] = True
    if not reach:
        is_loop = (sources == item) & (targets == item)
        return Traced((is_reached[sources] != is_reached[targets]) | is_loop, np.ones(count, bool))
    if not hierarchy.is_scope[item]:  # every copy of a parameter is that parameter
        own = np.flatnonzero(hierarchy.nodes == hierarchy.nodes[item])
    edges = np.zeros(len(sources), np.bool_)
    for way, near, far in (
        (Reach.UPSTREAM, targets, sources),
        (Reach.DOWNSTREAM, sources, targets),
    ):
        if way in reach:
            found = walk(Neighbours.of(near, far, count), own).trees != UNREACHED
            edges |= found[near]
            is_reached |= found
    return Traced(edges, hierarchy.summed(is_reached) > 0)
