"""The two queues between the data pipeline and the network."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from lanescope.core.training.profiler.files import File
from lanescope.core.training.profiler.reading import (
    MICROSECOND,
    MILLISECOND,
    Reading,
    UnreadableError,
    exact,
    whole,
)

# A batch's number, and a value.
Samples = Sequence[tuple[int, int]]
_HOST_TIMES = {0: "fetch", 1: "push", 2: "both"}
_TIME, _SIZE = 0, 1


class Queue:
    def __init__(self, sizes: Samples, times: Mapping[str, Samples], full: int | None) -> None:
        """Samples are in the order of their batches. A device's queue states no capacity to fill.

        Times are in nanoseconds, by the key of the text `profiler.time.<key>`.
        """
        self.sizes, self.times, self.full = sizes, times, full
        self.empty = sum(not size for _, size in sizes)
        self.mean_times = {key: fmean(time for _, time in times[key]) for key in times}


class Queues(NamedTuple):
    host: Queue | None
    device: Queue | None
    # How busy the host's processors were, in percent.
    host_load: float | None


def read_queues(reading: Reading) -> Queues | None:
    queues = Queues(
        _host(reading, File.SENDER) or _host(reading, File.ITERATOR),
        _device(reading, File.ASCEND_GET_NEXT, "GetNext_dequeue_wait", MICROSECOND)
        or _device(reading, File.GPU_GET_NEXT, "GetNext", 1),
        reading.document(File.HOST_LOAD, _load),
    )
    return queues if any(each is not None for each in queues) else None


def _four(fields: list[str]) -> list[str]:
    if len(fields) < 4:
        raise UnreadableError(" ".join(fields))
    return fields[:4]


def _host(reading: Reading, file: File) -> Queue | None:
    def record_of(fields: list[str]) -> tuple[int, int, int, int]:
        *keys, value = _four(fields)
        kind, extra, batch = map(whole, keys)
        return kind, extra, batch, whole(value, MILLISECOND if kind == _TIME else 1)

    records = sorted(reading.lines(file, record_of), key=lambda record: record[2])
    sizes = [(batch, size) for kind, _, batch, size in records if kind == _SIZE]
    full = sum(kind == _SIZE and 0 < size == capacity for kind, capacity, _, size in records)
    times: dict[str, Samples] = {
        key: samples
        for code, key in _HOST_TIMES.items()
        if (samples := [record[2:] for record in records if record[:2] == (_TIME, code)])
    }
    return Queue(sizes, times, full) if sizes or times else None


def _device(reading: Reading, file: File, label: str, unit: int) -> Queue | None:
    def record_of(fields: list[str]) -> tuple[int, int] | None:
        if fields[0] != label:
            return None
        _, start, end, size = _four(fields)
        return whole(size), whole(exact(end) - exact(start), unit)

    if not (records := reading.lines(file, record_of)):
        return None
    sizes, waits = (list(enumerate(values, 1)) for values in zip(*records, strict=True))
    return Queue(sizes, {"wait": waits}, None)


def _load(document: Any) -> float | None:
    idle = document["device_info"]["idle_utilization"]
    return 100 - fmean(map(exact, idle)) if idle else None
