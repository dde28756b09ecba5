"""Hands out a device's time. What one cause has claimed, no other can."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals, without_repeats
from lanescope.core.analysis.request import Span
from lanescope.core.findings.device import DeviceTime
from lanescope.core.findings.kinds import Kind
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.trace.schema import NONE

Facts = Mapping[str, object]
_MOST = 0.7
_NEVER = np.zeros(0, np.int64)


class Suspects(NamedTuple):
    """The occurrences of one cause, in any order."""

    start: Array
    end: Array
    # Only their time in here is the cause's.
    within: Intervals
    # What to select for each, or NONE.
    slice: Array | None = None
    name: Coded | None = None


@dataclass(frozen=True)
class Claim:
    kind: Kind
    time: Intervals
    # Time that fits the kind, but that an earlier one took.
    shared_ns: int
    # How many occurrences have any of the time.
    count: int
    # The occurrence with the most.
    span: Span
    slice: int
    longest_ns: int
    step: int | None
    # Whether that step, among several, has most of the time.
    is_of_one_step: bool
    # The name with the most, if they have names.
    name: str
    name_ns: int
    # How much of a slow rank's delay, on that rank, fits the kind.
    explains_ns: int
    # The span and slice of the occurrence with the most of that.
    explained_at: tuple[Span, int]
    # More placeholders for the evidence. Those that end in `_ns` are times.
    facts: Facts


class Ledger:
    def __init__(self, device: DeviceTime) -> None:
        self.device, self.unclaimed = device, device.window
        self.claims: list[Claim] = []
        # The time in which this device held up the others.
        self.lagging = joined()

    def claim(self, kind: Kind, suspects: Suspects, **facts: object) -> None:
        """Suspects without any time leave no claim."""
        if not len(suspects.start):
            return
        fitting = Intervals.union(suspects.start, suspects.end) & suspects.within
        if not fitting.total:
            return
        time = self.take(fitting)
        order = np.argsort(suspects.start, kind="stable")
        starts, ends = suspects.start[order], suspects.end[order]
        own = time if time.total else fitting
        times = own.time_within(without_repeats(starts, ends), ends)
        worst, explained = int(times.argmax()), fitting & self.lagging

        def occurrence(place: int) -> tuple[Span, int]:
            chosen = NONE if suspects.slice is None else int(suspects.slice[order[place]])
            return (int(starts[place]), int(ends[place])), chosen

        turns = self.device.turns
        moment = (own & Intervals(starts[worst:][:1], ends[worst:][:1])).starts[:1]
        turn = int(turns.at_times(moment)[0])
        step, by_turn = int(turns.number[turn]), self.by_turn(own)
        claim = Claim(
            kind,
            time,
            fitting.total - time.total,
            int(np.count_nonzero(times)),
            *occurrence(worst),
            int(times[worst]),
            None if step == MISSING else step,
            len(by_turn) > 1 and bool(by_turn[turn] > _MOST * own.total),
            *_chief(suspects.name and suspects.name.at(order), times),
            explained.total,
            occurrence(int(explained.time_within(starts, ends).argmax())),
            facts,
        )
        self.claims.append(claim)

    def take(self, time: Intervals) -> Intervals:
        """Returns the part that was still unclaimed."""
        time &= self.unclaimed
        self.unclaimed -= time
        return time

    def by_turn(self, time: Intervals) -> Array:
        return time.time_within(self.device.turns.start, self.device.turns.end)

    def portion(self, time: Intervals, budgets: Array) -> Intervals:
        """In each turn, as much of the time as its budget, from the longest stretch down."""
        turns, chosen = self.device.turns, np.flatnonzero(budgets > 0)
        pieces = time & Intervals(turns.start[chosen], turns.end[chosen])
        turn = turns.at_times(pieces.starts)
        return longest(pieces, budgets[turn], turn)


def longest(time: Intervals, budgets: Array | int, groups: Array | int = 0) -> Intervals:
    """In each group of stretches, as much time as its budget, from the longest down."""
    lengths, budgets, groups = np.broadcast_arrays(time.ends - time.starts, budgets, groups)
    order = np.lexsort((-lengths, groups))
    lengths, groups, ends = lengths[order], groups[order], time.ends[order]
    spent = np.cumsum(lengths) - lengths
    spent -= spent[groups.searchsorted(groups)]
    return Intervals.union(ends - (budgets[order] - spent).clip(0, lengths), ends)


def joined(*times: Intervals) -> Intervals:
    return Intervals.union(
        np.concatenate([_NEVER, *(each.starts for each in times)]),
        np.concatenate([_NEVER, *(each.ends for each in times)]),
    )


def thinned(time: Intervals, budget: int) -> Intervals:
    """As much of the time as the budget: the same share of each stretch, from its end."""
    share = min(max(budget, 0) / max(time.total, 1), 1)
    lengths = ((time.ends - time.starts) * share).astype(np.int64)
    return Intervals.union(time.ends - lengths, time.ends)


def _chief(names: Coded | None, times: Array) -> tuple[str, int]:
    if names is None or not times[names.codes != NO_TEXT].any():
        return "", 0
    totals = sums_by(names.codes, times, len(names.texts))["total"]
    return names.texts[int(totals.argmax())], int(totals.max())
