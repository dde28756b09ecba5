"""All that is said of the selected item."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lanescope.core.graph.edges import first_of_each
from lanescope.core.graph.hierarchy import NOTHING, Hierarchy, Role
from lanescope.core.graph.model import Details
from lanescope.core.graph.wording import carried, tensor_text
from lanescope.core.native.compiler import Array


class Entry(NamedTuple):
    """The other end of an edge."""

    item: int
    label: str
    tensors: str


class NodeInfo(NamedTuple):
    item: int
    label: str
    path: str
    role: Role
    # Empty for a plain scope.
    type: str
    details: Details
    tensors: list[str]
    inputs: list[Entry]
    outputs: list[Entry]
    # What it waits for, and what waits for it.
    control_inputs: list[Entry]
    control_outputs: list[Entry]


def node_info(hierarchy: Hierarchy, item: int) -> NodeInfo:
    graph, node, path = hierarchy.graph, int(hierarchy.nodes[item]), hierarchy.path(item)
    if node == NOTHING:
        kind, attributes = graph.scopes.get(path, ("", ()))
        details, tensors = Details(attributes), []
    else:
        kind, details = graph.types[node], graph.details(node)
        tensors = [tensor_text(each) or "?" for each in graph.outputs(node)]
    sources, targets, is_control, origins = hierarchy.edges.at(hierarchy.edges_around(item))

    written = cache(lambda tensors: ", ".join(tensor_text(each, True) for each in tensors))

    def entries(others: Array, is_wanted: Array) -> list[Entry]:
        is_outside = (others < item) | (others >= hierarchy.ends[item]) | (node != NOTHING)
        chosen = np.flatnonzero(is_wanted & is_outside)
        # A large scope has many edges that carry the same to the same place.
        own = origins[chosen]
        chosen = chosen[first_of_each(others[chosen], graph.sources[own], graph.slots[own])]
        pairs = zip(others[chosen].tolist(), origins[chosen].tolist(), strict=True)
        found = dict.fromkeys(
            (other, written(tuple(carried(graph, edge)))) for other, edge in pairs
        )
        return [Entry(other, hierarchy.labels[other], tensors) for other, tensors in found]

    enters, leaves = ((ends >= item) & (ends < hierarchy.ends[item]) for ends in (targets, sources))
    return NodeInfo(
        item,
        hierarchy.labels[item],
        path,
        Role(hierarchy.roles[item]),
        kind,
        details,
        tensors,
        entries(sources, enters & ~is_control),
        entries(targets, leaves & ~is_control),
        entries(sources, enters & is_control),
        entries(targets, leaves & is_control),
    )
