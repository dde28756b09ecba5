"""What the flame graph is of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from lanescope.core.flame.call_tree import CallTree, call_tree
from lanescope.core.flame.parts import Part, area_parts, calling_part, profile_parts
from lanescope.core.trace.model import Slice
from lanescope.core.trace.view.area import Area, SliceGroup
from lanescope.core.trace.view.card import Card
from lanescope.core.units import short_time
from lanescope.widgets.compare.state import Partner
from lanescope.widgets.flame.wording import one_line
from lanescope.widgets.language import tr
from lanescope.widgets.timeline.ruler import time_filter
from lanescope.widgets.timeline.state import TimelineState

Chosen = tuple[Card, Slice]


@dataclass(frozen=True)
class Source:
    """Equal sources have the same slices."""

    key: object
    caption: Callable[[], str] = field(compare=False)
    # For a worker thread. None while the area's slices are still being listed.
    parts: Callable[[], list[Part]] | None = field(compare=False)
    is_whole: bool = False
    baseline: tuple[Card, ...] = ()

    def tree(self) -> CallTree:
        """This takes time."""
        assert self.parts
        if not self.baseline:
            return call_tree(self.parts())
        from lanescope.core.flame.difference import differential_tree  # late, for a quick start

        return differential_tree(self.parts(), profile_parts(self.baseline))


def source_of(state: TimelineState, chosen: Chosen | None, partners: list[Partner]) -> Source:
    """The area, else the chosen slice if it calls any, else the whole profile.

    That is compared, if any of its cards has a partner.
    """
    area, groups = state.selection.listed_area, state.selection.groups
    if area:
        parts = None if groups is None else partial(area_parts, area, groups)
        # An area is listed anew whenever its slices may have changed.
        return Source((area, _Same(groups)), partial(_area_caption, state, area), parts)
    if chosen and chosen[1].self_ns < chosen[1].dur_ns:  # else it would be a single frame
        card, found = chosen
        group = SliceGroup(card, np.array([found.id], np.int32))
        caption = partial(tr, "flame.of.slice", name=one_line(found.name))
        return Source(chosen, caption, lambda: [calling_part(group)])
    pairs = [(card, p) for card, p in zip(state.cards, partners, strict=False) if p.card]
    if pairs:
        cards, others = tuple(card for card, _ in pairs), dict.fromkeys(p.card for _, p in pairs)
        baseline = tuple(filter(None, others))
        caption = partial(_baseline_caption, cards, pairs[0][1], len(baseline))
        return Source(cards, caption, partial(profile_parts, cards), True, baseline)
    cards = tuple(state.cards)
    caption = partial(whole_caption, cards, len(state.unloaded))
    return Source(cards, caption, partial(profile_parts, cards), is_whole=True)


def whole_caption(cards: Iterable[Card], unloaded: int = 0) -> str:
    count = len({card.trace for card in cards})
    if unloaded:
        return tr("flame.of.loaded", count=count, all=count + unloaded)
    return tr("flame.of.ranks", count=count) if count > 1 else tr("flame.of.profile")


def _baseline_caption(cards: tuple[Card, ...], first: Partner, partner_count: int) -> str:
    own = cards[0].title_with_alias(tr) if len(cards) == 1 else whole_caption(cards)
    whole = tr("comparing.baseline", title=first.baseline.title())
    return f"{own}  ·  {first.text if partner_count == 1 else whole}"


def _area_caption(state: TimelineState, area: Area) -> str:
    if area.name is not None:
        return tr("flame.of.name", name=one_line(area.name))
    if area is state.selection.analysis:
        return time_filter(state, area)
    return tr("flame.of.area", length=short_time(area.end_ns - area.start_ns))


@dataclass(frozen=True, eq=False)
class _Same:
    """Compares by identity, where the content is too large to compare."""

    content: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.content is self.content

    def __hash__(self) -> int:
        return id(self.content)
