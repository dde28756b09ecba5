"""How far the times of memory data can be trusted, once a spreadsheet has rounded them."""

import numpy as np

from lanescope.core.analysis.memory.model import Rows
from lanescope.core.analysis.request import Request, Span
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.units import short_time

# A float holds an epoch time to a quarter of a microsecond.
_FINEST, _COARSEST = 3, 17


def doubts(rows: Rows, times: Array) -> Array:
    """How far each time may be from the true one: the place of its last digit that is not 0."""
    found = np.zeros(len(times), np.int64)
    if rows.is_rounded:
        places = np.flatnonzero(times != MISSING)
        for power in range(_FINEST, _COARSEST):
            found[places] = 10**power
            places = places[times[places] % 10 ** (power + 1) == 0]
    return found


def usual_doubt(rows: Rows, *columns: str) -> int:
    if not rows.is_rounded:
        return 0
    found = np.concatenate([doubts(rows, rows[column]) for column in columns])
    return int(np.median(found[found > 0])) if found.any() else 0


def checked_span(request: Request, rows: Rows, *columns: str) -> Span:
    """Refuses a range if a rounded time could be on either side of one of its ends."""
    span = request.host_span
    for column in columns if rows.is_rounded and request.span else ():
        times = rows[column][rows[column] != MISSING]
        margins = doubts(rows, times)
        if any((np.abs(times - end) <= margins).any() for end in span):
            precision = short_time(usual_doubt(rows, column))
            raise RefusedError(rows.path, "rounded_for_range", precision=precision)
    return span
