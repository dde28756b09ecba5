"""Builds the index of one trace in a folder, in this process."""

import errno
import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.trace.cache import UNPACKED
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.source import GZIP_MAGIC, MAX_TRACE_GB, GzipSource, Source
from lanescope.core.trace.trace_event.reader import TraceEventReader

_READING_SHARE = 0.65
_MOST_SLICES = 2**31 - 1
# Index and spill of a typical trace, as a share of its size.
_DISK_SHARE = 0.3


def build_index(
    path: Path, folder: Path, tuning: Tuning, progress: Callable[[float], None] = lambda _: None
) -> None:
    try:
        with path.open("rb") as file:
            is_gzip = file.read(2) == GZIP_MAGIC
        with GzipSource(path, folder / UNPACKED) if is_gzip else Source(path) as source:
            _check_size(path, folder, source.expected_size, is_gzip)
            with closing(IndexBuilder(folder, source.expected_size, tuning)) as builder:
                _build(source, builder, tuning, progress)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise RefusedError(path, "disk_full", folder=str(folder.parent)) from error
        raise RefusedError.unreadable(path, error) from error


def _check_size(path: Path, folder: Path, size: int, is_gzip: bool) -> None:
    if path.stat().st_size > MAX_TRACE_GB * 10**9:
        raise RefusedError(path, "too_large", limit=MAX_TRACE_GB)
    if size * (_DISK_SHARE + is_gzip) > shutil.disk_usage(folder).free:
        raise RefusedError(path, "disk_full", folder=str(folder.parent))


def _build(
    source: Source, builder: IndexBuilder, tuning: Tuning, progress: Callable[[float], None]
) -> None:
    reader = TraceEventReader(source, builder, tuning, lambda done: progress(done * _READING_SHARE))
    reader.read()
    builder.pair_marks()
    if not builder.drawn_slices and not builder.manifest.counter_samples:
        raise RefusedError(source.path, reader.why_empty())
    if builder.drawn_slices > _MOST_SLICES:
        raise RefusedError(source.path, "too_many_slices", limit=_MOST_SLICES)
    del reader  # its buffers
    builder.finish(lambda done: progress(_READING_SHARE + done * (1 - _READING_SHARE)))
