"""What is looked up only when someone selects a slice: its args and its flows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.model import Lane, Slice, Trace
from lanescope.core.trace.schema import NO_CORRELATION, NONE
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event.event import read_event

# Event fields that are shown beside the args.
_EXTRA_FIELDS = ("tts", "tdur", "cname", "sf", "stack", "id", "id2", "scope", "bind_id")
_LAUNCH_CATS = {"cuda_runtime", "cuda_driver"}
_DEVICE_CATS = {"kernel", "gpu_memcpy", "gpu_memset"}


class SourceChangedError(Exception):
    """The file is no longer the one that was indexed, so its args would be another's."""


def slice_args(trace: Trace, index: int) -> dict[str, Any]:
    """Numbers are Decimal. For a begin and an end, both events' args, and the end wins."""
    offset, ends = int(trace.columns.offset[index]), trace.columns.end_events
    path = trace.entry.events_file()
    if path is None:
        raise SourceChangedError
    try:
        with Source(path) as source:
            offsets = [offset, *ends["end"][ends["begin"] == offset].tolist()]
            events = [read_event(source, at) for at in offsets]
    except (OSError, ValueError) as error:
        raise SourceChangedError from error
    merged = {key: value for key in _EXTRA_FIELDS if (value := events[0].get(key)) is not None}
    for event in events:
        args = event.get("args")
        merged |= args if isinstance(args, dict) else {} if args is None else {"args": args}
    return merged


@dataclass(frozen=True)
class FlowEnd:
    time_ns: int
    lane: Lane | None
    slice: Slice | None


@dataclass(frozen=True)
class Flow:
    cat: str
    source: FlowEnd
    target: FlowEnd


def flows_of(trace: Trace, index: int) -> list[Flow]:
    """The arrows that start or end at a slice, in time order."""
    table = trace.columns.flows
    found = [
        _flow(trace, row)
        for row in table[(table["from_slice"] == index) | (table["to_slice"] == index)]
    ]
    linked = {end.slice.id for flow in found for end in (flow.source, flow.target) if end.slice}
    found += _correlated(trace, trace.slice(index), linked)
    return sorted(found, key=lambda flow: (flow.source.time_ns, flow.target.time_ns))


def _flow(trace: Trace, row: Array) -> Flow:
    def end(side: str) -> FlowEnd:
        lane, index = int(row[f"{side}_lane"]), int(row[f"{side}_slice"])
        return FlowEnd(
            int(row[f"{side}_time"]),
            None if lane == NONE else trace.lanes[lane],
            None if index == NONE else trace.slice(index),
        )

    return Flow(trace.text(int(row["cat"])), end("from"), end("to"))


def _correlated(trace: Trace, own: Slice, linked: set[int]) -> list[Flow]:
    """Kineto often omits the flow between a launch and its device work, but not their id."""
    correlation, is_launch = trace.columns.correlation, own.cat in _LAUNCH_CATS
    if correlation[own.id] == NO_CORRELATION or not (is_launch or own.cat in _DEVICE_CATS):
        return []
    flows = []
    for other in map(trace.slice, np.flatnonzero(correlation == correlation[own.id]).tolist()):
        if other.id not in linked and other.cat in (_DEVICE_CATS if is_launch else _LAUNCH_CATS):
            pair = (own, other) if is_launch else (other, own)
            flows.append(Flow("ac2g", *(FlowEnd(each.start_ns, each.lane, each) for each in pair)))
    return flows
