"""Sets of slices: those that a box touches, or that a search found."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.search import with_names
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.tree import Node


class SliceGroup(NamedTuple):
    card: Card
    # Ascending.
    ids: Array


@dataclass(frozen=True)
class Area:
    """A stretch of the timeline's clock on some lanes."""

    start_ns: int
    end_ns: int
    # What the box crossed, and the lanes with slices that this stands for.
    crossed: tuple[Node, ...]
    lanes: tuple[Node, ...]
    # Within a single lane, only these rows.
    depths: range | None = None
    # Only slices of this name.
    name: str | None = None

    @property
    def highlights(self) -> bool:
        return self.depths is not None or self.name is not None

    def slices(self) -> list[SliceGroup]:
        """Every slice that touches it, boundaries included. This takes time on many."""
        parts: defaultdict[Card, list[Array]] = defaultdict(list)
        seen = set()
        for node in self.lanes:
            # The cards of one rank share its host lanes.
            if (key := (node.card.trace, node.lane)) in seen:
                continue
            seen.add(key)
            stack, start, end = node.stack, self.start_ns - node.shift, self.end_ns - node.shift
            for depth in self.depths or range(stack.row_count):
                if depth < stack.row_count and (places := stack.between(depth, start, end)):
                    run = np.arange(places.start, places.stop, dtype=np.int32)
                    parts[node.card.siblings[0]].append(stack.ids_at(run))
        groups = (
            SliceGroup(card, self._named(card, _ascending(runs))) for card, runs in parts.items()
        )
        return [group for group in groups if len(group.ids)]

    def _named(self, card: Card, ids: Array) -> Array:
        if self.name is None:
            return ids
        name = card.trace.text_id(self.name)
        return ids[:0] if name is None else ids[card.trace.columns.name[ids] == name]


def _ascending(runs: list[Array]) -> Array:
    ids = np.concatenate(sorted(runs, key=lambda run: run[0]))
    return ids if (ids[1:] > ids[:-1]).all() else np.sort(ids)


def named(card: Card, name: str) -> Array:
    """The ids of all slices of a name."""
    names = np.zeros(len(card.trace.columns.text_hash), np.uint8)
    if (found := card.trace.text_id(name)) is not None:
        names[found] = 1
    return with_names(card.trace, names)


def confined(groups: list[SliceGroup], area: Area) -> list[SliceGroup]:
    inside = {group.card.trace: group.ids for group in area.slices()}
    kept = []
    for card, ids in groups:
        if (allowed := inside.get(card.trace)) is not None:
            kept.append(
                SliceGroup(card, ids[allowed.take(allowed.searchsorted(ids), mode="clip") == ids])
            )
    return kept
