"""What lies under the pointer."""

from lanescope.core.trace.model import Lane, Trace


def slice_between(trace: Trace, row_index: int, start_ns: int, end_ns: int) -> int | None:
    """The longest slice of a row that touches the range, as the picture shows it."""
    row, columns = trace.columns.rows[row_index], trace.columns
    first = int(row["first"])
    starts = columns.start[first : first + row["count"]]
    low = first + int(starts.searchsorted(start_ns, "left"))
    high = first + int(starts.searchsorted(end_ns, "right"))
    if low > first and columns.start[low - 1] + columns.dur[low - 1] > start_ns:
        low -= 1
    return low + int(columns.dur[low:high].argmax()) if low < high else None


def value_at(trace: Trace, lane: Lane, time_ns: int) -> float | None:
    times, values = trace.samples(lane)
    count = times.searchsorted(time_ns, "right")
    return float(values[count - 1]) if count and time_ns <= trace.manifest.last_ns else None
