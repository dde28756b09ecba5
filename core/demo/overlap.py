"""How a step's device time divides into computing, communication and idling."""

from collections.abc import Iterator
from dataclasses import dataclass

from lanescope.core.demo.program import Kernel
from lanescope.core.demo.records import Interval, StepRecord


@dataclass(frozen=True)
class Overlap:
    computing: list[Interval]
    communication: list[Interval]
    not_overlapped: list[Interval]
    free: list[Interval]
    start: int
    end: int


def analyse_overlap(record: StepRecord) -> Overlap:
    # Each list comes from one stream, so it is sorted and its intervals do not touch.
    computing = [(x.start, x.end) for x in record.launches if isinstance(x.task, Kernel)]
    communication = [(x.launch.start, x.launch.end) for x in record.collectives]
    # A step's device work begins and ends with a kernel.
    start, end = computing[0][0], computing[-1][1]
    gaps = list(_subtract([(start, end)], computing))
    not_overlapped = list(_subtract(communication, computing))
    free = list(_subtract(gaps, communication))
    return Overlap(computing, communication, not_overlapped, free, start, end)


def _subtract(intervals: list[Interval], holes: list[Interval]) -> Iterator[Interval]:
    position = 0
    for start, end in intervals:
        while position < len(holes) and holes[position][0] < end:
            hole_start, hole_end = holes[position]
            if hole_start > start:
                yield start, hole_start
            start = max(start, hole_end)
            if hole_end > end:
                break  # It may cut the next interval too.
            position += 1
        if start < end:
            yield start, end
