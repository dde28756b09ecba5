"""Collects a reader's records, and runs the stages that make an index of them."""

import shutil
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate
from pathlib import Path

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.indexer import flows, levels, ordering, pairing, spill
from lanescope.core.trace.indexer.catalog import Catalog
from lanescope.core.trace.indexer.columns import ColumnWriter
from lanescope.core.trace.indexer.extent import Extent
from lanescope.core.trace.indexer.lane_table import lane_table
from lanescope.core.trace.indexer.nesting import nest
from lanescope.core.trace.indexer.overlap import OverlapAnalysis
from lanescope.core.trace.indexer.scratch import Scratch
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.schema import NONE, ROW, SAMPLE_BUCKET, SLICE_BUCKET, LaneKind

_MOST_BUCKETS = 32
_LEVEL_BATCH = 1 << 19
# How many records it works on, and the work.
_Task = tuple[int, Callable[[], None]]


class IndexBuilder:
    """A reader adds text and lanes to `catalog`, records to `spill`, and times to `extent`."""

    def __init__(self, folder: Path, expected_bytes: int, tuning: Tuning) -> None:
        self.manifest = Manifest()
        self.notices: Counter[str] = Counter()
        self.catalog, self.extent = Catalog(), Extent()
        self._stack_cat = self.catalog.text_id("python_function")
        self._launch_cat = self.catalog.text_id("HostToDevice")
        self._folder, self.tuning = folder, tuning
        self._work = folder / "work"
        self._work.mkdir()
        buckets = 1 << (expected_bytes // tuning.bucket_bytes).bit_length()
        self.spill = spill.Spill(self._work, min(buckets, _MOST_BUCKETS))
        self.scratch = Scratch(self._work, tuning.memory_budget)
        self._columns = ColumnWriter(folder)
        self._lock = threading.Lock()
        self._rows: list[Array] = []

    def pair_marks(self) -> None:
        """Afterwards the manifest has the time span, and all counts but flows."""
        self.extent.report(self.manifest, self.notices)
        self.manifest.instants = sum(self.spill.counts(spill.UNCOUNTED))
        counts = self.spill.counts(spill.MARKS)
        self._run([(count, partial(self._pair, bucket)) for bucket, count in enumerate(counts)])
        self.manifest.slices = sum(self.spill.counts(spill.SLICES))
        self.manifest.counter_samples = sum(self.spill.counts(spill.SAMPLES))

    @property
    def drawn_slices(self) -> int:
        return self.manifest.slices + sum(self.spill.counts(spill.UNCOUNTED))

    def finish(self, progress: Callable[[float], None]) -> None:
        self._kinds = self.catalog.lane_keys["kind"].astype(np.uint8)
        self._root_rows = np.zeros(2 * len(self.catalog.lanes), np.int64)
        self._cats = self.catalog.stored_cats()
        self._run(self._overlap_tasks() + self._lane_tasks(), lambda done: progress(0.7 * done))
        derived_groups = 2 * len(self.catalog.lanes) - len(self._root_rows)
        self._root_rows = np.append(self._root_rows, np.ones(derived_groups, np.int64))

        rows = np.concatenate([np.empty(0, ROW), *self._rows])
        is_counter = self.catalog.lane_keys["kind"][rows["lane"] // 2] == LaneKind.COUNTER
        rows = rows[np.lexsort((rows["first"], is_counter))]
        samples = self._columns.read("sample_value")
        lanes, lane_ids = lane_table(self.catalog.lane_keys, rows, self._root_rows, samples)
        slice_rows = len(rows) - int(is_counter.sum())
        tasks: list[_Task] = [
            (count, partial(self._link, bucket, lane_ids))
            for bucket, count in enumerate(self.spill.counts(spill.BOUND_POINTS))
        ]
        tasks += self._level_tasks(rows[:slice_rows], self._add_slice_levels)
        tasks += self._level_tasks(rows[slice_rows:], self._add_sample_levels)
        self._run(tasks, lambda done: progress(0.7 + 0.3 * done))

        entries, text = self.catalog.strings.entries, self.catalog.strings.text
        self._columns.append("lanes", lanes)
        self._columns.append("rows", rows)
        self._columns.append("text", text)
        self._columns.append("text_starts", np.append(entries["start"], len(text)))
        self._columns.append("text_hash", (entries["hash"] >> 32).astype(np.uint8))
        self.close()
        self.manifest.notices = dict(sorted((+self.notices).items()))
        self.manifest.metadata = self.catalog.metadata
        self.manifest.write(self._folder)

    def close(self) -> None:
        self.spill.close()
        shutil.rmtree(self._work, ignore_errors=True)

    def _run(self, tasks: list[_Task], progress: Callable[[float], None] | None = None) -> None:
        """Largest first, so that the threads end together."""
        tasks = sorted((task for task in tasks if task[0]), key=lambda task: -task[0])
        total, done = sum(size for size, _ in tasks), 0
        with ThreadPoolExecutor(self.tuning.threads) as pool:
            for size, future in [(size, pool.submit(work)) for size, work in tasks]:
                future.result()
                done += size
                if progress:
                    progress(done / total)

    def _count(self, **notices: int) -> None:
        with self._lock:
            self.notices.update(notices)

    def _pair(self, bucket: int) -> None:
        marks = self.spill.take(spill.MARKS, bucket)
        with self.scratch.reserve(len(marks)) as allocate:
            paired = pairing.pair(marks, self.manifest.last_ns, allocate)
            self.spill.append(paired.records)
            self._columns.append("end_events", paired.end_events)
        self._count(stray_end=paired.stray_ends, unclosed=paired.unclosed)

    def _lane_tasks(self) -> list[_Task]:
        tasks: list[_Task] = []
        points = self.spill.counts(spill.POINTS)
        for store, first, work in (
            (spill.SLICES, 0, self._add_slices),
            (spill.UNCOUNTED, self.manifest.slices, self._add_slices),
            (spill.SAMPLES, 0, self._add_samples),
        ):
            counts = self.spill.counts(store)
            for bucket, start in enumerate(accumulate(counts[:-1], initial=first)):
                size = counts[bucket] + (points[bucket] if store == spill.SLICES else 0)
                tasks.append((size, partial(work, store, bucket, start)))
        return tasks

    def _add_slices(self, store: int, bucket: int, first: int) -> None:
        records = self.spill.take(store, bucket)
        with self.scratch.reserve(len(records)) as allocate:
            ordered = ordering.by_lane(records, len(self._kinds), self._stack_cat, allocate)
            layout = nest(ordered, self._kinds, allocate)
            self._columns.write_slices(first, ordered, layout.slices, self._cats)
            if store == spill.SLICES:
                points = self.spill.take(spill.POINTS, bucket)
                for bound in flows.bind(points, ordered, layout.slices, first):
                    self.spill.append(bound)
        layout.rows["first"] += first
        self._count(overlap=layout.overlaps)
        with self._lock:
            self._rows.append(layout.rows)
            self._root_rows += layout.root_rows

    def _overlap_tasks(self) -> list[_Task]:
        overlap = OverlapAnalysis(self.catalog, skips_time_zero=self.notices["zero_ts"] > 0)
        if not overlap.may_apply:
            return []
        # Each part is let go once it is read, so that its file can go early.
        parts = self.spill.peek(spill.SLICES)
        slices = (parts.pop() for _ in range(len(parts)))
        return [(self.manifest.slices, partial(self._add_derived, overlap, slices))]

    def _add_derived(self, overlap: OverlapAnalysis, slices: Iterable[Array]) -> None:
        first = self.drawn_slices
        for lane, name, intervals in overlap.lanes(slices, self.scratch):
            self._columns.write_derived(first, intervals, name)
            self._rows.append(np.array([(2 * lane, 0, first, len(intervals), 0, 0)], ROW))
            first += len(intervals)

    def _add_samples(self, store: int, bucket: int, first: int) -> None:
        records = self.spill.take(store, bucket)
        with self.scratch.reserve(len(records)) as allocate:
            ordered = ordering.by_lane(records, len(self._kinds), NONE, allocate)
            self._columns.write_samples(first, ordered)
        counts = np.diff(ordered.bounds)
        groups = np.flatnonzero(counts)
        rows = np.zeros(len(groups), ROW)
        rows["lane"], rows["count"] = groups, counts[groups]
        rows["first"] = first + ordered.bounds[groups]
        self._rows.append(rows)

    def _link(self, bucket: int, lane_ids: Array) -> None:
        points = self.spill.take(spill.BOUND_POINTS, bucket)
        with self.scratch.reserve(len(points)) as allocate:
            arrows, orphans = flows.link(points, lane_ids, allocate)
            correlation, parent = map(self._columns.read, ("correlation", "parent"))
            flows.rebind_launches(arrows, self._launch_cat, correlation, parent)
            self._columns.append("flows", arrows)
        self._count(orphan_flow=orphans)
        with self._lock:
            self.manifest.flows += len(arrows)

    def _level_tasks(self, rows: Array, work: Callable[[Array], None]) -> list[_Task]:
        cuts = np.flatnonzero(np.diff(rows["first"] // _LEVEL_BATCH)) + 1
        return [(int(part["count"].sum()), partial(work, part)) for part in np.split(rows, cuts)]

    def _add_slice_levels(self, rows: Array) -> None:
        sources = [self._columns.read(name) for name in ("start", "dur", "name")]
        self._add_levels(rows, sources, levels.fill_slice_levels, "slice_buckets", SLICE_BUCKET)

    def _add_sample_levels(self, rows: Array) -> None:
        sources = [self._columns.read(name) for name in ("sample_time", "sample_value")]
        self._add_levels(rows, sources, levels.fill_sample_levels, "sample_buckets", SAMPLE_BUCKET)

    def _add_levels(
        self,
        rows: Array,
        sources: list[Array],
        fill: Callable[..., None],
        column: str,
        dtype: np.dtype,
    ) -> None:
        planned = levels.plan(rows, sources[0])
        count = int(planned["count"].sum())
        with self.scratch.reserve(count) as allocate:
            buckets = allocate(count, dtype)
            fill(rows, planned, *sources, buckets)
            planned["first"] += self._columns.append(column, buckets)
        rows["first_level"] += self._columns.append("levels", planned)
