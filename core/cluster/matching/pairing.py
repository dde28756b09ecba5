"""Pairs the ops of two ranks in one group.

Partners end together, so their ends differ by one constant, which is the clocks' offset. Numbers
and steps only propose a pairing: a rank may count from elsewhere, or have lost some ops.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.grouping import commonest, middle
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# How far apart partners end on a healthy network, and at most.
_CLOSE_NS, _FARTHEST_NS = 100_000, 1_000_000
_FEWEST_PAIRS = 3
# How much faster than another a clock may run.
_DRIFT = 5e-5
# Ends that lie within this share of the time between ops do not do so by chance.
_UNLIKELY = 0.02
_MOST_OFFSETS, _VOTERS = 2048, 24
_OTHER_STEP_WEIGHT = 0.4


class Track(NamedTuple):
    """Ops in the order of their ends. A `kind` of NONE fits any."""

    row: Array
    end: Array
    dur: Array
    kind: Array
    step: Array
    # The library's own count, or MISSING.
    sequence: Array

    def at(self, places: Array) -> "Track":
        return Track(*(column[places] for column in self))

    @property
    def is_numbered(self) -> bool:
        return bool(self.sequence[0] != MISSING and (self.sequence[1:] > self.sequence[:-1]).all())


@dataclass(frozen=True)
class Pairs:
    """Places in two tracks."""

    one: Array
    other: Array
    # How far the other's clock is ahead, and how far each pair's ends then lie apart.
    offset: int
    apart: Array

    @property
    def count(self) -> int:
        return len(self.one)

    @property
    def spread(self) -> float:
        return float(self.apart.mean()) if self.count else np.inf


def pair(one: Track, other: Track) -> Pairs:
    """For tracks that are known to be of one group."""
    are_numbered = one.is_numbered and other.is_numbered
    numbers = [x.sequence if are_numbered else np.arange(len(x.row)) for x in (one, other)]
    proposed = _shifted(one, other, numbers, 0)
    if not _share_steps(one, other, proposed):
        by_steps = _shifted(one, other, numbers, _shift_by_steps(one, other, numbers))
        proposed = by_steps if by_steps.count else proposed
    if _share_steps(one, other, proposed) and proposed.apart.max() <= _CLOSE_NS:
        return proposed
    timed = pair_by_time(one, other)
    if not timed.count:
        return proposed if are_numbered else _overlapping(one, other, proposed)
    shifts = numbers[0][timed.one] - numbers[1][timed.other]
    shifted = _shifted(one, other, numbers, shift := commonest(shifts))
    # Counting also pairs what does not end together, such as a broadcast.
    if (shifts == shift).mean() > (0.5 if are_numbered else 0.98):
        return shifted if are_numbered else _overlapping(one, other, shifted)
    return timed


def pair_by_time(one: Track, other: Track) -> Pairs:
    """None, unless the ends coincide better than chance would have it."""
    nothing = _pairs(one, other, one.row[:0], one.row[:0])
    if min(len(one.row), len(other.row)) < _FEWEST_PAIRS:
        return nothing
    offset = _likeliest_offset(one, other)
    if offset is None:
        return nothing
    nearest = _nearest(one.end, other.end - offset)
    places = np.flatnonzero(
        _nearest(other.end - offset, one.end)[nearest] == np.arange(len(nearest))
    )
    ours = nearest[places]
    allowed = np.minimum(
        np.minimum(one.dur[ours], other.dur[places]) // 4 + _CLOSE_NS, _FARTHEST_NS
    )
    is_near = np.abs(other.end[places] - offset - one.end[ours]) <= allowed
    pairs = _pairs(one, other, ours[is_near], places[is_near])
    if pairs.count < _FEWEST_PAIRS:
        return nothing
    limit = min(_UNLIKELY * middle(np.diff(one.end)), _CLOSE_NS)
    return pairs if middle(pairs.apart) <= limit else nothing


def _pairs(one: Track, other: Track, ours: Array, theirs: Array) -> Pairs:
    fits = _fit(one.kind[ours], other.kind[theirs])
    ours, theirs = ours[fits], theirs[fits]
    differences = other.end[theirs] - one.end[ours]
    offset = middle(differences) if len(ours) else 0
    return Pairs(ours, theirs, offset, np.abs(differences - offset))


def _fit(kinds: Array, others: Array) -> Array:
    return (kinds == others) | (kinds == NONE) | (others == NONE)


def _shifted(one: Track, other: Track, numbers: list[Array], shift: int | None) -> Pairs:
    if shift is None:
        return _pairs(one, other, one.row[:0], one.row[:0])
    wanted = numbers[1] + shift
    ours = np.minimum(numbers[0].searchsorted(wanted), len(one.row) - 1)
    theirs = np.flatnonzero(numbers[0][ours] == wanted)
    return _pairs(one, other, ours[theirs], theirs)


def _share_steps(one: Track, other: Track, pairs: Pairs) -> bool:
    ours, theirs = one.step[pairs.one], other.step[pairs.other]
    return bool(pairs.count and ((ours == theirs) | (ours == MISSING) | (theirs == MISSING)).all())


def _shift_by_steps(one: Track, other: Track, numbers: list[Array]) -> int | None:
    """What most steps' first and last ops agree on. A capture may start or end within a step."""
    shifts = []
    for way in (1, -1):
        steps, ours, theirs = np.intersect1d(
            one.step[::way], other.step[::way], return_indices=True
        )
        shifts.append((numbers[0][::way][ours] - numbers[1][::way][theirs])[steps != MISSING])
    return commonest(np.concatenate(shifts)) if len(shifts[0]) else None


def _overlapping(one: Track, other: Track, pairs: Pairs) -> Pairs:
    longer = np.maximum(one.dur[pairs.one], other.dur[pairs.other])
    kept = pairs.apart <= longer + _CLOSE_NS + _DRIFT * (one.end[-1] - one.end[0])
    return _pairs(one, other, pairs.one[kept], pairs.other[kept])


def _likeliest_offset(one: Track, other: Track) -> int | None:
    """Each of a few ops is tried as the partner of every op; other ops then vote."""
    anchors = _spread_over(other, int(np.clip(_MOST_OFFSETS // len(one.row), 3, 8)))
    theirs, ours = np.nonzero(_fit(anchors.kind[:, None], one.kind))
    if not len(ours):
        return None
    best = np.argsort(anchors.step[theirs] != one.step[ours], kind="stable")[: 4 * _MOST_OFFSETS]
    offsets = anchors.end[theirs[best]] - one.end[ours[best]]
    voters = _spread_over(other, _VOTERS)
    times = voters.end - offsets[:, None]
    found = _nearest(one.end, times)
    apart = np.abs(one.end[found] - times)
    closeness = 1 / (1 + apart / (_CLOSE_NS / 10)) + 1 / (1 + apart / _CLOSE_NS)
    weights = np.where(one.step[found] == voters.step, 1, _OTHER_STEP_WEIGHT)
    votes = (closeness * weights * _fit(one.kind[found], voters.kind)).sum(axis=1)
    return int(offsets[votes.argmax()])


def _spread_over(track: Track, count: int) -> Track:
    return track.at(np.unique(((np.arange(count) + 0.5) * len(track.row) / count).astype(np.int64)))


def _nearest(ascending: Array, times: Array) -> Array:
    after = np.minimum(ascending.searchsorted(times), len(ascending) - 1)
    before = np.maximum(after - 1, 0)
    return np.where(times - ascending[before] <= ascending[after] - times, before, after)
