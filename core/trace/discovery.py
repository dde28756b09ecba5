"""Finds the ranks of a profile, given a file or any folder above it."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lanescope.core.detect import looks_like_trace, require_json
from lanescope.core.errors import RefusedError
from lanescope.core.text import natural_key

_OUTPUT_FOLDERS = ("ASCEND_PROFILER_OUTPUT", "mindstudio_profiler_output")
_TIMELINE = re.compile(r"(trace_view|trace|msprof_.*)\.json(\.gz)?", re.IGNORECASE)
_JSON_NAME = re.compile(r".*\.(jsonl?|trace|gz)", re.IGNORECASE)
_SURELY_TRACE = re.compile(r".*\.pt\.trace\.json(\.gz)?|trace_view\.json", re.IGNORECASE)
_RANK_IN_NAME = re.compile(r"(?<![a-z])rank[-_]?(\d+)", re.IGNORECASE)
_NO_RANK = 2**32 - 1


@dataclass(frozen=True)
class RankSource:
    path: Path
    # What the folder or the file's name says. The trace's own rank beats it.
    rank: int | None = None
    synthetic: bool = False
    # The files after `path`, where an export was split.
    parts: tuple[Path, ...] = ()
    # The profile around the timeline, with its tables.
    folder: Path | None = None
    has_timeline: bool = True


def find_ranks(path: Path) -> list[RankSource]:
    path = path.absolute()
    try:
        if not path.is_dir():
            require_json(path)
            return [_describe(path)]
        os.scandir(path).close()
        found = [_describe(file) for file in _walk(path, set())]
    except OSError as error:
        raise RefusedError.unreadable(path, error) from error
    if not found:
        raise RefusedError(path, "no_traces")
    return sorted(found, key=lambda each: (each.rank is None, each.rank or 0))


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir(), key=lambda child: natural_key(child.name))
    except OSError:
        return []


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if folder.resolve() in visited:  # a link back up
        return
    visited.add(folder.resolve())
    outputs = [folder] if folder.name in _OUTPUT_FOLDERS else map(folder.joinpath, _OUTPUT_FOLDERS)
    timelines = [
        file for out in outputs for file in _children(out) if _TIMELINE.fullmatch(file.name)
    ]
    if timelines:
        yield from timelines
        return
    for child in _children(folder):
        if child.name.startswith("."):
            continue
        if child.is_dir():
            yield from _walk(child, visited)
        elif _SURELY_TRACE.fullmatch(child.name) or (
            _JSON_NAME.fullmatch(child.name) and child.is_file() and looks_like_trace(child)
        ):
            yield child


def _describe(file: Path) -> RankSource:
    if file.parent.name not in _OUTPUT_FOLDERS:
        return RankSource(file, _number(_RANK_IN_NAME, file.name))
    profile = file.parents[1]
    rank = next((rank for rank in _folder_ranks(profile, file) if rank is not None), None)
    return RankSource(
        file, rank, _read_json(profile / "profiler_metadata.json", "synthetic") is True
    )


def _folder_ranks(profile: Path, file: Path) -> Iterator[int | None]:
    """Best evidence first."""
    for info in sorted(profile.glob("profiler_info_*.json")):
        yield _number(re.compile(r"_(\d+)\.json"), info.name)
    for info in sorted(profile.glob("device_*/info.json.*")):
        yield _number(re.compile(r"^(\d+)$"), str(_read_json(info, "rank_id")))
    for device in sorted(profile.glob("device_*")):
        yield _number(re.compile(r"_(\d+)$"), device.name)
    yield _number(_RANK_IN_NAME, profile.name)
    yield _number(_RANK_IN_NAME, file.name)


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[1]) if found and int(found[1]) < _NO_RANK else None


def _read_json(path: Path, key: str) -> Any:
    try:
        return json.loads(path.read_bytes()).get(key)
    except (OSError, ValueError, AttributeError):
        return None
