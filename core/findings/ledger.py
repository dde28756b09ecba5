"""Hands out a device's time. What one cause has claimed, no other can."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    longest_ns: int
    slice: int
    step: int | None
    # The name with the most, if they have names.
    name: str
    name_ns: int
    # More placeholders for the evidence. Those that end in `_ns` are times.
    facts: Facts = field(default_factory=dict)
    # For a finding about the cluster: what tells it from others of its kind, and whether this
    # device causes it or only waits.
    about: object = None
    is_at_fault: bool = False


class Ledger:
    def __init__(self, device: DeviceTime) -> None:
        self.device, self.unclaimed = device, device.window
        self.claims: list[Claim] = []

    def claim(self, kind: Kind, suspects: Suspects, **facts: object) -> None:
        """Suspects without any time leave no claim."""
        if not len(suspects.start):
            return
        fitting = Intervals.union(suspects.start, suspects.end) & suspects.within
        time = fitting & self.unclaimed
        if not fitting.total:
            return
        self.unclaimed -= time
        order = np.argsort(suspects.start, kind="stable")
        starts, ends = suspects.start[order], suspects.end[order]
        times = (time if time.total else fitting).time_within(without_repeats(starts, ends), ends)
        worst = int(times.argmax())
        span = int(starts[worst]), int(ends[worst])
        turns = self.device.turns
        moment = (fitting & Intervals(starts[worst:][:1], ends[worst:][:1])).starts[:1]
        step = int(turns.number[turns.at_times(moment)][0])
        claim = Claim(
            kind,
            time,
            fitting.total - time.total,
            np.count_nonzero(times),
            span,
            int(times[worst]),
            NONE if suspects.slice is None else int(suspects.slice[order[worst]]),
            None if step == MISSING else step,
            *_chief(suspects.name and suspects.name.at(order), times),
            facts,
        )
        self.claims.append(claim)

    def by_turn(self, time: Intervals) -> Array:
        return time.time_within(self.device.turns.start, self.device.turns.end)

    def portion(self, time: Intervals, budgets: Array) -> Intervals:
        """In each turn, as much of the time as its budget, from the longest stretch down."""
        turns, chosen = self.device.turns, np.flatnonzero(budgets > 0)
        pieces = time & Intervals(turns.start[chosen], turns.end[chosen])
        turn, lengths = turns.at_times(pieces.starts), pieces.ends - pieces.starts
        order = np.lexsort((-lengths, turn))
        turn, lengths, ends = turn[order], lengths[order], pieces.ends[order]
        spent = np.cumsum(lengths) - lengths
        spent -= spent[turn.searchsorted(turn)]
        return Intervals.union(ends - (budgets[turn] - spent).clip(0, lengths), ends)


def joined(*times: Intervals) -> Intervals:
    return Intervals.union(
        np.concatenate([each.starts for each in times]),
        np.concatenate([each.ends for each in times]),
    )


def _chief(names: Coded | None, times: Array) -> tuple[str, int]:
    if names is None or not times[names.codes != NO_TEXT].any():
        return "", 0
    totals = sums_by(names.codes, times, len(names.texts))["total"]
    return names.texts[int(totals.argmax())], int(totals.max())
