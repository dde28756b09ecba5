"""Allocations, from the events in which blocks are taken and given back."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.memory.model import (
    ALLOCATION,
    DEVICE,
    RELEASE,
    SIZE,
    TIME,
    TOTALS,
    Notice,
    Rows,
    distinct,
    total_id,
)
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING

ADDRESS = "address"


def allocations_of(events: Rows) -> Rows:
    """The events are in time order, and a release has a negative SIZE.

    Each row keeps the other columns of its first event.
    """
    sizes = events[SIZE]
    order = np.flatnonzero((sizes != MISSING) & (sizes != 0) & (events[ADDRESS] != MISSING))
    order = order[stable_order(events[ADDRESS][order])]
    order = order[stable_order(distinct(events[DEVICE])[1][order])]
    takes, address, device = sizes[order] > 0, events[ADDRESS][order], events[DEVICE][order]
    ends_next = np.zeros(len(order), np.bool_)
    ends_next[:-1] = takes[:-1] & (address[1:] == address[:-1]) & (device[1:] == device[:-1])
    is_first = takes | ~np.roll(ends_next, 1)
    # A block that is taken again was released unseen, and no later than that.
    is_unseen = (ends_next & np.roll(takes, -1))[is_first]
    firsts, is_taken = order[is_first], takes[is_first]
    lasts = np.where(ends_next, np.roll(order, -1), order)[is_first]
    has_ended = (ends_next | ~takes)[is_first]

    def at(rows: Array, is_known: Array, column: str) -> Array:
        return np.where(is_known, events[column][rows], MISSING)

    numbers = {ALLOCATION: at(firsts, is_taken, TIME), RELEASE: at(lasts, has_ended, TIME)}
    totals = [total for total in TOTALS if total_id(total) in events.numbers]
    for total in totals:
        numbers[total_id(total, "allocation")] = at(firsts, is_taken, total_id(total))
        numbers[total_id(total, "release")] = at(lasts, has_ended & ~is_unseen, total_id(total))
    used = {TIME, ADDRESS, *map(total_id, totals)}
    rest = {column: values for column, values in events.numbers.items() if column not in used}
    unseen = (Notice("unseen", {"count": int(is_unseen.sum())}),) * bool(is_unseen.any())
    others = replace(events, numbers=rest, notices=events.notices + unseen)
    return others.at(firsts).with_numbers(numbers)
