"""The constants and the stand-ins that lie beside a scope's children."""

from typing import NamedTuple

import numpy as np

from lanescope.core.graph.hierarchy import NOTHING
from lanescope.core.graph.layout.contents import Contents
from lanescope.core.graph.layout.drawing import (
    Links,
    Routes,
    Sort,
    Style,
    Tags,
    rects_around,
    texts,
)
from lanescope.core.graph.layout.lettering import Font, Lettering
from lanescope.core.native.compiler import Array

MOST_PER_SIDE = 5
TAG_HEIGHT, _PITCH, _REACH, _PADDING = 16, 19, 20, 16


class StandIns(NamedTuple):
    # Twice a child's place, and one more for its right, where its consumers are.
    sides: Array
    items: Array
    sorts: Array
    texts: Array
    widths: Array
    # From the middle of its stack.
    offsets: Array
    # Each of the edges belongs to one stand-in.
    edges: Array
    owners: Array
    is_control: Array

    def room(self, count: int) -> tuple[Array, Array, Array]:
        """What each child needs to its left and right, and the height of its stacks."""
        widths = np.zeros(2 * count)
        np.maximum.at(widths, self.sides, self.widths + _REACH)
        heights = np.bincount(self.sides, minlength=2 * count).reshape(-1, 2).max(axis=1) * _PITCH
        return widths[::2], widths[1::2], heights

    def beside(self, rects: Array) -> tuple[Tags, Links, Routes]:
        own, is_right = rects[self.sides // 2], self.sides % 2 == 1
        outward, walls = np.where(is_right, 1, -1), np.where(is_right, own[:, 2], own[:, 0])
        middles, tips = (own[:, 1] + own[:, 3]) / 2, walls + outward * _REACH
        ys = middles + self.offsets
        at_wall, at_tip = [walls, middles + self.offsets / 6], [tips, ys]
        points = np.column_stack([*at_tip, *at_tip, *at_wall, *at_wall])
        styles = np.where(is_right, Style.ARROW_AT_START, Style.ARROW_AT_END) | Style.LEVEL
        places = rects_around(tips + outward * self.widths / 2, ys, self.widths, TAG_HEIGHT)
        return (
            Tags(places, self.sorts, self.items, np.arange(len(ys)), self.texts),
            Links(points, styles | self.is_control),
            Routes(self.edges, self.owners, self.owners + 1),
        )


def stand_ins(contents: Contents, is_open: Array, lettering: Lettering) -> StandIns:
    """An open child has none: its own children have them."""
    hierarchy, (edges, sources, targets) = lettering.hierarchy, contents.severed
    starts, ends = hierarchy.edges.sources[edges], hierarchy.edges.targets[edges]
    children = np.append(contents.children, [NOTHING, NOTHING])
    has_sides = np.append(~is_open, [False, False])

    def seen_from(near: Array, far: Array, leaves: Array) -> Array:
        """A leaf names the very leaf at the other end, and a scope only the scope that holds it."""
        holders = np.where(children[far] == NOTHING, hierarchy.parents[leaves], children[far])
        return np.where(hierarchy.is_scope[children[near]] & (holders > 0), holders, leaves)

    left, right = has_sides[targets], has_sides[sources] & (starts != ends)
    sides = np.append(2 * targets[left], 2 * sources[right] + 1)
    items = np.append(
        seen_from(targets, sources, starts)[left], seen_from(sources, targets, ends)[right]
    )
    edges = np.append(edges[left], edges[right])
    _, firsts, distinct = np.unique(sides << 32 | items, True, True)
    order = np.lexsort((firsts, sides[firsts]))  # in the order of the inputs
    firsts = firsts[order]
    sides, items = sides[firsts], items[firsts]
    totals = np.bincount(sides)[sides]
    ranks = np.arange(len(sides)) - np.searchsorted(sides, sides)
    is_shown = ranks <= MOST_PER_SIDE
    owners = (np.cumsum(is_shown) - 1)[np.argsort(order)][distinct]
    sides, items, totals, ranks = (each[is_shown] for each in (sides, items, totals, ranks))
    is_more = (ranks == MOST_PER_SIDE) & (totals > MOST_PER_SIDE + 1)
    labels = [
        lettering.more(total - MOST_PER_SIDE) if more else hierarchy.labels[item]
        for item, total, more in zip(items.tolist(), totals.tolist(), is_more.tolist(), strict=True)
    ]
    sorts = np.where(hierarchy.is_constant[items], Sort.CONSTANT, Sort.STAND_IN)
    return StandIns(
        sides,
        np.where(is_more, children[sides // 2], items),
        np.where(is_more, Sort.MORE, sorts),
        texts(labels),
        lettering.widths(labels, Font.SMALL) + _PADDING,
        (ranks - (np.minimum(totals, MOST_PER_SIDE + 1) - 1) / 2) * _PITCH,
        edges,
        owners,
        hierarchy.edges.is_control[edges[firsts[is_shown]]],
    )
