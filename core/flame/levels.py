"""Walks a call tree one level at a time, from the callers down or from the callees up.

Only the frames that are kept are expanded. In full, the bottom-up tree is quadratic in size.
"""

from typing import NamedTuple, Protocol

import numpy as np

from lanescope.core.flame.call_tree import CallTree
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING


class Level(NamedTuple):
    """Frames, in the order of `above`."""

    # The place of its parent among the frames kept in the level before.
    above: Array
    name: Array
    # The time that its width stands for, and how much of that is left to its children.
    weight: Array
    room: Array
    total: Array
    own: Array
    calls: Array
    # The node with its longest slice.
    node: Array
    # How much of the weight is the run's, less how much is its baseline's.
    change: Array

    def at(self, places: Array) -> "Level":
        return Level(*(column[places] for column in self))


class Walk(Protocol):
    level: Level

    def descend(self, kept: Array) -> None:
        """To the children of the frames at these places."""


class TopDown:
    def __init__(self, tree: CallTree) -> None:
        self._tree = tree
        layers = np.arange(len(tree.layers))
        self._enter(np.zeros_like(layers), layers)

    def descend(self, kept: Array) -> None:
        by_parent, bounds = self._tree.children
        parents = self.level.node[kept]
        counts = bounds[parents + 1] - bounds[parents]
        above = np.repeat(np.arange(len(kept)), counts)
        places = np.arange(len(above)) + (bounds[parents] - counts.cumsum() + counts)[above]
        self._enter(above, by_parent[places])

    def _enter(self, above: Array, nodes: Array) -> None:
        name, total, own, calls = (
            self._tree.nodes[field][nodes] for field in ("name", "total", "own", "calls")
        )
        change = self._tree.changes_of(nodes, "total")
        self.level = Level(above, name, total, total - own, total, own, calls, nodes, change)


class BottomUp:
    """Under a layer lie names by self time. A frame further down has the self time and the calls
    that the name had by way of these callers, and no total.
    """

    def __init__(self, tree: CallTree) -> None:
        self._tree, self._depth = tree, 0
        callees = np.arange(len(tree.layers), len(tree.nodes))
        self._enter(np.zeros_like(callees), callees, tree.layer_of[callees])

    def descend(self, kept: Array) -> None:
        self._depth += 1
        places = np.full(len(self.level.name), -1)
        places[kept] = np.arange(len(kept))
        above = places[self._frames]
        reached = self._callees if self._depth == 1 else self._tree.shape.parents[self._reached]
        goes_on = np.flatnonzero((above >= 0) & (reached >= len(self._tree.layers)))
        self._enter(above[goes_on], self._callees[goes_on], reached[goes_on])

    def _enter(self, above: Array, callees: Array, reached: Array) -> None:
        """Each callee's path has been followed up to the node `reached`."""
        tree, nodes = self._tree, self._tree.nodes
        keys = above * len(tree.texts) + nodes["name"][reached] + len(tree.layers)
        order = stable_order(keys)
        callees, reached, is_first = (
            callees[order],
            reached[order],
            np.diff(keys[order], prepend=-1) != 0,
        )
        firsts, frames = np.flatnonzero(is_first), is_first.cumsum() - 1
        own, calls = (np.add.reduceat(nodes[field][callees], firsts) for field in ("own", "calls"))
        total = np.full(len(firsts), MISSING)
        if self._depth == 1:
            total = np.add.reduceat(nodes["total"][callees] * tree.is_outermost[callees], firsts)
        lengths, best = nodes["longest"][reached], np.empty(len(firsts), np.int64)
        is_longest = lengths == np.maximum.reduceat(lengths, firsts)[frames]
        best[frames[is_longest]] = reached[is_longest]
        self._callees, self._reached, self._frames = callees, reached, frames
        change = np.add.reduceat(tree.changes_of(callees, "own"), firsts)
        self.level = Level(
            above[order[firsts]], nodes["name"][best], own, own, total, own, calls, best, change
        )
