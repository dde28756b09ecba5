"""The device's memory counters, read at a fixed period from what a step did."""

from collections.abc import Iterator
from typing import NamedTuple

from lanescope.core.demo.hardware import MODULE_BYTES
from lanescope.core.demo.program import Kernel
from lanescope.core.demo.records import StepRecord

_PERIOD_NS = 500_000


class MemorySample(NamedTuple):
    time: int
    reserved_bytes: int
    read_mb_per_s: float
    written_mb_per_s: float

    @property
    def process_bytes(self) -> int:
        return self.reserved_bytes + sum(MODULE_BYTES.values())


def sample_memory(record: StepRecord) -> Iterator[MemorySample]:
    times = range(record.start, record.end, _PERIOD_NS)
    read = [0.0] * len(times)
    written = [0.0] * len(times)
    for launch in record.launches:
        if not isinstance(launch.task, Kernel):
            continue
        start, end = launch.start - record.start, launch.end - record.start
        for period in range(start // _PERIOD_NS, end // _PERIOD_NS + 1):
            inside = min(end, (period + 1) * _PERIOD_NS) - max(start, period * _PERIOD_NS)
            share = inside / (end - start)
            read[period] += launch.task.read_bytes * share
            written[period] += launch.task.written_bytes * share

    to_mb_per_s = 1_000 / _PERIOD_NS
    changes = record.memory_levels
    latest = 0
    for period, time in enumerate(times):
        while latest + 1 < len(changes) and changes[latest + 1].time <= time:
            latest += 1
        yield MemorySample(
            time,
            changes[latest].reserved,
            read[period] * to_mb_per_s,
            written[period] * to_mb_per_s,
        )
