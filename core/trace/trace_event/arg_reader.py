"""Reads many events back for some of their args, skipping the long stretches between them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.arg_values import THREADS, ArgValues
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import PART_SIZE
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event.event import as_args, read_event
from lanescope.core.trace.trace_event.tokens import SENTINEL

_BATCH_BYTES = 2 << 20
# Reading this much takes as long as one more call to the system.
_BRIDGED_GAP = 16 << 10
# An event's length is not kept. Those that the first guess cuts short get the second.
_EVENT_BYTES = (1 << 10, 64 << 10)


def fill_args(trace: Trace, ids: Array, files: list[Path], values: ArgValues) -> None:
    offsets, pairs = trace.columns.offset[ids], trace.columns.end_events
    _read_events(offsets, np.arange(len(ids)), files, values)
    if len(pairs):
        pairs = pairs[np.argsort(pairs["begin"])]
        begins = np.ascontiguousarray(pairs["begin"])
        places = np.minimum(begins.searchsorted(offsets), len(pairs) - 1)
        rows = np.flatnonzero(begins[places] == offsets)
        _read_events(pairs["end"][places[rows]], rows, files, values)


def _read_events(offsets: Array, rows: Array, files: list[Path], values: ArgValues) -> None:
    order = np.argsort(offsets, kind="stable")
    offsets, rows = offsets[order], rows[order]
    for part, path in enumerate(files):
        low, high = offsets.searchsorted([part * PART_SIZE, (part + 1) * PART_SIZE])
        with Source(path) as source:
            _read_part(source, offsets[low:high] % PART_SIZE, rows[low:high], values)


def _read_part(source: Source, offsets: Array, rows: Array, values: ArgValues) -> None:
    with ThreadPoolExecutor(THREADS) as pool:
        for length in _EVENT_BYTES:
            if not len(offsets):
                return
            batches = np.cumsum(_steps(offsets, length)[0]) // _BATCH_BYTES
            cuts = np.flatnonzero(np.diff(batches)) + 1
            read = partial(_read_batch, source, values, length)
            unread = pool.map(read, np.split(offsets, cuts), np.split(rows, cuts))
            is_unread = np.concatenate(list(unread))
            offsets, rows = offsets[is_unread], rows[is_unread]
    for offset, row in zip(offsets.tolist(), rows.tolist(), strict=True):
        values.put(row, as_args(read_event(source, offset).get("args")))


def _steps(offsets: Array, length: int) -> tuple[Array, Array]:
    """The room from each event to the next in a buffer, and whether one read ends with it."""
    gaps = np.diff(offsets, append=PART_SIZE)
    is_last = gaps > length + _BRIDGED_GAP
    return np.where(is_last, length + len(SENTINEL), gaps), is_last


def _read_batch(
    source: Source, values: ArgValues, length: int, offsets: Array, rows: Array
) -> Array:
    steps, is_last = _steps(offsets, length)
    starts, lasts = np.cumsum(steps) - steps, np.flatnonzero(is_last)
    firsts = np.append(0, lasts[:-1] + 1)
    text = np.empty(int(steps.sum()), np.uint8)
    buffer, limits = text.data, []
    reads = starts[firsts], starts[lasts] + length, offsets[firsts]
    for low, high, offset in zip(*(each.tolist() for each in reads), strict=True):
        limit = low + source.read_into(buffer[low:high], offset)
        buffer[limit : limit + len(SENTINEL)] = SENTINEL
        limits.append(limit)
    limit_of_event = np.repeat(limits, lasts - firsts + 1)
    # In a file that shrank, an event may start beyond what was read.
    starts = np.minimum(starts, limit_of_event)
    return values.put_json(rows, text, starts, limit_of_event, in_events=True)
