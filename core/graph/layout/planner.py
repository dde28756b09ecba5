"""Draws a graph with some of its scopes open, and redoes only what has changed."""

from collections.abc import Callable, Mapping, Set
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np

from lanescope.core.errors import CancelledError
from lanescope.core.graph.hierarchy import ROOT, Hierarchy
from lanescope.core.graph.layout.contents import contents_of
from lanescope.core.graph.layout.drawing import Drawing, Sort, combined
from lanescope.core.graph.layout.layering import Layering, layer
from lanescope.core.graph.layout.lettering import Lettering
from lanescope.core.graph.layout.placing import Placement, Sizes, place
from lanescope.core.graph.layout.scope import draw_scope, origin_in
from lanescope.core.graph.layout.twins import Twins
from lanescope.core.native.compiler import Array

T = TypeVar("T")
_FIRST_VIEW_BOXES = 14
_MOST_PLACEMENTS = 256


class Planner:
    def __init__(self, lettering: Lettering) -> None:
        self.lettering, self.hierarchy = lettering, lettering.hierarchy
        # By content, since a model repeats its blocks.
        self._layerings: dict[object, Layering] = {}
        self._placements: dict[object, Placement] = {}
        self._contents = cache(partial(contents_of, self.hierarchy, layer=self._layer))
        self._twins = Twins(lettering)
        # For each scope, the sizes of its open children when it was last drawn.
        self._drawn: dict[int, tuple[object, Drawing]] = {}
        self._last: tuple[Set[int], Drawing] | None = None

    def draw(self, opened: Set[int], is_cancelled: Callable[[], bool] = bool) -> Drawing:
        """A scope shows its contents if it is in `opened`, and so are all its ancestors."""
        if not self._last or self._last[0] != opened:
            self._last = opened, self._draw(opened, is_cancelled)
        return self._last[1]

    def _draw(self, opened: Set[int], is_cancelled: Callable[[], bool]) -> Drawing:
        hierarchy, scopes = self.hierarchy, sorted({*opened} - {ROOT})
        is_open = np.zeros(len(hierarchy), np.bool_)
        is_open[scopes] = True
        # The scopes that are being drawn, from the root, each with its open children so far.
        path: list[tuple[int, dict[int, Drawing]]] = [(ROOT, {})]
        originals: dict[object, int] = {}
        # Of twins: their drawings with all that is in them.
        wholes: dict[int, Drawing] = {}
        # Stand-ins bear names, so what holds one is no other scope's twin.
        has_stand_ins = np.zeros_like(is_open)
        for scope in (*scopes, len(hierarchy)):
            if is_cancelled():
                raise CancelledError
            while len(path) > 1 and scope >= hierarchy.ends[path[-1][0]]:
                done, children = path.pop()
                drawing = path[-1][1][done] = self._draw_scope(done, children)
                has_stand_ins[done] |= (drawing.tags.sorts == int(Sort.STAND_IN)).any()
                has_stand_ins[path[-1][0]] |= has_stand_ins[done]
                if not has_stand_ins[done] and (key := self._twins.key(done, is_open)):
                    originals[key] = done
            if scope == len(hierarchy) or hierarchy.parents[scope] != path[-1][0]:
                continue
            if original := originals.get(self._twins.key(scope, is_open)):
                whole = _recalled(wholes, original, self._whole, original, wholes)
                path[-1][1][scope] = wholes[scope] = self._twins.copied(whole, original, scope)
            else:
                path.append((scope, {}))
        self._draw_scope(*path[0])
        return self._whole(ROOT, wholes)

    def _whole(self, scope: int, wholes: Mapping[int, Drawing]) -> Drawing:
        parts: list[tuple[Drawing, Array]] = []
        unfinished = [(self._drawn[scope][1], np.zeros(2))]
        for outer, origin in unfinished:  # which grows meanwhile
            rects, items, is_open, _ = outer.boxes
            for rect, item in zip(rects[is_open], items[is_open].tolist(), strict=True):
                own = wholes.get(item) or self._drawn[item][1]
                (parts if item in wholes else unfinished).append(
                    (own, origin + origin_in(rect, own))
                )
        return combined(unfinished + parts)

    def _draw_scope(self, scope: int, opened: dict[int, Drawing]) -> Drawing:
        sizes = {child: (each.width, each.height, each.ports) for child, each in opened.items()}
        if scope not in self._drawn or self._drawn[scope][0] != sizes:
            drawing = draw_scope(self._contents(scope), opened, self.lettering, self._place)
            self._drawn[scope] = sizes, drawing
        return self._drawn[scope][1]

    def _layer(self, *wires: Array) -> Layering:
        return _recalled(self._layerings, tuple(map(np.ndarray.tobytes, wires)), layer, *wires)

    def _place(self, layering: Layering, sizes: Sizes) -> Placement:
        if len(self._placements) > _MOST_PLACEMENTS:
            self._placements.clear()
        key = id(layering), np.array(sizes).tobytes()
        return _recalled(self._placements, key, place, layering, sizes)


def _recalled(known: dict[Any, T], key: object, make: Callable[..., T], *arguments: Any) -> T:
    if key not in known:
        known[key] = make(*arguments)
    return known[key]


def scopes_to_depth(hierarchy: Hierarchy, depth: int | None) -> set[int]:
    """Without a depth, as many levels as one takes in at a glance; of a pipeline, all."""
    scopes = np.flatnonzero(hierarchy.is_scope)[1:]
    if depth is None and hierarchy.graph.is_pipeline:
        return set(scopes.tolist())
    if depth is None:
        boxes = np.cumsum(np.bincount(hierarchy.depths[1:], ~hierarchy.is_constant[1:]))[1:]
        # A scope that is alone tells nothing while it is closed.
        alone = np.count_nonzero(boxes == np.arange(1, len(boxes) + 1))
        depth = max(int(np.count_nonzero(boxes <= _FIRST_VIEW_BOXES)) - 1, int(alone))
    return set(scopes[hierarchy.depths[scopes] <= depth].tolist())
