"""Where a piece of device work came from: its operator, its launch call and the Python line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from lanescope.core.trace.details import GPU_WORK, Flow, SourceChangedError, flows_of, slice_args
from lanescope.core.trace.devices import is_task_lane
from lanescope.core.trace.model import Slice, Trace
from lanescope.core.trace.schema import NO_CORRELATION, LaneKind

_OPERATOR = "cpu_op"
_FRAME_END = re.compile(r";\s*|[\r\n]+")


@dataclass(frozen=True)
class Launch:
    operator: Slice | None
    call: Slice | None
    # Innermost first.
    stack: list[str]
    # From the start of the call, else of the operator, to the start of the work.
    delay_ns: int | None


def launch_of(trace: Trace, slice: Slice, flows: list[Flow] | None = None) -> Launch | None:
    """None for anything but device work. Passing the slice's flows saves a second search."""
    if slice.cat not in GPU_WORK and not is_task_lane(trace, slice.lane):
        return None
    flows = flows_of(trace, slice.id) if flows is None else flows
    if slice.cat in GPU_WORK:
        operator, call = _gpu_launchers(trace, slice, flows)
    else:
        sources = dict(_sources(slice, flows))
        operator, call = sources.get("async_npu"), sources.get("HostToDevice")
    launchers = [each for each in (call, operator) if each]
    stack = _recorded_stack(trace, operator) if operator else []
    stack = stack or next(filter(None, (_frames_around(trace, each) for each in launchers)), [])
    delay = slice.start_ns - launchers[0].start_ns if launchers else None
    return Launch(operator, call, stack, delay)


def _sources(work: Slice, flows: list[Flow]) -> Iterator[tuple[str, Slice]]:
    """The category and the source of each arrow that ends at the slice."""
    for flow in flows:
        if flow.source.slice and flow.target.slice == work != flow.source.slice:
            yield flow.cat, flow.source.slice


def _gpu_launchers(
    trace: Trace, work: Slice, flows: list[Flow]
) -> tuple[Slice | None, Slice | None]:
    sources = [each for _, each in _sources(work, flows) if each.cat not in GPU_WORK]
    ids = trace.columns.correlation
    # An arrow binds by time, and may hit a neighbour; the id cannot.
    calls = [each for each in sources if each.cat != _OPERATOR and ids[each.id] == ids[work.id]]
    if not calls and ids[work.id] != NO_CORRELATION:
        sources = [each for each in sources if ids[each.id] == NO_CORRELATION]
    nearest = next(iter(calls or sources), None)
    if nearest is None:
        return None, None
    operator = next((each for each in _outwards(trace, nearest) if each.cat == _OPERATOR), None)
    is_call = nearest != operator and nearest.lane.kind == LaneKind.THREAD
    return operator, nearest if is_call else None


def _outwards(trace: Trace, inner: Slice) -> Iterator[Slice]:
    yield inner
    while inner.parent is not None:
        inner = trace.slice(inner.parent)
        yield inner


def _recorded_stack(trace: Trace, operator: Slice) -> list[str]:
    with suppress(SourceChangedError):
        for each in _outwards(trace, operator):
            recorded = slice_args(trace, each.id).get("Call stack") or []
            frames = recorded if isinstance(recorded, list) else _FRAME_END.split(f"{recorded}")
            if stack := [text for frame in frames if (text := f"{frame}".strip())]:
                return stack
    return []


def _frames_around(trace: Trace, inner: Slice) -> list[str]:
    """Only its own thread's: while a backward operator runs, the others are somewhere else."""
    columns, frames = trace.columns, []
    wanted = (LaneKind.PYTHON_STACK, inner.lane.pid, inner.lane.tid)
    for lane in trace.lanes:
        if (lane.kind, lane.pid, lane.tid) == wanted:
            for row in columns.rows[lane.first_row :][: lane.row_count]:
                starts = columns.start[row["first"] :][: row["count"]]
                earlier = int(np.searchsorted(starts, inner.start_ns, "right"))
                index = row["first"] + earlier - 1
                if earlier and columns.start[index] + columns.dur[index] >= inner.end_ns:
                    frames.append(trace.text(columns.name[index]))
    return frames[::-1]
