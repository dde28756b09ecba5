"""The call tree of some slices, across lanes and ranks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from lanescope.core.flame.layers import Layer, lane_layers
from lanescope.core.flame.merging import Merger
from lanescope.core.flame.parts import Part
from lanescope.core.native.compiler import I32, Array, OutI32, OutU8, kernel
from lanescope.core.native.interning import Pool
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.texts import Texts
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.core.text import Translate
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

CHANGE = np.dtype([("total", "i8"), ("own", "i8")])


@dataclass(frozen=True, eq=False)
class CallTree:
    # Of `merging.NODE`. A layer without slices has no calls.
    nodes: Array
    layers: list[Layer]
    texts: Texts
    # By a node's `part`.
    traces: list[Trace]
    # Of CHANGE, if it is of a run and its baseline; and what its times are then the mean of.
    changes: Array | None = None
    basis: Callable[[Translate], str] | None = None

    def changes_of(self, nodes: Array, field: str) -> Array:
        return (
            np.zeros(len(nodes), np.int64) if self.changes is None else self.changes[field][nodes]
        )

    def name(self, code: int, translate: Translate) -> str:
        return self.texts[code] if code >= 0 else self.layers[~code].title(translate)

    def longest(self, node: int) -> tuple[Trace, int]:
        return self.traces[self.nodes["part"][node]], int(self.nodes["slice"][node])

    @cached_property
    def shape(self) -> Tree:
        return Tree(self.nodes["parent"])

    @cached_property
    def layer_of(self) -> Array:
        layers = np.empty(len(self.nodes), np.int32)
        _find_roots(self.shape.parents, layers)
        return layers

    @cached_property
    def children(self) -> tuple[Array, Array]:
        """The nodes by parent, and where those of each node start and end."""
        parents = self.shape.parents
        return stable_order(parents), np.bincount(parents + 1, minlength=len(parents) + 1).cumsum()

    @cached_property
    def is_outermost(self) -> Array:
        """False under a node of the same name, whose total already holds this one's."""
        shape, flags = self.shape, np.ones(len(self.nodes), np.bool_)
        order = shape.preorder(np.arange(len(flags)))
        path, depth_of_name = (np.zeros(size, np.int32) for size in (len(flags), len(self.texts)))
        names = self.nodes["name"].copy()
        _flag_outermost(order, shape.depths, names, path, depth_of_name, flags.view(np.uint8))
        return flags


def call_tree(parts: Sequence[Part]) -> CallTree:
    """This takes time."""
    return merged_parts(parts, *_shared_texts([part.subject.texts for part in parts]))


def merged_parts(
    parts: Sequence[Part],
    texts: Texts,
    codes: list[Array],
    after_each: Callable[[int, Merger], None] = lambda *_: None,
) -> CallTree:
    """Lanes that only echo others count if the parts have no other."""
    found = [lane_layers(part.subject) for part in parts]
    wanted = [part.has_lane & lanes.is_work for part, lanes in zip(parts, found, strict=True)]
    if not any(flags.any() for flags in wanted):
        wanted = [part.has_lane & lanes.is_echo for part, lanes in zip(parts, found, strict=True)]
    used = [compress(each.layers, flags) for each, flags in zip(found, wanted, strict=True)]
    numbers = {layer: number for number, layer in enumerate(sorted(set().union(*used)))}
    merger = Merger(len(numbers))
    for number, part in enumerate(parts):
        layers = np.array([numbers.get(layer, NONE) for layer in found[number].layers], np.int64)
        merger.add(number, part, np.where(wanted[number], layers, NONE), codes[number])
        after_each(number, merger)
    return CallTree(merger.nodes, list(numbers), texts, [part.subject.trace for part in parts])


def _shared_texts(tables: list[Texts]) -> tuple[Texts, list[Array]]:
    """One string table for all, and for each the codes of its texts there."""
    if len(tables) == 1:
        return tables[0], [np.arange(len(tables[0]), dtype=np.int32)]
    pool = Pool()
    codes = [each.added_to(pool) for each in tables]
    return Texts.pooled(pool), codes


@kernel
def _find_roots(parents: I32, roots: OutI32) -> None:
    for node in range(len(parents)):
        roots[node] = node if parents[node] == ROOT else roots[parents[node]]


@kernel
def _flag_outermost(
    preorder: I32, depths: I32, names: I32, path: OutI32, depth_of_name: OutI32, flags: OutU8
) -> None:
    for node in preorder:
        depth, name = depths[node], names[node]
        path[depth] = name
        if depth:
            flags[node] = depth_of_name[name] >= depth or path[depth_of_name[name]] != name
            if flags[node]:
                depth_of_name[name] = depth
