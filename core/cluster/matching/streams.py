"""Finds the groups of GPU kernels that do not name theirs.

PyTorch gives each group a stream of its own, and the streams of one group end their ops together.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.digest import Digest, OwnGroup
from lanescope.core.cluster.grouping import classes_of, commonest, middle
from lanescope.core.cluster.matching.groups import Joined
from lanescope.core.cluster.matching.pairing import Track, pair_by_time
from lanescope.core.native.compiler import Array

_COMPARED_OPS, _PROBES, _TRIED_GROUPS = 48, 15, 16
# Partners lie within so many times the usual distance to the nearest stream.
_REACH, _LEAST_REACH_NS = 3, 3_000
# And within so many times the usual distance between the partners found so far.
_TIED_REACH = 2.5
_SHARE_OF_DURATION, _SLACK_NS, _DRIFT_NS = 0.05, 50_000, 200_000


class Stream(NamedTuple):
    member: int
    # In its digest's `groups`.
    place: int
    track: Track
    is_point_to_point: bool


class _Ties:
    """What the groups found so far tell: how clocks differ, and how closely partners end."""

    def __init__(self, count: int) -> None:
        # By member. Clocks compare within one family.
        self.family, self.clock = np.arange(count), np.zeros(count, np.int64)
        self.distances: list[float] = []

    def add(self, leader: int, member: int, ahead: int, distance: float) -> None:
        self.distances.append(distance)
        if self.family[member] != self.family[leader]:
            moved = self.family == self.family[member]
            self.clock[moved] += ahead - (self.clock[member] - self.clock[leader])
            self.family[moved] = self.family[leader]

    def allow(self, leader: int, member: int, ahead: int) -> bool:
        error = ahead - (self.clock[member] - self.clock[leader])
        return bool(self.family[member] != self.family[leader] or abs(error) <= _DRIFT_NS)


def join_streams(streams: Sequence[Stream], digests: Sequence[Digest]) -> list[Joined]:
    if not streams:
        return []
    if len({each.member for each in streams}) == len(streams):
        return [_joined(streams, digests)]
    alike = defaultdict[object, list[Stream]](list)
    for each in streams:
        per_step = np.unique(each.track.step, return_counts=True)[1]
        alike[each.is_point_to_point, -commonest(-per_step)].append(each)
    # A few ends may coincide by chance, so the longest streams go first and teach the rest.
    ties, in_turn = _Ties(len(digests)), sorted(alike.values(), key=lambda x: -len(x[0].track.row))
    sets = [found for each in in_turn for found in _coinciding(each, digests, ties)]
    sets.sort(key=len, reverse=True)
    kept: list[list[Stream]] = []
    for found in sets:
        if len(found) > 1 or not _adopt(found[0], kept, ties):
            kept.append(found)
    return [_joined(each, digests) for each in kept]


def _coinciding(
    streams: list[Stream], digests: Sequence[Digest], ties: _Ties
) -> list[list[Stream]]:
    """Of streams that have equally many ops in a step."""
    ends, members = _ends(streams), np.array([each.member for each in streams])
    origins = np.array([each.track.end[0] for each in streams])

    def distances(leader: int, others: Array) -> Array:
        differences = ends[others] - ends[leader]
        counts = (~np.isnan(differences)).sum(axis=1)
        centres = np.sort(differences, axis=1)[np.arange(len(others)), counts // 2]
        is_tied = ties.family[members[others]] == ties.family[members[leader]]
        lags = ties.clock[members] - origins
        centres = np.where(is_tied, lags[others] - lags[leader], centres)
        spreads = np.nansum(np.abs(differences - centres[:, None]), axis=1)
        is_known = (counts > 1) & (members[others] != members[leader])
        return np.where(is_known, spreads / np.maximum(counts - ~is_tied, 1), np.inf)

    left, sets = np.arange(len(streams)), []
    nearest = [distances(n, left).min() for n in left[:: len(left) // _PROBES + 1]]
    reach = max(_REACH * sorted(nearest)[(len(nearest) - 1) // 2], _LEAST_REACH_NS)
    if ties.distances:
        reach = max(reach, _TIED_REACH * float(np.median(ties.distances)))
    while len(left):
        leader, apart = streams[left[0]], distances(left[0], left)
        limit = min(reach, _SHARE_OF_DURATION * middle(leader.track.dur) + _SLACK_NS)
        # Farthest first, so that a rank's nearest stream stays.
        order = [n for n in np.argsort(apart).tolist() if apart[n] <= limit]
        order = order[:1] if leader.is_point_to_point else order
        close = {int(members[left[n]]): int(left[n]) for n in reversed(order)}
        close[leader.member] = int(left[0])
        chosen = [close[member] for member in _configured_part(leader, set(close), digests)]
        sets.append([streams[n] for n in chosen])
        for n in set(chosen) - {int(left[0])}:
            ahead = origins[n] - origins[left[0]] + int(np.nanmedian(ends[n] - ends[left[0]]))
            ties.add(leader.member, int(members[n]), ahead, apart[left.searchsorted(n)])
        left = np.setdiff1d(left, chosen)
    return sets


def _ends(streams: Sequence[Stream]) -> Array:
    """A column for each of some ops, by step and place in it. NaN where a step is not whole."""
    parts = []
    for n, (_, _, track, _) in enumerate(streams):
        order = np.argsort(track.step, kind="stable")
        steps, ends = track.step[order], track.end[order] - track.end[0]
        firsts = steps.searchsorted(steps)
        counts = steps.searchsorted(steps, "right") - firsts
        rows = np.stack([np.full(len(steps), n), steps, np.arange(len(steps)) - firsts, ends])
        parts.append(rows[:, counts == -commonest(-counts)])
    stream, step, place, end = np.concatenate(parts, axis=1)
    keys, firsts = classes_of(step, place)
    stride = len(firsts) // _COMPARED_OPS + 1
    ends, kept = np.full((len(streams), len(firsts) // stride + 1), np.nan), keys % stride == 0
    ends[stream[kept], keys[kept] // stride] = end[kept]
    return ends


def _configured_part(leader: Stream, close: set[int], digests: Sequence[Digest]) -> list[int]:
    """The largest of the leader's configured groups that is close throughout; else all."""
    by_rank = {digests[member].rank: member for member in close}
    whole = [
        own.ranks
        for own in digests[leader.member].groups
        if len(own.ranks) > 1 and by_rank.keys() >= set(own.ranks)
    ]
    if not whole or len(by_rank) < len(close):
        return sorted(close)
    return [by_rank[rank] for rank in max(whole, key=len)]


