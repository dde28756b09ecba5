"""Working memory for the indexer, within a budget."""

import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike

from lanescope.core.native.compiler import Array

Allocate = Callable[[int, DTypeLike], Array]
# An upper bound on what any stage allocates for one record.
_BYTES_PER_RECORD = 64


class Shelf:
    """An array of unknown length that grows on disk."""

    def __init__(self, folder: Path, dtype: np.dtype) -> None:
        self._file, self._dtype = tempfile.TemporaryFile(dir=folder), dtype  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def append(self, values: Array) -> None:
        self._file.write(values.view(np.uint8).data)

    def take(self) -> Array:
        with self._file as file:
            file.flush()
            if not file.tell():
                return np.frombuffer(b"", self._dtype)
            return np.asarray(np.memmap(file, self._dtype, "r"))


class Scratch:
    """A task that does not fit the budget gets mapped files, which the system can page out."""

    def __init__(self, folder: Path, budget: int) -> None:
        self._folder = folder
        self._free = budget
        self._lock = threading.Lock()

    @contextmanager
    def reserve(self, records: int) -> Iterator[Allocate]:
        with self._lock:
            needed = records * _BYTES_PER_RECORD
            granted = needed if needed <= self._free else 0
            self._free -= granted
        try:
            yield np.empty if granted else self.on_disk
        finally:
            with self._lock:
                self._free += granted

    def shelf(self, dtype: np.dtype) -> Shelf:
        return Shelf(self._folder, dtype)

    def on_disk(self, count: int, dtype: DTypeLike) -> Array:
        """Filled with zeros."""
        with tempfile.TemporaryFile(dir=self._folder) as file:
            return np.asarray(np.memmap(file, np.dtype(dtype), "w+", shape=max(count, 1)))[:count]
