"""The slice database, which the ftrace converter and the serving profiler write."""

import json
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.trace.database.cells import NULL, to_integer, to_real, to_text
from lanescope.core.trace.database.lookup import Memo
from lanescope.core.trace.database.rows import Origin, offsets_of
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.database.sink import Sink
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.schema import LaneKind

SCANNED = ("slice", "counter", "flow")
_FLOW_PHASES = {b"s": r.FLOW_START, b"t": r.FLOW_STEP, b"f": r.FLOW_END}
_Thread = tuple[str, str]


def read(scanners: dict[int, Scanner], builder: IndexBuilder) -> None:
    """A track is its own file's, else that of the first file that has it."""
    threads = {part: _read_threads(scanner, builder) for part, scanner in scanners.items()}
    shared = {track: each for own in reversed(threads.values()) for track, each in own.items()}
    for part, scanner in scanners.items():
        reader = _Reader(scanner, part, builder, shared | threads[part])
        reader.read_slices()
        reader.read_counters()
        reader.read_flows()


def _read_threads(scanner: Scanner, builder: IndexBuilder) -> dict[int, _Thread]:
    catalog, threads = builder.catalog, {}
    for pid, name, label, index in scanner.rows(
        "process", "pid", "process_name", "label", "process_sort_index"
    ):
        catalog.describe_process(_id_text(pid), name=name, labels=label, sort_index=index)
    for track, pid, tid, name, index in scanner.rows(
        "thread", "track_id", "pid", "tid", "thread_name", "thread_sort_index"
    ):
        threads[to_integer(track)] = thread = _id_text(pid), _id_text(track if tid is None else tid)
        catalog.describe_thread(*thread, name=name, sort_index=index)
    return threads


def _id_text(cell: object) -> str:
    return "0" if cell is None else to_text(cell)


def _series_of(args: bytes) -> Sequence[tuple[str, str | None, float]]:
    """Each series' name, accelerator and value. Raises ValueError for what is not an object."""
    values = json.loads(args.decode(errors="replace"), strict=False)
    if not isinstance(values, dict):
        raise ValueError(args)
    accelerator = values.pop("acc_id", None)
    return [
        (series, None if accelerator is None else str(accelerator), number)
        for series, value in values.items()
        if not isinstance(value, bool) and np.isfinite(number := to_real(value))
    ]


class _Reader:
    def __init__(
        self, scanner: Scanner, part: int, builder: IndexBuilder, threads: dict[int, _Thread]
    ) -> None:
        self._scanner, self._part, self._builder = scanner, part, builder
        self._catalog, self._sink = builder.catalog, Sink(builder)

        def lane(track: int) -> int:
            thread = threads.get(track, ("0", "0" if track == NULL else str(track)))
            return self._catalog.lane(LaneKind.THREAD, *thread)

        self._lanes = Memo.of(lane)

    def read_slices(self) -> None:
        columns = "rowid", "timestamp", "duration", "end_time", "track_id"
        for rows in self._scanner.scan("slice", *columns, texts=("name", "cat")):
            starts, durations = rows["timestamp"], rows["duration"]
            self._sink.slices(
                starts,
                np.where(durations == NULL, rows["end_time"], starts + durations),
                offset=offsets_of(self._part, Origin.SLICE, rows["rowid"]),
                lane=self._lanes(rows["track_id"]),
                name=self._text_ids(rows["name"]),
                cat=self._text_ids(rows["cat"]),
            )

    def read_counters(self) -> None:
        for rows in self._scanner.scan("counter", "timestamp", texts=("pid", "name", "args")):
            found = defaultdict(list)
            cells = zip(rows["pid"], rows["name"], rows["args"], strict=True)
            for row, (pid, name, args) in enumerate(cells):
                try:
                    for series, accelerator, value in _series_of(args):
                        found[pid, name, series, accelerator].append((row, value))
                except (ValueError, RecursionError):
                    self._builder.notices["skipped_event"] += 1
            for (pid, name, series, accelerator), samples in found.items():
                lane = self._catalog.lane(
                    LaneKind.COUNTER,
                    _id_text(pid or None),
                    name=to_text(name),
                    series=series,
                    accelerator=accelerator,
                )
                chosen, values = map(np.array, zip(*samples, strict=True))
                self._sink.samples(rows["timestamp"][chosen], values, np.full(len(chosen), lane))

    def read_flows(self) -> None:
        columns = "rowid", "timestamp", "track_id"
        for rows in self._scanner.scan("flow", *columns, texts=("flow_id", "cat", "type")):
            phases = np.array([_FLOW_PHASES.get(kind, NULL) for kind in rows["type"]])
            ids = Pool()  # its own: flow ids do not belong among the trace's names
            numbers = ids.add_all(rows["flow_id"].tolist())
            self._sink.points(
                np.where(phases == NULL, NULL, rows["timestamp"]),
                ids.entries["hash"][numbers],
                self._text_ids(rows["cat"]),
                offset=offsets_of(self._part, Origin.SLICE, rows["rowid"]),
                lane=self._lanes(rows["track_id"]),
                phase=phases,
            )

    def _text_ids(self, texts: Array) -> Array:
        return self._catalog.strings.add_all(texts.tolist())
