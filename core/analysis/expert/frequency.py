"""Whether the AI Core's clock dropped."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.expert.rules import rule
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import ON_STREAMS
from lanescope.core.analysis.subject import Subject, device_of_process, kept
from lanescope.core.tables.column import Column, Unit, percent
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.model import Lane
from lanescope.core.trace.schema import LaneKind


class _Extremes(NamedTuple):
    lane: Lane
    most: float
    least: float
    least_ns: int


@kept
def frequency_lanes(subject: Subject) -> list[Lane]:
    """A profile may also sample devices that other ranks use."""
    devices, name = device_of_process(subject), rule("frequency")["counter"]
    working = {devices.get(f"{lane.pid}") for lane in subject.lanes_with(*ON_STREAMS)}
    return [
        lane
        for lane in subject.trace.lanes
        if (lane.kind, lane.name) == (LaneKind.COUNTER, name) and lane.row_count
        if not working or devices.get(f"{lane.pid}") in (*working, None)
    ]


def frequency(request: Request) -> Table:
    subject, translate = request.subject, request.translate
    found = [each for lane in frequency_lanes(subject) if (each := _extremes(request, lane))]
    most, least = np.array([(each.most, each.least) for each in found]).reshape(-1, 2).T
    times = np.array([each.least_ns for each in found], np.int64)
    limit = rule("frequency")["tolerated_drop_percent"]
    verdicts = np.where(100 * (most - least) > limit * most, "dropped", "steady")

    def worded(column_id: str) -> Column:
        texts = [translate(f"expert.{each}.{column_id}", limit=limit) for each in verdicts]
        return Column.text(column_id, Coded.of(texts))

    def link(row: int) -> Link:
        moment = found[row].least_ns
        return Link(request.trace, span=(moment, moment), lane=found[row].lane.id)

    columns = (
        Column.text("lane", Coded.of([_title(subject, each.lane) for each in found])),
        Column.of("max_mhz", Unit.REAL, most),
        Column.of("min_mhz", Unit.REAL, least),
        request.time_column("min_at_ns", times.__getitem__),
        Column.of("drop_percent", Unit.PERCENT, percent(most - least, most)),
        worded("problem"),
        worded("notes"),
    )
    return Table(columns, len(found), link=link)


def _title(subject: Subject, lane: Lane) -> str:
    device = device_of_process(subject).get(f"{lane.pid}")
    return " ".join(filter(None, (device and f"NPU {device}", lane.name, lane.accelerator)))


def _extremes(request: Request, lane: Lane) -> _Extremes | None:
    """A sample holds until the next, so the last one before the range counts too."""
    (times, values), (low, high) = request.trace.samples(lane), request.device_span
    first = max(int(times.searchsorted(low, "right")) - 1, 0)
    values = values[first : times.searchsorted(high, "right")]
    if not len(values):
        return None
    lowest = int(values.argmin())
    return _Extremes(lane, values.max(), values[lowest], max(int(times[first + lowest]), low))
