"""Sorts a graph's nodes into namespaces and aggregations."""

from typing import NamedTuple

import numpy as np

from lanescope.core.graph.edges import Edges, distinct_edges, simplified
from lanescope.core.graph.hierarchy import NOTHING, ROOT, Hierarchy, Role
from lanescope.core.graph.model import Graph, Kind
from lanescope.core.native.compiler import I64, Array, OutI64, kernel

_AGGREGATE_FROM, _AGGREGATE_FROM_IF_SIMPLIFIED = 5, 10
_PARAMETER = "Parameter"


class Grouping(NamedTuple):
    # Whether operators are gathered by type. Parameters always are.
    aggregates: bool
    is_simplified: bool = False


class _Items:
    """As they are made: scopes first, each after its parent."""

    def __init__(self) -> None:
        self.labels, self.parents = [""], [NOTHING]
        self.namespaces = {"": ROOT}

    def namespace(self, path: str) -> int:
        missing = []
        while path not in self.namespaces:
            missing.append(path)
            path = path.rpartition("/")[0]
        item = self.namespaces[path]
        for path in reversed(missing):
            item = self.namespaces[path] = self.add(path.rpartition("/")[2], item)
        return item

    def add(self, label: str, parent: int) -> int:
        self.labels.append(label)
        self.parents.append(parent)
        return len(self.labels) - 1


def group(graph: Graph, grouping: Grouping) -> Hierarchy:
    edges, is_operator = distinct_edges(graph), graph.kinds == Kind.OPERATOR
    if grouping.is_simplified:
        is_kept, edges = simplified(graph, edges)
        is_operator &= is_kept
    edges = edges.at(is_operator[edges.targets])
    items, operators = _Items(), np.flatnonzero(is_operator)
    labels, scopes = _place_operators([graph.paths[node] for node in operators.tolist()], items)
    namespace_count = len(items.labels)

    # Leaves are the operators, then the copies of parameters, then those of constants.
    leaf_of = np.cumsum(is_operator) - 1
    leaves = edges._replace(sources=leaf_of[edges.sources], targets=leaf_of[edges.targets])
    nodes, scopes = _add_copies(graph, Kind.PARAMETER, edges, leaves, operators, scopes)
    types = [graph.types[node] for node in operators.tolist()]
    types += [_PARAMETER] * (len(nodes) - len(operators))
    may_gather = (np.arange(len(nodes)) >= len(operators)) | grouping.aggregates
    fewest = _AGGREGATE_FROM_IF_SIMPLIFIED if grouping.is_simplified else _AGGREGATE_FROM
    _aggregate(types, scopes, may_gather, fewest, items)
    nodes, scopes = _add_copies(graph, Kind.CONSTANT, edges, leaves, nodes, scopes)
    labels += [graph.paths[node] for node in nodes[len(operators) :].tolist()]

    count = len(items.labels)
    scope_roles = np.where(np.arange(count) < namespace_count, Role.NAMESPACE, Role.AGGREGATION)
    roles = np.append(scope_roles, graph.kinds[nodes] + int(Role.OPERATOR)).astype(np.uint8)
    parents = np.append(items.parents, scopes)
    sizes, places = np.ones((2, len(parents)), np.int64)
    _number_in_preorder(parents, sizes, np.zeros_like(parents), places)
    order = np.argsort(places)
    every_label = items.labels + labels
    return Hierarchy(
        graph,
        [every_label[item] for item in order.tolist()],
        roles[order],
        np.append(NOTHING, places[parents[order[1:]]]),
        (places + sizes)[order],
        np.append(np.full(count, NOTHING), nodes)[order],
        leaves._replace(
            sources=places[leaves.sources + count], targets=places[leaves.targets + count]
        ),
    )


def _place_operators(paths: list[str], items: _Items) -> tuple[list[str], Array]:
    parts, known = [path.rpartition("/") for path in paths], items.namespaces
    scopes = [known.get(above) or items.namespace(above) for above, _, _ in parts]
    pairs = zip(paths, parts, strict=True)
    labels = [f"({name})" if path in known else name for path, (_, _, name) in pairs]
    return labels, np.array(scopes, np.int64)


def _add_copies(
    graph: Graph, kind: Kind, edges: Edges, leaves: Edges, nodes: Array, scopes: Array
) -> tuple[Array, Array]:
    """One in each scope that uses such a node. Their edges in `leaves` start from them."""
    uses = np.flatnonzero(graph.kinds[edges.sources] == kind)
    keys = scopes[leaves.targets[uses]] << 32 | edges.sources[uses]
    copies, copy_of_use = np.unique(keys, return_inverse=True)
    leaves.sources[uses] = len(nodes) + copy_of_use
    return np.append(nodes, copies & 0xFFFFFFFF), np.append(scopes, copies >> 32)


def _aggregate(
    types: list[str], scopes: Array, may_gather: Array, fewest: int, items: _Items
) -> None:
    """Moves the leaves of one type in one scope into a scope of their own."""
    codes = {name: code for code, name in enumerate(dict.fromkeys(types))}
    leaves = np.flatnonzero(may_gather)
    keys = (scopes << 32 | np.array([codes[name] for name in types], np.int64))[leaves]
    _, firsts, groups, counts = np.unique(keys, True, True, True)
    homes = scopes[leaves[firsts]]
    for number, index in enumerate(np.flatnonzero(counts >= fewest).tolist()):
        label = f"{types[leaves[firsts[index]]]}[{counts[index]}]_{number}"
        homes[index] = items.add(label, int(homes[index]))
    scopes[leaves] = homes[groups]


@kernel
def _number_in_preorder(parents: I64, sizes: OutI64, taken: OutI64, places: OutI64) -> None:
    for item in range(len(parents) - 1, 0, -1):
        sizes[parents[item]] += sizes[item]
    places[0] = 0
    for item in range(1, len(parents)):
        parent = parents[item]
        places[item] = places[parent] + 1 + taken[parent]
        taken[parent] += sizes[item]
