"""Which slices of a trace go into a flame graph."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import TIME_LIMIT, within_limit
from lanescope.core.trace.view.area import Area, SliceGroup
from lanescope.core.trace.view.card import Card


@dataclass(frozen=True)
class Part:
    """The slices that touch their lane's range, clipped to it. Arrays are by lane id."""

    subject: Subject
    has_lane: Array
    # In the file's own time.
    lows: Array
    highs: Array
    # Only these slices, and perhaps all that they call.
    ids: Array | None = None
    with_callees: bool = False


def whole_part(subject: Subject) -> Part:
    # Times of 0 among epoch times lie before the trace's first, and count nowhere.
    ends, count = (subject.trace.manifest.first_ns, TIME_LIMIT), len(subject.trace.lanes)
    lows, highs = (np.full(count, end, np.int64) for end in ends)
    return Part(subject, subject.owns_lane, lows, highs)


def requested_part(request: Request) -> Part:
    part = whole_part(request.subject)
    if request.span is None:
        return part
    offsets = [request.offsets.get(f"{lane.pid}", 0) for lane in request.trace.lanes]
    return _within(part, request.span, offsets)


def profile_parts(cards: Iterable[Card]) -> list[Part]:
    # The cards of one rank share its trace.
    return [whole_part(_subject(card)) for card in cards if card is card.siblings[0]]


def calling_part(group: SliceGroup) -> Part:
    """The slices in full, with all that they call."""
    part = _chosen_part(group)
    return replace(part, lows=np.full_like(part.lows, -TIME_LIMIT), with_callees=True)


def area_parts(area: Area, groups: list[SliceGroup]) -> list[Part]:
    """`groups` are the area's slices."""
    if area.name is not None:
        return list(map(calling_part, groups))
    parts = []
    for group in groups:
        offsets = [-group.card.node_of(lane).shift for lane in group.card.trace.lanes]
        parts.append(_within(_chosen_part(group), (area.start_ns, area.end_ns), offsets))
    return parts


def _subject(card: Card) -> Subject:
    return Subject(card.indexed, card.trace)


def _chosen_part(group: SliceGroup) -> Part:
    card, ids = group
    rows, has_lane = card.trace.slice_rows, np.zeros(len(card.trace.lanes), np.bool_)
    firsts, ends = (
        ids.searchsorted(edges.astype(ids.dtype))
        for edges in (rows["first"], rows["first"] + rows["count"])
    )
    has_lane[rows["lane"][ends > firsts]] = True
    return replace(whole_part(_subject(card)), has_lane=has_lane, ids=ids)


def _within(part: Part, span: tuple[int, int], offsets: list[int]) -> Part:
    lows, highs = (
        np.array([within_limit(end + offset) for offset in offsets], np.int64) for end in span
    )
    return replace(part, lows=lows, highs=highs)
