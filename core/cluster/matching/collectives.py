"""Tells which ops of a group's ranks are one collective."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

import numpy as np

from lanescope.core.cluster.digest import BATCH, POINT_TO_POINT, RECEIVE, SEND
from lanescope.core.cluster.grouping import commonest
from lanescope.core.cluster.matching.pairing import Pairs, Track, pair, pair_by_time
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# The names of kernels that run several kinds of op.
_VAGUE_KINDS = ("sendrecv", "generic", "collective")
# In a larger group, only neighbours and linked ranks are tried as partners.
_FEW_MEMBERS = 8


class Matcher:
    def __init__(self, ops: Array, texts: Sequence[str]) -> None:
        def has_kind(*kinds: str) -> Array:
            return np.isin(ops["kind"], [n for n, text in enumerate(texts) if text in kinds])

        self._directions = {kind: has_kind(kind) for kind in POINT_TO_POINT}
        self.is_point_to_point = has_kind(*POINT_TO_POINT)
        kinds = np.where(has_kind(*_VAGUE_KINDS, *POINT_TO_POINT), NONE, ops["kind"])
        end, step, sequence = (ops[name].copy() for name in ("end", "step", "sequence"))
        self._all = Track(np.arange(len(ops)), end, end - ops["start"], kinds, step, sequence)
        # For each op, one op of its collective, which is the same for all of them.
        self.leader = np.arange(len(ops))

    def track(self, rows: Array) -> Track:
        return self._all.at(rows[np.argsort(self._all.end[rows], kind="stable")])

    def match(self, rows: dict[int, Array], linked: Iterable[tuple[int, int]]) -> None:
        """`rows` are one group's ops by member. `linked` are members that exchanged data."""
        shared = [each[~self.is_point_to_point[each]] for each in rows.values()]
        self._match_shared([self.track(each) for each in shared if len(each)])
        members = [member for member, each in rows.items() if self.is_point_to_point[each].any()]
        if len(members) <= _FEW_MEMBERS:
            partners = set(combinations(members, 2))
        else:
            partners = {*pairwise(members), (members[0], members[-1])}
            partners |= {(min(x), max(x)) for x in linked if x[0] != x[1] and set(x) <= rows.keys()}
        self._match_partners([(rows[a], rows[b]) for a, b in sorted(partners)], len(members) == 2)

    def _match_shared(self, tracks: list[Track]) -> None:
        """Each is paired with all that the earlier ones have seen. Those that fit none go again."""
        tracks.sort(key=lambda each: -len(each.row))
        for _ in range(_FEW_MEMBERS):
            if len(tracks) < 2:
                return
            seen, strangers = tracks[0], []
            for track in tracks[1:]:
                pairs = pair(seen, track)
                self.leader[track.row[pairs.other]] = seen.row[pairs.one]
                if not pairs.count:
                    strangers.append(track)
                elif pairs.count < len(track.row):
                    seen = _extended(seen, track, pairs)
            tracks = strangers

    def _match_partners(self, partners: list[tuple[Array, Array]], are_alone: bool) -> None:
        """The best pairings choose first, since a send does not say where it goes."""
        found = []
        for ours, theirs in partners:
            for kinds in ((SEND, RECEIVE), (RECEIVE, SEND), (BATCH, BATCH)):
                sides = zip((ours, theirs), kinds, strict=True)
                one, other = (self.track(x[self._directions[kind][x]]) for x, kind in sides)
                if len(one.row) and len(other.row):
                    pairs = (pair if are_alone else pair_by_time)(one, other)
                    found.append((pairs, one.row[pairs.one], other.row[pairs.other]))
        taken = set[int]()
        found.sort(key=lambda each: (each[0].spread + 1) / max(each[0].count, 1))
        for pairs, ours, theirs in found:
            both = zip(ours.tolist(), theirs.tolist(), strict=True)
            free = [each for each in both if taken.isdisjoint(each)]
            for one_row, other_row in free if 2 * len(free) > pairs.count else ():
                self.leader[other_row] = one_row
                taken |= {one_row, other_row}


def _extended(seen: Track, track: Track, pairs: Pairs) -> Track:
    """With the track's other ops, on the same clock and in the same count."""
    new = track.at(np.setdiff1d(np.arange(len(track.row)), pairs.other))
    if seen.is_numbered and track.is_numbered:
        shift = commonest(seen.sequence[pairs.one] - track.sequence[pairs.other])
        new = new._replace(sequence=new.sequence + shift)
        new = new.at(np.flatnonzero(~np.isin(new.sequence, seen.sequence)))
    else:
        new = new._replace(sequence=np.full(len(new.row), MISSING))
    both = Track(*map(np.append, seen, new._replace(end=new.end - pairs.offset)))
    return both.at(np.argsort(both.end, kind="stable"))
