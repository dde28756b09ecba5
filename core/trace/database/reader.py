"""Reads the databases of one rank into an index builder."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.trace.cache import unpacked_file
from lanescope.core.trace.database import profiler_tables, slice_tables
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile, copy_with_log, pending_log
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.indexer.inputs import Inputs
from lanescope.core.trace.schema import PART_SIZE
from lanescope.core.trace.source import GzipSource, Source

# Each takes the tables that it knows, so a file needs no label.
_SCHEMAS = (profiler_tables, slice_tables)


def read_files(inputs: Inputs, builder: IndexBuilder, progress: Callable[[float], None]) -> str:
    scanners: dict[int, Scanner] = {}
    with ExitStack() as files, ThreadPoolExecutor(builder.tuning.threads) as pool:

        def open_part(part: int, source: Source) -> None:
            try:
                path = _complete_file(source, unpacked_file(inputs.folder, part))
                file = files.enter_context(DatabaseFile(path))
                scanners[part] = Scanner(file, pool, builder.tuning)
            except DAMAGE as error:
                cause = str(error) or "database disk image is malformed"
                raise RefusedError(source.path, "damaged_database", cause=cause) from error

        inputs.read_each(open_part, builder.notices)
        if not any(scanner.file.is_timeline for scanner in scanners.values()):
            return "no_timeline"
        _track_progress(list(scanners.values()), progress)
        for schema in _SCHEMAS:
            schema.read(scanners, builder)
    damaged = sorted(table for scanner in scanners.values() for table in scanner.damaged)
    if not damaged:
        return "no_events"
    builder.notices["damaged_table"] = len(damaged)
    builder.manifest.file_info["damaged_tables"] = json.dumps(damaged)
    return "damaged_tables"


def _complete_file(source: Source, copy: Path) -> Path:
    """The input itself if SQLite can read all of it in place without writing, else our copy."""
    if isinstance(source, GzipSource):
        source.reaches(PART_SIZE)
    elif log := pending_log(source.path):
        copy_with_log(source.path, log, copy)
    return copy if copy.exists() else source.path


def _track_progress(scanners: list[Scanner], progress: Callable[[float], None]) -> None:
    tables = [table for schema in _SCHEMAS for table in schema.SCANNED]
    total, done = sum(scanner.estimate_rows(tables) for scanner in scanners) + 1, 0

    def advance(rows: int) -> None:
        nonlocal done
        done += rows
        progress(min(done / total, 1.0))

    for scanner in scanners:
        scanner.advance = advance
