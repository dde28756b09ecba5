"""Which processes and lanes of a trace belong to which device."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import TypeVar

import numpy as np

from lanescope.core.trace.arg_columns import arg_columns
from lanescope.core.trace.details import GPU_WORK, SourceChangedError
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.processes import (
    GROUP_LANE,
    hardware_processes,
    npu_processes,
    process_values,
    thread_names,
)
from lanescope.core.trace.rank_numbers import real_id
from lanescope.core.trace.schema import DERIVED_PID_PREFIX, LaneKind

_ON_GPU_STREAMS = GPU_WORK | {"gpu_user_annotation", "cuda_sync"}
_GPU_LABEL = re.compile(r"GPU \d+")
_MODEL_ID = "Model Id"
_Value = TypeVar("_Value")


def process_devices(trace: Trace) -> dict[str, int]:
    """The device of each Ascend NPU process, by pid."""
    return _with_derived(trace, npu_processes(trace.manifest))


def task_devices(trace: Trace) -> list[int]:
    """The Ascend devices that have tasks."""
    return sorted(_streams(trace))


def device_side(trace: Trace) -> dict[str, str]:
    """By pid, a key that the processes of one device share. Host processes are absent."""
    keys = {pid: f"gpu:{pid}" for pid in _gpu_processes(trace)}
    keys |= {pid: f"npu:{device}" for pid, device in npu_processes(trace.manifest).items()}
    return _with_derived(trace, keys)


def is_task_lane(trace: Trace, lane: Lane) -> bool:
    """Whether it is an Ascend stream or group lane. Planes only repeat a stream's tasks."""
    return lane.kind == LaneKind.THREAD and (
        lane.pid in hardware_processes(trace.manifest)
        or bool(GROUP_LANE.fullmatch(thread_names(trace.manifest).get((lane.pid, lane.tid), "")))
    )


def graph_streams(trace: Trace) -> list[list[Lane]]:
    """The streams of each graph-mode model that has several."""
    groups: defaultdict[tuple[int, int], list[Lane]] = defaultdict(list)
    with suppress(SourceChangedError):
        for device, lanes in sorted(_streams(trace).items()):
            for lane, model in zip(lanes, _models(trace, lanes), strict=True):
                if model is not None:
                    groups[device, model].append(lane)
    return [lanes for lanes in groups.values() if len(lanes) > 1]


def _models(trace: Trace, streams: list[Lane]) -> list[int | None]:
    """A stream is a model's if its first and last tasks are: stream ids are reused."""
    rows = trace.columns.rows[[lane.first_row for lane in streams]]
    ends = np.concatenate([rows["first"], rows["first"] + rows["count"] - 1])
    found = arg_columns(trace, ends, integers=[_MODEL_ID]).integers[_MODEL_ID]
    ids = list(map(real_id, found.tolist()))
    return [a if a == b else None for a, b in zip(ids, ids[len(streams) :], strict=False)]


def _streams(trace: Trace) -> dict[int, list[Lane]]:
    devices, streams = hardware_processes(trace.manifest), defaultdict(list)
    for lane in trace.lanes if devices else ():
        if lane.kind == LaneKind.THREAD and lane.pid in devices:
            streams[devices[lane.pid]].append(lane)
    return streams


def _gpu_processes(trace: Trace) -> set[str]:
    """Those labelled so, and those whose every lane starts with what only a stream holds."""
    labels = process_values(trace.manifest, "process_labels")
    threads = [lane for lane in trace.lanes if lane.kind == LaneKind.THREAD]
    firsts = trace.columns.rows["first"][[lane.first_row for lane in threads]]
    cats = trace.columns.cat[firsts].tolist()
    on_streams = {cat for cat in set(cats) if trace.text(cat) in _ON_GPU_STREAMS}
    hosts = {lane.pid for lane, cat in zip(threads, cats, strict=True) if cat not in on_streams}
    labelled = {lane.pid for lane in trace.lanes if _GPU_LABEL.match(labels.get(f"{lane.pid}", ""))}
    return {pid for pid in labelled | ({lane.pid for lane in threads} - hosts) if pid is not None}


def _with_derived(trace: Trace, by_pid: dict[str, _Value]) -> dict[str, _Value]:
    pids = {lane.pid for lane in trace.lanes} if by_pid else set()
    derived = {DERIVED_PID_PREFIX + pid: value for pid, value in by_pid.items()}
    return by_pid | {pid: value for pid, value in derived.items() if pid in pids}
