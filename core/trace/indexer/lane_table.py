"""Numbers the lanes that turned out to hold something."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import LANE, LANE_KEY_FIELDS, NONE, LaneKind


def lane_table(keys: Array, rows: Array, root_rows: Array, samples: Array) -> tuple[Array, Array]:
    """The lanes, and the lane of each group of `ordering.by_lane`. Renumbers `rows["lane"]`."""
    first_rows = np.flatnonzero(rows["depth"] == 0)
    groups = rows["lane"][first_rows]
    lanes = np.zeros(len(groups), LANE)
    for field in LANE_KEY_FIELDS:
        lanes[field] = keys[field][groups // 2]
    # PYTHON_STACK follows THREAD, and UNCLOSED_ASYNC follows ASYNC.
    lanes["kind"] += groups % 2
    lanes["first_row"], lanes["root_rows"] = first_rows, root_rows[groups]
    lanes["row_count"] = np.diff(first_rows, append=len(rows))

    counters = lanes["kind"] == LaneKind.COUNTER
    if counters.any():
        starts = rows["first"][first_rows[counters]]
        lanes["low"][counters] = np.minimum.reduceat(samples, starts)
        lanes["high"][counters] = np.maximum.reduceat(samples, starts)

    lane_ids = np.full(2 * len(keys), NONE, np.int32)
    lane_ids[groups] = np.arange(len(groups))
    rows["lane"] = lane_ids[rows["lane"]]
    # A flow point on a thread that has only Python frames is anchored among those.
    threads, stacks = lane_ids[0::2], lane_ids[1::2]
    threads[threads == NONE] = stacks[threads == NONE]
    return lanes, lane_ids
