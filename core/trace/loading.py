"""From ranks on disk to ready indexes, several at a time. Needs neither numpy nor numba."""

import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.core.detect import format_of_files
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.trace import cache
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.formats import DATABASE
from lanescope.core.trace.indexer.process import IndexerProcess, Progress
from lanescope.core.trace.indexer.tuning import MEMORY_BUDGET, Tuning
from lanescope.core.trace.manifest import FILE_NAME, Manifest
from lanescope.core.trace.profile_folder import enclosing_profiles
from lanescope.core.trace.rank_numbers import rank_order
from lanescope.core.trace.source import TYPICAL_PACKING

if TYPE_CHECKING:
    from lanescope.core.trace.model import Trace

_MOST_THREADS = 8
# Below this, starting another child takes longer than the work that it would share.
_BYTES_PER_CHILD = 200 << 20
_RANKS_PER_CHILD = 16


@dataclass(frozen=True)
class IndexedRank:
    source: RankSource
    entry: cache.CacheEntry
    manifest: Manifest

    @cached_property
    def rank(self) -> int | None:
        source, own = self.source, self.manifest.rank
        # A database's own rank beats all other evidence but this file's name.
        is_overruled = self.manifest.format == DATABASE and any(
            os.path.lexists(folder / f"profiler_info_{source.rank}.json")
            for folder in (enclosing_profiles(source.folder) if source.folder else ())
        )
        return source.rank if own is None or is_overruled else own

    def open(self) -> "Trace":
        from lanescope.core.trace.model import Trace

        trace = Trace(self.entry, self.manifest, self.rank)
        # A column that has gone would read as empty.
        if self.source.has_timeline and not (self.entry.folder / FILE_NAME).exists():
            raise RefusedError(self.source.path, "index_gone")
        return trace


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_THREADS)


def _unpacked_size(source: RankSource) -> int:
    return source.size() * (TYPICAL_PACKING if source.path.suffix == ".gz" else 1)


class Loading:
    """Starts at once. A future gives an IndexedRank, or raises RefusedError or CancelledError."""

    def __init__(self, sources: list[RankSource], cache_limit_gb: int) -> None:
        self.sources = sources
        self.compiling = False
        self._cache_limit = cache_limit_gb * 10**9
        self._sizes = [_unpacked_size(source) + 1 for source in sources]
        self._done = [0.0] * len(sources)
        wanted = sum(self._sizes) // _BYTES_PER_CHILD + len(sources) // _RANKS_PER_CHILD + 1
        children = max(min(wanted, len(sources), _cores()), 1)
        self._tuning = Tuning(max(_cores() // children, 2), MEMORY_BUDGET // children)
        self._children = [IndexerProcess() for _ in range(children)]
        self._idle: queue.SimpleQueue[IndexerProcess] = queue.SimpleQueue()
        for child in self._children:
            self._idle.put(child)
        self._remaining, self._built = len(sources), False
        self._lock, self._cancelled = threading.Lock(), False
        pool = ThreadPoolExecutor(children, "loading")
        self.futures: list[Future[IndexedRank]] = [
            pool.submit(self._load, index) for index in range(len(sources))
        ]
        pool.shutdown(wait=False)

    @property
    def fraction(self) -> float:
        return sum(map(float.__mul__, self._done, self._sizes)) / sum(self._sizes)

    def outcome(self) -> tuple[list[IndexedRank], list[RefusedError]]:
        """Waits for all of them, and gives the ranks in order."""
        ranks, refusals = [], []
        for future in self.futures:
            try:
                ranks.append(future.result())
            except RefusedError as refusal:
                refusals.append(refusal)
        return sorted(ranks, key=lambda each: rank_order(each.rank)), refusals

    def cancel(self) -> None:
        self._cancelled = True
        for child in self._children:
            child.cancel()

    def _load(self, index: int) -> IndexedRank:
        def report(done: float | None) -> None:
            self.compiling = done is None
            self._done[index] = max(done or 0.0, self._done[index])

        try:
            if self._cancelled:
                raise CancelledError
            return self._open_or_build(self.sources[index], report)
        finally:
            report(1.0)
            with self._lock:
                self._remaining -= 1
                is_last = not self._remaining
            if is_last and self._built:
                for child in self._children:
                    child.close()
                cache.trim(self._cache_limit)

    def _open_or_build(self, source: RankSource, report: Progress) -> IndexedRank:
        def build(entry: cache.CacheEntry, folder: Path) -> None:
            self._built, child = True, self._idle.get()
            try:
                child.build(entry.source, folder, self._tuning, report, entry.parts)
            finally:
                self._idle.put(child)

        return open_index(source, build)


def open_index(source: RankSource, build: Callable[[cache.CacheEntry, Path], None]) -> IndexedRank:
    """If the cache has none, `build` makes it in the folder that it is given."""
    source.require_content()
    if source.has_timeline:
        format_of_files(source.path, *source.parts)
    try:
        entry = cache.CacheEntry(source.path, source.parts)
    except OSError as error:
        raise RefusedError.unreadable(source.path, error) from error
    if not source.has_timeline:
        return IndexedRank(source, entry, Manifest())
    entry.hold()
    manifest = Manifest.read(entry.folder)
    if manifest is None:
        try:
            with entry.building() as folder:
                build(entry, folder)
        except OSError as error:
            raise cache.unusable(entry.source, error) from error
        entry.hold()
        manifest = Manifest.read(entry.folder)
    if manifest is None:
        raise RefusedError(source.path, "index_gone")
    return IndexedRank(source, entry, manifest)
