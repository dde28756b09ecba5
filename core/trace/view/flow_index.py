"""Finds the flows in view, by category, and thins them evenly in time where they are dense."""

from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import I32, I64, U8, Array, OutI32, kernel, preload, reads
from lanescope.core.native.sorting import gallop_above
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import FLOW, NONE, TIME_LIMIT, within_limit

_Flows = Annotated[Array, reads(FLOW)]
_LENGTH_CLASSES = 32
# After this many flows in a row between lanes that are out of sight, a cell is given up.
_MOST_MISSES = 12


def categories_of(trace: Trace) -> set[str]:
    is_used = np.zeros(len(trace.columns.text_hash), np.bool_)
    is_used[trace.columns.flows["cat"]] = True
    return set(map(trace.text, np.flatnonzero(is_used).tolist()))


class FlowIndex:
    """Building it sorts all flows, so do it off the UI thread."""

    def __init__(self, trace: Trace) -> None:
        self.flows = flows = trace.columns.flows
        begins = np.minimum(flows["from_time"], flows["to_time"])
        lengths = abs(flows["to_time"] - flows["from_time"])
        # Flows of like length are kept together, so that one long flow does not widen the search.
        keys = flows["cat"].astype(np.int64) * _LENGTH_CLASSES + np.frexp(lengths)[1] // 2
        self._order = np.lexsort((begins, keys)).astype(np.int32)
        self._begins, keys = begins[self._order], keys[self._order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        longest = np.maximum.reduceat(lengths[self._order], firsts) if len(firsts) else firsts
        names = [trace.text(key // _LENGTH_CLASSES) for key in keys[firsts].tolist()]
        bounds = [*firsts.tolist(), len(keys)]
        self._runs = list(zip(names, bounds, bounds[1:], longest.tolist(), strict=False))
        preload(_sample)

    def in_view(
        self, categories: set[str], start_ns: int, end_ns: int, lanes: Array, most: int
    ) -> Array:
        """At most about `most` flows that cross the range and have an end on a marked lane."""
        start_ns, end_ns = (within_limit(time) for time in (start_ns, end_ns))
        windows = []
        for name, first, end, longest in self._runs:
            if name in categories:
                earliest = max(start_ns - longest, -TIME_LIMIT)
                low, high = self._begins[first:end].searchsorted([earliest, end_ns + 1]) + first
                if low < high:
                    windows.append((int(high - low), int(low), end_ns - earliest))
        out, count = np.empty(2 * most + 2 * len(windows), np.int32), 0
        # Sparse runs first: what they leave of their share goes to the dense ones.
        for remaining, (size, low, span) in zip(
            range(len(windows), 0, -1), sorted(windows), strict=True
        ):
            share = max((most - count) // remaining, 1)
            # Cells are fixed in time, so the same flows stay on screen during a pan.
            shift = NONE if size <= share else min((span // share).bit_length(), 62)
            run = self._order[low : low + size], self._begins[low : low + size]
            count += _sample(self.flows, *run, start_ns, shift, lanes, out[count:][: share + 1])
        return self.flows[out[:count]]


@kernel
def _sample(
    flows: _Flows, order: I32, begins: I64, start_ns: int, shift: int, lanes: U8, out: OutI32
) -> int:
    """`lanes` ends in a 0, which NONE picks."""
    at = count = misses = 0
    while at < len(order) and count < len(out):
        flow, begin = flows[order[at]], begins[at]
        is_shown = lanes[flow.from_lane] | lanes[flow.to_lane] != 0
        if is_shown and max(flow.from_time, flow.to_time) >= start_ns:
            out[count] = order[at]
            count, misses = count + 1, _MOST_MISSES
        at, misses = at + 1, misses + 1
        if shift != NONE and misses > _MOST_MISSES:
            at, misses = gallop_above(begins, at, len(order), begin | ((1 << shift) - 1)), 0
    return count
