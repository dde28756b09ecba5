"""Which slice caused which: by the id that both carry, and by the arrow between them."""

import numpy as np

from lanescope.core.analysis.slice_table import by_start
from lanescope.core.native.compiler import I32, I64, Array, OutI32, kernel
from lanescope.core.native.sorting import first_above, gallop_above
from lanescope.core.tables.arranging import stable_order
from lanescope.core.trace.model import Trace
from lanescope.core.trace.rank_numbers import NO_ID, is_id
from lanescope.core.trace.schema import NONE


def causes(trace: Trace, candidates: Array, ids: Array) -> Array:
    """For each id, the candidate with its correlation id, else the one with an arrow to it.

    An arrow binds by time and may hit a neighbour, so it does not count where the ids differ.
    It does decide among candidates that share an id.
    """
    found, correlation = arrow_sources(trace, candidates, ids), trace.columns.correlation
    wanted = np.where(ids == NONE, NO_ID, correlation[ids])
    theirs = np.where(found == NONE, NO_ID, correlation[found])
    open_rows = np.flatnonzero(is_id(wanted) & (theirs != wanted))
    if len(open_rows):
        by_id = _with_same_id(trace, candidates, ids[open_rows])
        keeps_arrow = (by_id == NONE) & ~is_id(theirs[open_rows])
        found[open_rows] = np.where(keeps_arrow, found[open_rows], by_id)
    return found


def arrow_sources(trace: Trace, candidates: Array, ids: Array) -> Array:
    """For each id, a candidate from which an arrow leads to it, or NONE."""
    flows, count = trace.columns.flows, len(trace.columns.start) + 1
    is_candidate = np.zeros(count, np.bool_)
    is_candidate[candidates] = True
    rows = np.flatnonzero(is_candidate[flows["from_slice"]] & (flows["to_slice"] != NONE))
    return looked_up(trace, flows["to_slice"][rows], flows["from_slice"][rows], ids)


def looked_up(trace: Trace, keys: Array, values: Array, ids: Array) -> Array:
    """All are slices. For each id, the value of its last key, or NONE."""
    # Zeros stand for NONE, so that only the pages in use take time and memory.
    table = np.zeros(len(trace.columns.start) + 1, np.int32)
    table[keys] = values - NONE
    table[NONE] = 0
    return table[ids] + NONE


def _with_same_id(trace: Trace, candidates: Array, ids: Array) -> Array:
    """Where an id was used again, the last to start before the slice; failing that, the first."""
    correlation, start = trace.columns.correlation, trace.columns.start
    candidates = candidates[is_id(correlation[candidates])]
    candidates = by_start(trace, candidates)
    candidates = candidates[stable_order(correlation[candidates])]
    order, found = stable_order(correlation[ids]), np.empty(len(ids), np.int32)
    known = candidates, correlation[candidates], start[candidates]
    _join(*known, order, correlation[ids[order]], start[ids[order]], found)
    return found


@kernel
def _join(
    candidates: I32, keys: I64, starts: I64, rows: I64, wanted: I64, times: I64, found: OutI32
) -> None:
    low = 0
    for at in range(len(rows)):
        low = gallop_above(keys, low, len(keys), wanted[at] - 1)
        high = gallop_above(keys, low, len(keys), wanted[at])
        place = max(first_above(starts, low, high, times[at]) - 1, low)
        found[rows[at]] = candidates[place] if low < high else NONE
