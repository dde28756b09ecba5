"""Dispatch chains under the CANN API and the Python call that they share."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.analysis.dispatch.chains import Chains, Parts
from lanescope.core.analysis.dispatch.stages import Stages, measure
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.tree import ROOT
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

# How a parent gets each stage from its children: a field of SUMS. What they share is their least.
_OF_API = ("least", "least", "least", "least", "most", "total", "most")
_OF_CALL = ("least", "least", "total", "total", "total", "total", "most")
# The parts that they share.
_SHARED_BY_API = ("call", "op", "enqueue", "dequeue", "api")
_SHARED_BY_CALL = ("call",)


@dataclass(frozen=True)
class Nodes:
    """Chains and their parents. A parent has the parts that its children share."""

    parent: Array
    path: Array
    finding: Array
    parts: Parts
    stages: Stages


class ChainTree:
    """Its nodes are the chains, then the API parents, then the call parents."""

    def __init__(self, trace: Trace, chains: Chains) -> None:
        stages, findings = measure(trace, chains)
        roots = np.full(len(chains), ROOT, np.int32)
        leaves = Nodes(roots, chains.path, findings, chains.parts, stages)
        with_apis = _grouped(leaves, chains.parts.api, _SHARED_BY_API, _OF_API)
        self.nodes = _grouped(with_apis, with_apis.parts.call, _SHARED_BY_CALL, _OF_CALL)
        under_api = np.flatnonzero(with_apis.parent != ROOT)
        for shared in self.nodes.stages[:4]:  # only their parent shows these
            shared[under_api] = MISSING
        self.named_by = self._naming_slices(under_api)
        self.order = self._slowest_first(len(chains), len(with_apis.parent))

    def slices_of(self, node: int) -> tuple[int, ...]:
        """The one that names the node, then all others of the chains at and below it."""
        nodes = level = np.array([node])
        while len(level := np.flatnonzero(np.isin(self.nodes.parent, level))):
            nodes = np.append(nodes, level)
        ids = np.unique([part[nodes] for part in self.nodes.parts])
        first = int(self.named_by[node])
        return first, *ids[(ids != NONE) & (ids != first)].tolist()

    def _naming_slices(self, under_api: Array) -> Array:
        call, op, _, _, api, launch, task = self.nodes.parts
        own_call = np.where(self.nodes.parent == ROOT, call, NONE)
        ids = _first_known(own_call, op, api, launch, task)
        ids[under_api] = _first_known(task[under_api], launch[under_api], api[under_api])
        return ids

    def _slowest_first(self, *level_starts: int) -> Array:
        """A parent is as slow as its slowest child, and goes first on a tie."""
        times = self.nodes.stages.e2e_ns
        nodes = np.concatenate(np.split(np.arange(len(times)), level_starts)[::-1])
        return nodes[stable_order(~np.maximum(times[nodes], -1))]


def _first_known(*choices: Array) -> Array:
    return np.select([ids != NONE for ids in choices], choices, NONE)


def _grouped(nodes: Nodes, keys: Array, shared: tuple[str, ...], fields: tuple[str, ...]) -> Nodes:
    """Adds a parent for every two or more top nodes that have one key."""
    rows = np.flatnonzero((nodes.parent == ROOT) & (keys != NONE))
    rows = rows[stable_order(keys[rows])]
    is_first = np.diff(keys[rows], prepend=NONE) != 0
    has_siblings = ~(is_first & np.roll(is_first, -1))
    rows, is_first = rows[has_siblings], is_first[has_siblings]
    groups, firsts = np.cumsum(is_first, dtype=np.int32) - 1, rows[is_first]

    def summed(values: Array, field: str) -> Array:
        sums = sums_by(groups, values[rows], len(firsts))
        return np.append(values, np.where(sums["count"] > 0, sums[field], MISSING))

    nothing = np.full(len(firsts), NONE, np.int32)
    parent = np.append(nodes.parent, np.full_like(nothing, ROOT))
    parent[rows] = len(nodes.parent) + groups
    parts = (
        np.append(ids, ids[firsts] if name in shared else nothing)
        for name, ids in nodes.parts._asdict().items()
    )
    paths = np.bitwise_or.reduceat(nodes.path[rows], np.flatnonzero(is_first))
    stages = Stages(*map(summed, nodes.stages, fields))
    findings = summed(nodes.finding, "most")
    return Nodes(parent, np.append(nodes.path, paths), findings, Parts(*parts), stages)
