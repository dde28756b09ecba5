"""Parks records on disk, partitioned so that each part can be finished on its own."""

import threading
import weakref
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from lanescope.core.native.compiler import Array, OutI64, inlined, kernel
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.records import OutRecords, Records

# Stores. Marks and bound points are partitioned by id, the others by lane.
MARKS, SLICES, UNCOUNTED, SAMPLES, POINTS, BOUND_POINTS = range(6)
_STORES = 6
_BLOCK = 1 << 15


@inlined
def _part_of(records: Array, index: int, buckets: int) -> int:
    """`buckets` is a power of two."""
    record = records[index]
    by_lane, by_id = record.lane & (buckets - 1), (record.value >> 40) & (buckets - 1)
    if record.phase == r.SLICE:
        return SLICES * buckets + by_lane
    if record.phase <= r.UNCLOSED_ASYNC:
        return UNCOUNTED * buckets + by_lane
    if record.phase == r.SAMPLE:
        return SAMPLES * buckets + by_lane
    if record.phase <= r.ASYNC_END:
        return MARKS * buckets + by_id
    if record.phase >= r.READER_PHASES:
        return _STORES * buckets
    return BOUND_POINTS * buckets + by_id if record.flags & r.BOUND else POINTS * buckets + by_lane


@kernel
def _partition(records: Records, buckets: int, out: OutRecords, ends: OutI64) -> None:
    for index in range(len(records)):
        ends[_part_of(records, index, buckets) + 1] += 1
    for part in range(1, len(ends)):
        ends[part] += ends[part - 1]
    for index in range(len(records)):
        part = _part_of(records, index, buckets)
        out[ends[part]] = records[index]
        ends[part] += 1


class Spill:
    def __init__(self, folder: Path, buckets: int) -> None:
        self.buckets = buckets
        self._folder = folder
        self._files: dict[int, BinaryIO] = {}
        self._counts: Counter[int] = Counter()
        self._sorted = np.empty(_BLOCK, r.RECORD)
        self._lock = threading.Lock()

    def append(self, records: Array) -> None:
        for start in range(0, len(records), _BLOCK):
            ends = np.zeros(_STORES * self.buckets + 2, np.int64)
            with self._lock:
                _partition(records[start : start + _BLOCK], self.buckets, self._sorted, ends)
                low = 0
                for part, high in enumerate(ends[:-2].tolist()):
                    if high > low:
                        self._write(part, self._sorted[low:high])
                    low = high

    def _write(self, part: int, records: Array) -> None:
        if part not in self._files:
            self._files[part] = (self._folder / str(part)).open("wb", buffering=1 << 16)
        self._files[part].write(records.view(np.uint8).data)
        self._counts[part] += len(records)

    def counts(self, store: int) -> list[int]:
        return [self._counts[store * self.buckets + bucket] for bucket in range(self.buckets)]

    def peek(self, store: int) -> list[Array]:
        """Maps the parts of a finished store, and leaves them to be taken."""
        with self._lock:
            files = [file for part, file in self._files.items() if part // self.buckets == store]
            for file in files:
                file.flush()
        return [np.asarray(np.memmap(file.name, r.RECORD, "r")) for file in files]

    def take(self, store: int, bucket: int) -> Array:
        """Maps a finished part. Its file goes with the last reference to the array."""
        with self._lock:
            file = self._files.pop(store * self.buckets + bucket, None)
        if file is None:
            return np.frombuffer(b"", r.RECORD)
        file.close()
        mapped = np.memmap(file.name, r.RECORD, "r")
        weakref.finalize(mapped.base, _discard, Path(file.name))
        return np.asarray(mapped)

    def close(self) -> None:
        for file in self._files.values():
            with suppress(OSError):
                file.close()


def _discard(path: Path) -> None:
    """Early, to keep a large trace's spill out of the disk's write queue."""
    with suppress(OSError):
        path.unlink()
