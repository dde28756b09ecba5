"""Finds training runs, given a log file or any folder above them. It needs no numpy."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lanescope.core.trace.discovery import Visited, is_first_visit
from lanescope.core.trace.profile_folder import Listing

_STAMP = re.compile(r"(?:summary|tfevents)\.(\d+)")
_GRAPH = re.compile(r"(?!memory_usage_\d+\.pb$|.*\.xplane\.pb$).*\.pb")
_TIMELINE = re.compile(r".*timeline_display_\d+\.json")
_PROFILER_FILE = re.compile(
    r"(step_trace_raw|ai(core|cpu)_intermediate|[cg]pu_op_\w+_info|minddata_\w+|\w+_profiling)_\d+.*"
)


@dataclass(frozen=True)
class RunSource:
    path: Path
    name: str
    summaries: tuple[Path, ...] = ()
    lineages: tuple[Path, ...] = ()
    graph_files: tuple[Path, ...] = ()
    profilers: tuple[Path, ...] = ()
    timelines: tuple[Path, ...] = ()
    created: float = 0
    updated: float = 0


def find_runs(path: Path) -> list[RunSource]:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (drops "..", but keeps links' names)
    if not os.path.isdir(path):  # noqa: PTH112
        is_log = _STAMP.search(path.name) and os.path.isfile(path)  # noqa: PTH113
        return _run(path.parent, "./", [path.name], []) if is_log else []
    if path.name.startswith("profiler") and (own := _run(path.parent, "./", [], [path.name])):
        return own
    return sorted(_walk(path, "./", set()), key=lambda run: (-run.updated, run.name))


def _walk(folder: Path, name: str, visited: Visited) -> Iterator[RunSource]:
    if is_first_visit(folder, visited) and not (listing := Listing(folder)).is_profile:
        yield from _run(folder, name, listing.files, listing.folders)
        for each in listing.folders:
            yield from _walk(folder / each, f"{name.rstrip('/')}/{each}", visited)


def _run(folder: Path, name: str, files: list[str], folders: list[str]) -> list[RunSource]:
    stamps = sorted((int(found[1]), each) for each in files if (found := _STAMP.search(each)))
    logs = [folder / each for _, each in stamps if not each.endswith("_explain")]
    graphs = [folder / each for each in files if _GRAPH.fullmatch(each)]
    listings = (Listing(folder / each) for each in folders if each.startswith("profiler"))
    profilers = [each for each in listings if any(map(_PROFILER_FILE.fullmatch, each.files))]
    every = [*logs, *graphs, *(each.path for each in profilers)]
    updated = 0.0
    for each in every:
        with suppress(OSError):
            updated = max(updated, each.stat().st_mtime)
    source = RunSource(
        folder,
        name,
        tuple(each for each in logs if not each.name.endswith("_lineage")),
        tuple(each for each in logs if each.name.endswith("_lineage")),
        tuple(graphs),
        tuple(each.path for each in profilers),
        tuple(p.path / each for p in profilers for each in filter(_TIMELINE.fullmatch, p.files)),
        stamps[-1][0] if stamps else updated,
        updated,
    )
    return [source] if every else []
