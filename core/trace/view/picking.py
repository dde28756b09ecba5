"""What lies under the pointer."""

import numpy as np

from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.view.stacks import Stack


def slice_between(stack: Stack, depth: int, start_ns: int, end_ns: int) -> int | None:
    """The longest slice of a row that shows in the range, as the picture has it."""
    places, data = stack.between(depth, start_ns, end_ns), stack.data
    if places and data.start[places[0]] < start_ns == data.start[places[0]] + data.dur[places[0]]:
        places = places[1:]
    if not places:
        return None
    longest = places.start + data.dur[places.start : places.stop].argmax()
    return int(stack.ids_at(np.array([longest]))[0])


def neighbour(stack: Stack, slice_id: int, step: int) -> int | None:
    """The slice before or after, in the same row."""
    ids = np.array([slice_id])
    depth, place = stack.depth_of(slice_id), stack.places_of(ids) + step
    row = stack.rows[depth]
    inside = depth >= 0 and row["first"] <= place[0] < row["first"] + row["count"]
    return int(stack.ids_at(place)[0]) if inside else None


def value_at(trace: Trace, lane: Lane, time_ns: int) -> float | None:
    if not trace.manifest.first_ns <= time_ns <= trace.manifest.last_ns:
        return None
    times, values = trace.samples(lane)
    count = times.searchsorted(time_ns, "right")
    return float(values[count - 1]) if count else None
