"""A graph's distinct edges, and the fewer that its simplified view keeps."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lanescope.core.graph.model import Graph, Kind
from lanescope.core.native.compiler import Array

_TRAINING_ONLY = re.compile(r"(?:^|/)(?:gradients(?:_\d+)?|optimizer(?:[-_.][^/]*)?)/", re.I)
_ORDERING, _FIRST_INPUT_ONLY = "updatestate", ("load", "tuplegetitem")
_BRIDGED = {_ORDERING, *_FIRST_INPUT_ONLY, "maketuple"}


class Edges(NamedTuple):
    sources: Array
    targets: Array
    is_control: Array
    # The graph's edge that says what each carries.
    origins: Array

    def at(self, chosen: Array) -> "Edges":
        return Edges(*(column[chosen] for column in self))


def first_of_each(*columns: Array) -> Array:
    """The rows that differ from all before them."""
    order = np.lexsort(columns)
    is_new = np.zeros(len(order), np.bool_)
    is_new[:1] = True
    for column in columns:
        is_new[1:] |= column[order[1:]] != column[order[:-1]]
    return np.sort(order[is_new])


def distinct_edges(graph: Graph) -> Edges:
    sources, targets = graph.sources.astype(np.int64), graph.targets.astype(np.int64)
    is_control = graph.is_control.astype(np.bool_)
    every = Edges(sources, targets, is_control, np.arange(len(sources)))
    return every.at(first_of_each(graph.slots, (targets << 32 | sources) << 1 | is_control))


def simplified(graph: Graph, edges: Edges) -> tuple[Array, Edges]:
    """Which nodes stay, and their edges: the forward pass, without its bookkeeping."""
    plain = {each: each.replace("_", "").lower() for each in set(graph.types)}
    types = [plain[each] for each in graph.types]
    is_operator = graph.kinds == Kind.OPERATOR
    is_bridged = is_operator & np.array([each in _BRIDGED for each in types], np.bool_)
    is_dropped = np.array([bool(_TRAINING_ONLY.search(path)) for path in graph.paths], np.bool_)
    is_kept = ~is_bridged & ~(is_dropped & is_operator)
    bridges = _Bridges(edges.at(is_bridged[edges.targets]), types, is_bridged.tolist())
    into_kept = edges.at(is_kept[edges.targets])
    rows = [
        (start, target, is_control or orders, origin)
        for source, target, is_control, origin in zip(
            *map(np.ndarray.tolist, into_kept), strict=True
        )
        for start, orders in bridges.starts(source)
    ]
    sources, targets, controls, origins = np.array(rows, np.int64).reshape(-1, 4).T
    found = Edges(sources, targets, controls.astype(np.bool_), origins)
    found = found.at(is_kept[sources] & (is_operator[sources] | ~found.is_control))
    return is_kept, found.at(first_of_each(found.sources, found.targets, found.is_control))


class _Bridges:
    def __init__(self, inward: Edges, types: list[str], is_bridged: list[bool]) -> None:
        self._types, self._is_bridged = types, is_bridged
        self._inputs: defaultdict[int, list[int]] = defaultdict(list)
        self._known: dict[int, list[tuple[int, bool]]] = {}
        for source, target in zip(inward.sources.tolist(), inward.targets.tolist(), strict=True):
            is_spare = types[target] in _FIRST_INPUT_ONLY and target in self._inputs
            # Following a chain of states would tie each operator to all before it.
            if not is_spare and not types[source] == types[target] == _ORDERING:
                self._inputs[target].append(source)

    def starts(self, node: int) -> list[tuple[int, bool]]:
        """The nodes that it stands for, and whether it only waits for them."""
        if not self._is_bridged[node]:
            return [(node, False)]
        if node not in self._known:
            found, waiting = [], [(node, False)]
            seen = set(waiting)
            while waiting:
                at, orders = waiting.pop()
                if not self._is_bridged[at]:
                    found.append((at, orders))
                    continue
                orders |= self._types[at] == _ORDERING
                beyond = self._known.get(at) or [(each, False) for each in self._inputs[at]]
                for step in reversed([(each, orders or waits) for each, waits in beyond]):
                    if step not in seen:
                        seen.add(step)
                        waiting.append(step)
            self._known[node] = found
        return self._known[node]
