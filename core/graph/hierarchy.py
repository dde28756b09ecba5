"""A graph as a tree of scopes. Its items are numbered so that a scope's are a range."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from lanescope.core.graph.edges import Edges
from lanescope.core.graph.model import Graph
from lanescope.core.native.compiler import Array

ROOT, NOTHING = 0, -1


class Role(IntEnum):
    NAMESPACE = 0
    AGGREGATION = 1
    OPERATOR = 2
    PARAMETER = 3
    CONSTANT = 4


@dataclass(frozen=True, eq=False)
class Hierarchy:
    graph: Graph
    labels: list[str]
    roles: Array
    parents: Array
    # Just past each item's last descendant.
    ends: Array
    # The graph's node that a leaf is, or is a copy of.
    nodes: Array
    # Between leaves.
    edges: Edges

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def is_scope(self) -> Array:
        return self.roles <= Role.AGGREGATION

    @cached_property
    def is_constant(self) -> Array:
        return self.roles == Role.CONSTANT

    @cached_property
    def is_aside(self) -> Array:
        """Its edges are not drawn: it stands beside its consumers, or a stand-in does."""
        is_gathered = self.roles[self.parents] == Role.AGGREGATION
        return self.is_constant | ((self.roles == Role.PARAMETER) & is_gathered)

    @cached_property
    def depths(self) -> Array:
        """The root's children are at 1."""
        return np.arange(len(self)) - np.cumsum(np.bincount(self.ends))[:-1]

    @cached_property
    def child_counts(self) -> Array:
        return np.bincount(self.parents[1:], minlength=len(self))

    @cached_property
    def operator_counts(self) -> Array:
        return self.summed(self.roles == Role.OPERATOR)

    def summed(self, values: Array) -> Array:
        """Each item's value with those of its descendants."""
        running = np.append(0, np.cumsum(values))
        return running[self.ends] - running[:-1]

    def children(self, scope: int) -> Array:
        return scope + np.flatnonzero(self.parents[scope : self.ends[scope]] == scope)

    def ancestors(self, item: int) -> list[int]:
        """From the outermost, without the root."""
        found = []
        while (item := int(self.parents[item])) > ROOT:
            found.append(item)
        return found[::-1]

    def scopes_within(self, scope: int) -> list[int]:
        """Itself too."""
        return (scope + np.flatnonzero(self.is_scope[scope : self.ends[scope]])).tolist()

    def path(self, item: int) -> str:
        """As the file has it, so without aggregations."""
        if self.roles[item] == Role.OPERATOR:
            return self.graph.paths[self.nodes[item]]
        above = [each for each in self.ancestors(item) if self.roles[each] == Role.NAMESPACE]
        return "/".join(self.labels[each] for each in (*above, item))

    def item_of(self, node: int) -> int | None:
        """Its first copy. None if the view leaves it out."""
        return next(iter(np.flatnonzero(self.nodes == node).tolist()), None)

    def edges_around(self, item: int) -> Array:
        """The edges with an end in it."""
        low, high = item, self.ends[item]
        leaving, entering = (order[starts[low] : starts[high]] for order, starts in self._by_end)
        sources = self.edges.sources[entering]
        return np.sort(np.concatenate([leaving, entering[(sources < low) | (sources >= high)]]))

    @cached_property
    def _by_end(self) -> list[tuple[Array, Array]]:
        return [grouped(ends, len(self)) for ends in (self.edges.sources, self.edges.targets)]


def grouped(keys: Array, count: int) -> tuple[Array, Array]:
    """The rows in the order of their keys, and where those of each key start."""
    starts = np.append(0, np.cumsum(np.bincount(keys, minlength=count)))
    return np.argsort(keys, kind="stable"), starts
