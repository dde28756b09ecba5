"""Writes the columns of an index, from several threads."""

import threading
from collections import Counter
from pathlib import Path

import numpy as np

from lanescope.core.native.compiler import I32, Array, OutI32, OutI64, kernel
from lanescope.core.trace.indexer.nesting import Nested
from lanescope.core.trace.indexer.ordering import Ordered
from lanescope.core.trace.indexer.records import EMPTY_TEXT
from lanescope.core.trace.model import map_column
from lanescope.core.trace.schema import COLUMNS, NO_CORRELATION, NONE

_BLOCK = 1 << 17
_SLICE_COLUMNS = ("start", "dur", "self_time", "offset", "correlation", "name", "cat", "parent")


class ColumnWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._appended: Counter[str] = Counter()
        self._lock = threading.Lock()
        for name in COLUMNS:
            (folder / name).touch()

    def write(self, name: str, first: int, values: Array) -> None:
        with (self._folder / name).open("r+b") as file:
            file.seek(first * COLUMNS[name].itemsize)
            file.write(np.ascontiguousarray(values).view(np.uint8).data)

    def append(self, name: str, values: Array) -> int:
        """Returns the index of the first value."""
        with self._lock:
            first = self._appended[name]
            self._appended[name] += len(values)
        self.write(name, first, values)
        return first

    def read(self, name: str) -> Array:
        return map_column(self._folder / name, COLUMNS[name])

    def write_slices(self, first: int, ordered: Ordered, nested: Nested, cats: Array) -> None:
        """`cats` maps each category to the one that is stored."""
        total = len(ordered.order)
        buffers = [np.empty(min(total, _BLOCK), COLUMNS[name]) for name in _SLICE_COLUMNS]
        for low in range(0, total, _BLOCK):
            block = [buffer[: total - low] for buffer in buffers]
            _gather_slices(ordered, nested, cats, first, low, *block)
            for name, values in zip(_SLICE_COLUMNS, block, strict=True):
                self.write(name, first + low, values)

    def write_derived(self, first: int, intervals: Array, name: int) -> None:
        """Slices with nothing but a name and their (start, end)."""
        fixed = {"offset": NONE, "correlation": NO_CORRELATION, "cat": EMPTY_TEXT, "parent": NONE}
        for low in range(0, len(intervals), _BLOCK):
            start, end = intervals[low : low + _BLOCK].T
            dur = end - start
            for column, values in {"start": start, "dur": dur, "self_time": dur}.items():
                self.write(column, first + low, values)
            for column, value in (fixed | {"name": name}).items():
                self.write(column, first + low, np.full(len(dur), value, COLUMNS[column]))

    def write_samples(self, first: int, ordered: Ordered) -> None:
        self.write("sample_time", first, ordered.times)
        for low in range(0, len(ordered.order), _BLOCK):
            values = ordered.records["value"][ordered.order[low : low + _BLOCK]]
            self.write("sample_value", first + low, values)


@kernel
def _gather_slices(
    ordered: Ordered,
    nested: Nested,
    cats: I32,
    first: int,
    low: int,
    start: OutI64,
    dur: OutI64,
    self_time: OutI64,
    offset: OutI64,
    correlation: OutI64,
    name: OutI32,
    cat: OutI32,
    parent: OutI32,
) -> None:
    for k in range(len(start)):
        position = nested.row_order[low + k]
        record = ordered.records[ordered.order[position]]
        start[k], dur[k], self_time[k] = record.ts, record.value, nested.self_time[position]
        offset[k], correlation[k] = record.offset, record.link
        name[k], cat[k] = record.name, cats[record.cat]
        above = nested.parent[position]
        parent[k] = NONE if above == NONE else first + nested.place[above]
