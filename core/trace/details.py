"""What is looked up only when someone selects a slice: its args and its flows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.table_text import json_text
from lanescope.core.trace.formats import load_format
from lanescope.core.trace.model import Lane, Slice, Trace
from lanescope.core.trace.schema import NO_CORRELATION, NONE

_PLAIN = {str, int, float, bytes}
_LAUNCH_CATS = {"cuda_runtime", "cuda_driver"}
GPU_WORK = frozenset({"kernel", "gpu_memcpy", "gpu_memset"})


class SourceChangedError(Exception):
    """The file is no longer the one that was indexed, so its args would be another's."""


def slice_args(trace: Trace, index: int) -> dict[str, Any]:
    """Numbers are Decimal."""
    if trace.columns.offset[index] == NONE:
        return {}
    with source_files(trace) as files:
        return load_format(trace.manifest.format).slice_args(trace, index, files)


def shown_args(trace: Trace, index: int) -> dict[str, str]:
    """Each value as text. That takes time for a huge one."""
    args = slice_args(trace, index).items()
    return {name: value if isinstance(value, str) else json_text(value) for name, value in args}


def args_texts(trace: Trace, wanted: str = "") -> Iterator[tuple[int, str]]:
    """Slices in the source's order, with a line "name: value" for each arg. For one thread."""
    with source_files(trace) as files:
        for index, args in load_format(trace.manifest.format).all_args(trace, files, wanted):
            if text := args if isinstance(args, str) else _as_lines(args):
                yield index, text


def _as_lines(args: dict[str, Any]) -> str:
    texts = (value if type(value) in _PLAIN else json_text(value) for value in args.values())
    return "\n".join(f"{name}: {text}" for name, text in zip(args, texts, strict=True))


@contextmanager
def source_files(trace: Trace) -> Iterator[list[Path]]:
    """By part. A failure to read them becomes SourceChangedError."""
    files = trace.entry.events_files()
    if files is None:
        raise SourceChangedError
    try:
        yield files
    except (OSError, ValueError) as error:
        raise SourceChangedError from error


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
    if correlation[own.id] == NO_CORRELATION or not (is_launch or own.cat in GPU_WORK):
        return []
    flows = []
    for other in map(trace.slice, np.flatnonzero(correlation == correlation[own.id]).tolist()):
        if other.id not in linked and other.cat in (GPU_WORK if is_launch else _LAUNCH_CATS):
            pair = (own, other) if is_launch else (other, own)
            flows.append(Flow("ac2g", *(FlowEnd(each.start_ns, each.lane, each) for each in pair)))
    return flows
