"""One indexed trace, whatever format it came from."""

import mmap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lanescope.core.trace.cache import CacheEntry
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.schema import COLUMNS, LANE_KEY_FIELDS, NONE, LaneKind


def map_column(path: Path, dtype: np.dtype) -> NDArray[Any]:
    """Not by np.memmap, which takes twice as long: a cluster has thousands of columns."""
    if not path.exists() or not path.stat().st_size:
        return np.frombuffer(b"", dtype)
    with path.open("rb", buffering=0) as file:
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), dtype)


class Columns:
    """The columns of `schema.COLUMNS`, as attributes."""

    def __init__(self, folder: Path) -> None:
        vars(self).update({name: map_column(folder / name, kind) for name, kind in COLUMNS.items()})

    def __getattr__(self, name: str) -> NDArray[Any]:
        raise AttributeError(name)


class Lane(NamedTuple):
    """Text that does not apply to the lane's kind is None."""

    id: int
    kind: LaneKind
    pid: str | None
    tid: str | None
    name: str | None
    counter_id: str | None
    series: str | None
    accelerator: str | None
    first_row: int
    row_count: int
    root_rows: int
    low: float
    high: float

    @property
    def holds_instants(self) -> bool:
        return LaneKind.THREAD_INSTANTS <= self.kind <= LaneKind.GLOBAL_INSTANTS


@dataclass(frozen=True)
class Slice:
    """A slice or an instant. Times are the file's own."""

    id: int
    name: str
    cat: str
    start_ns: int
    dur_ns: int
    self_ns: int
    lane: Lane
    depth: int
    parent: int | None

    @property
    def end_ns(self) -> int:
        return self.start_ns + self.dur_ns


class Trace:
    def __init__(self, entry: CacheEntry, manifest: Manifest, rank: int | None) -> None:
        self.entry = entry
        self.manifest = manifest
        self.rank = rank
        self.columns = Columns(entry.folder)
        # What analyses have derived from it.
        self.kept: dict[object, Any] = {}

    def text(self, index: int) -> str:
        start, end = self.columns.text_starts[index : index + 2]
        return self.columns.text[start:end].tobytes().decode(errors="replace")

    def text_id(self, text: str) -> int | None:
        wanted, starts = text.encode(errors="replace"), self.columns.text_starts
        candidates = np.flatnonzero(np.diff(starts) == len(wanted))
        for offset, byte in enumerate(wanted):
            candidates = candidates[self.columns.text[starts[candidates] + offset] == byte]
        return int(candidates[0]) if len(candidates) else None

    def all_text(self) -> Iterator[str]:
        text, starts = self.columns.text.tobytes(), self.columns.text_starts.tolist()
        for index in range(len(starts) - 1):
            yield text[starts[index] : starts[index + 1]].decode(errors="replace")

    @cached_property
    def lanes(self) -> list[Lane]:
        table = self.columns.lanes
        keys = [table[field].tolist() for field in LANE_KEY_FIELDS[1:]]
        text = {index: self.text(index) for index in set().union(*keys) - {NONE}}
        fields = [
            range(len(table)),
            map(LaneKind, table["kind"].tolist()),
            *(map(text.get, column) for column in keys),
            *(table[field].tolist() for field in Lane._fields[len(LANE_KEY_FIELDS) + 1 :]),
        ]
        return list(map(Lane._make, zip(*fields, strict=True)))

    @cached_property
    def slice_rows(self) -> NDArray[Any]:
        """The rows that hold slices or instants, in the order of the slice columns."""
        rows = self.columns.rows
        return rows[self.columns.lanes["kind"][rows["lane"]] != LaneKind.COUNTER]

    @cached_property
    def _row_firsts(self) -> NDArray[np.int32]:
        return self.slice_rows["first"].astype(np.int32)

    def lanes_of(self, ids: NDArray[Any]) -> NDArray[Any]:
        lanes, firsts = self.slice_rows["lane"], self._row_firsts
        if len(ids) > len(lanes) and (ids[1:] >= ids[:-1]).all() and ids[0] >= 0:
            return lanes.repeat(np.diff(ids.searchsorted(firsts), append=len(ids)))
        return lanes[firsts.searchsorted(ids, "right") - 1]

    def slice(self, index: int) -> Slice:
        columns = self.columns
        row = self.slice_rows[self._row_firsts.searchsorted(np.int32(index), "right") - 1]
        parent = int(columns.parent[index])
        return Slice(
            id=index,
            name=self.text(columns.name[index]),
            cat=self.text(columns.cat[index]),
            start_ns=int(columns.start[index]),
            dur_ns=int(columns.dur[index]),
            self_ns=int(columns.self_time[index]),
            lane=self.lanes[row["lane"]],
            depth=int(row["depth"]),
            parent=None if parent == NONE else parent,
        )

    def samples(self, lane: Lane) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The times and values of a counter series, in time order."""
        row = self.columns.rows[lane.first_row]
        part = np.s_[row["first"] : row["first"] + row["count"]]
        return self.columns.sample_time[part], self.columns.sample_value[part]
