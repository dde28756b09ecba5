"""Builds the index of one trace in a folder, in this process."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from lanescope.core.detect import format_of_files
from lanescope.core.errors import NO_ROOM, RefusedError
from lanescope.core.trace.formats import TRACE_EVENT, Format, load_format
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.indexer.inputs import Inputs
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.source import MAX_TRACE_GB

_READING_SHARE = 0.65
_MOST_SLICES = 2**31 - 1


def build_index(
    path: Path,
    folder: Path,
    tuning: Tuning,
    progress: Callable[[float], None] = lambda _: None,
    parts: Sequence[Path] = (),
) -> None:
    """`parts` are the files after `path`, where an export was split."""
    try:
        inputs, name = Inputs((path, *parts), folder), TRACE_EVENT
        with suppress(RefusedError):  # the reader is the judge of odd text
            name = format_of_files(path, *parts)
        reader = load_format(name)
        _check_size(inputs, reader.DISK_SHARE)
        with closing(IndexBuilder(folder, inputs.expected_bytes, tuning)) as builder:
            builder.manifest.format = name
            _build(inputs, reader, builder, progress)
    except OSError as error:
        if error.errno in NO_ROOM:
            raise RefusedError(path, "disk_full", folder=str(folder.parent)) from error
        raise RefusedError.unreadable(path, error) from error


def _check_size(inputs: Inputs, disk_share: float) -> None:
    path, folder = inputs.paths[0], inputs.folder
    if inputs.stored_bytes > MAX_TRACE_GB * 10**9:
        raise RefusedError(path, "too_large", limit=MAX_TRACE_GB)
    if inputs.expected_bytes * disk_share + inputs.unpacked_bytes > shutil.disk_usage(folder).free:
        raise RefusedError(path, "disk_full", folder=str(folder.parent))


def _build(
    inputs: Inputs, reader: Format, builder: IndexBuilder, progress: Callable[[float], None]
) -> None:
    why_empty = reader.read(inputs, builder, lambda done: progress(done * _READING_SHARE))
    builder.pair_marks()
    if not builder.drawn_slices and not builder.manifest.counter_samples:
        raise RefusedError(inputs.paths[0], why_empty)
    if builder.drawn_slices > _MOST_SLICES:
        raise RefusedError(inputs.paths[0], "too_many_slices", limit=_MOST_SLICES)
    builder.finish(lambda done: progress(_READING_SHARE + done * (1 - _READING_SHARE)))
