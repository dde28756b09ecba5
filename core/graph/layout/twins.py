"""Scopes that look alike but for their names. A model repeats its blocks, so one is drawn."""

from functools import cache

import numpy as np

from lanescope.core.graph.hierarchy import NOTHING
from lanescope.core.graph.layout.drawing import Drawing
from lanescope.core.graph.layout.lettering import Lettering
from lanescope.core.graph.layout.scope import closed_sizes
from lanescope.core.native.compiler import Array

# In items. Each scope around an item looks at it again.
_LARGEST = 1000


class Twins:
    def __init__(self, lettering: Lettering) -> None:
        self._lettering, self._hierarchy = lettering, lettering.hierarchy
        self._sizes = self._hierarchy.ends - np.arange(len(self._hierarchy))
        self._scopes_of_size = np.bincount(self._sizes[self._hierarchy.is_scope])
        self._looks: dict[object, int] = {}
        self._look_of = cache(self._look)

    def key(self, scope: int, is_open: Array) -> object:
        """The same for twins that are opened alike. None where there can be no twin."""
        size = self._sizes[scope]
        if size > _LARGEST or self._scopes_of_size[size] == 1:
            return None
        return self._look_of(scope), is_open[scope : scope + size].tobytes()

    def copied(self, drawing: Drawing, scope: int, twin: int) -> Drawing:
        """From all that is drawn within a scope to the same within its twin."""
        boxes, tags, routes, shift = drawing.boxes, drawing.tags, drawing.routes, twin - scope
        edges, twin_edges = map(self._hierarchy.edges_around, (scope, twin))
        return drawing._replace(
            boxes=boxes._replace(items=boxes.items + shift),
            tags=tags._replace(items=tags.items + shift * (tags.items != NOTHING)),
            routes=routes._replace(edges=twin_edges[np.searchsorted(edges, routes.edges)]),
        )

    def _look(self, scope: int) -> int:
        """Numbers all that decides the drawing, except for the names on stand-ins."""
        hierarchy, lettering = self._hierarchy, self._lettering
        end, edges = hierarchy.ends[scope], hierarchy.edges_around(scope)
        items, nodes = np.arange(scope + 1, end), hierarchy.nodes[scope:end]
        ends = np.stack([hierarchy.edges.sources[edges], hierarchy.edges.targets[edges]])
        captions = lettering.captions(items)
        arrays = (
            hierarchy.parents[items] - scope,
            hierarchy.roles[scope:end],
            np.searchsorted(np.sort(nodes), nodes),
            closed_sizes(items, captions, lettering),
            np.where((ends > scope) & (ends < end), ends - scope, NOTHING),
            hierarchy.edges.is_control[edges],
            hierarchy.is_aside[ends[0]],
        )
        look = (
            *map(np.ndarray.tobytes, arrays),
            *captions,
            *(hierarchy.labels[item] for item in items[hierarchy.is_constant[items]].tolist()),
            *lettering.edge_labels(edges),
        )
        return self._looks.setdefault(look, len(self._looks))
