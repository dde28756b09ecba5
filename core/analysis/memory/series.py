"""Each component's totals over time, and their peaks. A value holds until the next record."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.memory import facts
from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Rows
from lanescope.core.analysis.request import Span
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT


class Peak(NamedTuple):
    size: int = MISSING
    time: int = MISSING


class Series(NamedTuple):
    name: str
    stream: str | None
    times: Array
    # The times and values of each of TOTALS that it has.
    totals: dict[str, tuple[Array, Array]]

    def records_in(self, span: Span) -> int:
        return int(self.times.searchsorted(span[1], "right") - self.times.searchsorted(span[0]))

    def peak(self, total: str, span: Span) -> Peak:
        """The first moment of the span at which the total is highest."""
        if total not in self.totals:
            return Peak()
        times, values = self.totals[total]
        low, high = int(times.searchsorted(span[0])), int(times.searchsorted(span[1], "right"))
        if low and (low == len(times) or times[low] > span[0]):
            low -= 1
        if low == high:
            return Peak()
        highest = low + int(values[low:high].argmax())
        return Peak(int(values[highest]), max(int(times[highest]), span[0]))


@kept
def by_component(subject: Subject) -> list[Series]:
    return list(_series(facts.records(subject), by_stream=False))


@kept
def by_stream(subject: Subject) -> list[Series]:
    return list(_series(facts.records(subject), by_stream=True))


@kept
def by_module(subject: Subject) -> list[Series]:
    return list(_series(facts.modules(subject), by_stream=False))


def _groups(keys: Array, times: Array) -> Iterator[tuple[Array, Array]]:
    """The rows of each key, and their times, in time order."""
    order = stable_order(keys)
    for own in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else ():
        own_times = times[own]
        is_sorted = (own_times[1:] >= own_times[:-1]).all()
        by_time = slice(None) if is_sorted else np.argsort(own_times, kind="stable")
        yield own[by_time], own_times[by_time]


def _series(rows: Rows, by_stream: bool) -> Iterator[Series]:
    streams = rows.text(m.STREAM)
    keys = rows.names.texts.ranks[rows.names.codes]
    if by_stream:
        keys = keys.astype(np.int64) * (len(streams.texts) + 1) + streams.codes + 1
    for own, times in _groups(keys, rows[m.TIME]):
        totals = {}
        for total in m.TOTALS:
            values = rows[m.total_id(total)][own]
            is_known = values != MISSING
            if is_known.all():
                totals[total] = times, values
            elif is_known.any():
                totals[total] = times[is_known], values[is_known]
        code = streams.codes[own[0]] if by_stream else NO_TEXT
        stream = None if code == NO_TEXT else streams.texts[code]
        yield Series(rows.names.texts[rows.names.codes[own[0]]], stream, times, totals)
