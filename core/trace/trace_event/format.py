"""Trace Event JSON, as one of `formats`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import PART_SIZE
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event import arg_reader
from lanescope.core.trace.trace_event.bulk_args import args_texts
from lanescope.core.trace.trace_event.event import as_args, read_event

if TYPE_CHECKING:
    from lanescope.core.trace.indexer.builder import IndexBuilder
    from lanescope.core.trace.indexer.inputs import Inputs

DISK_SHARE = 0.3
# Event fields that are shown beside the args.
_EXTRA_FIELDS = ("tts", "tdur", "cname", "sf", "stack", "id", "id2", "scope", "bind_id")

fill_args = arg_reader.fill_args


def read(inputs: "Inputs", builder: "IndexBuilder", progress: Callable[[float], None]) -> str:
    from lanescope.core.trace.trace_event.reader import read_files  # the window needs only args

    return read_files(inputs, builder, progress)


def slice_args(trace: Trace, index: int, files: list[Path]) -> dict[str, Any]:
    """For a begin and an end, both events' args, and the end wins."""
    offset, ends = int(trace.columns.offset[index]), trace.columns.end_events
    events = []
    for each in (offset, *ends["end"][ends["begin"] == offset].tolist()):
        part, at = divmod(each, PART_SIZE)
        with Source(files[part]) as source:
            events.append(read_event(source, at))
    merged = {key: value for key in _EXTRA_FIELDS if (value := events[0].get(key)) is not None}
    for event in events:
        merged |= as_args(event.get("args"))
    return merged


def all_args(trace: Trace, files: list[Path], _: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    for index, text in args_texts(trace, files):
        yield index, slice_args(trace, index, files) if text is None else text