def _adopt(stream: Stream, sets: Sequence[list[Stream]], ties: _Ties) -> bool:
    """For a stream whose steps are cut or have lost ops."""
    others = [each for each in sets if all(x.member != stream.member for x in each)]
    others.sort(key=lambda each: min(abs(x.member - stream.member) for x in each))
    tried = [(pair_by_time(each[0].track, stream.track), each) for each in others[:_TRIED_GROUPS]]
    tried = [each for each in tried if 4 * each[0].count > len(stream.track.row)]
    tried = [x for x in tried if ties.allow(x[1][0].member, stream.member, x[0].offset)]
    if tried:
        min(tried, key=lambda each: each[0].spread / each[0].count)[1].append(stream)
    return bool(tried)


def _joined(streams: Sequence[Stream], digests: Sequence[Digest]) -> Joined:
    """It is the smallest configured group that holds them, if they are enough to tell."""
    seen = {digests[each.member].rank for each in streams}
    fitting = [
        own
        for own in digests[streams[0].member].groups
        if len(own.ranks) > 1 and seen.issubset(own.ranks)
    ]
    is_told = len(fitting) == 1 or (fitting and len(seen) > 1)
    known = min(fitting, key=lambda own: len(own.ranks)) if is_told else OwnGroup("?")
    return Joined(known, {each.member: [each.place] for each in streams})
