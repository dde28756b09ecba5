"""Finds training runs, given a log file or any folder above them. It needs no numpy."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from lanescope.core.graph.discovery import find_graphs, is_graph_name
from lanescope.core.trace.profile_folder import Lister, Listing, Visited, absolute
from lanescope.core.training.log_names import LogKind, kind_by_name, kind_of, start_of
from lanescope.core.training.profiler.files import File, devices_in

_NO_RUN = re.compile(r"ckpt_dir|export_\d+")


@dataclass(frozen=True)
class RunSource:
    # Its folder, and that folder from the root: `./` or `./name`.
    path: Path
    name: str
    # MindSpore's and TensorBoard's, oldest first, as the lineage files are.
    summaries: tuple[Path, ...]
    lineages: tuple[Path, ...]
    graph_files: tuple[Path, ...]
    profilers: tuple[Path, ...]
    timelines: tuple[Path, ...]
    # In Unix seconds.
    created: float
    updated: float
    # Each file's size and times, so that a source differs once one is written or made readable.
    marks: tuple[tuple[int, int, int], ...]
    # Folders under its root that may hold more runs, and cannot be read.
    closed_folders: tuple[Path, ...] = ()


def find_runs(path: Path, listed: Lister = Listing) -> list[RunSource]:
    """The latest first. Empty for whatever holds none, or cannot be read."""
    path = absolute(path)
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir may raise)
        kind = kind_of(path) if os.path.isfile(path) else None  # noqa: PTH113
        return _run(path.parent, "./", {path: kind}) if kind else []
    if alone := _run(path.parent, "./", {}, profilers=_profilers(path.parent, [path.name])):
        return alone
    closed: list[Path] = []
    return _listed(list(_walk(path, listed, closed)), closed)


def _walk(root: Path, listed: Lister, closed: list[Path]) -> Iterator[RunSource]:
    """Links come last, so that one such as `latest` does not take a run's name and notes."""
    visited: Visited = set()
    waiting = deque([(root, "./")])
    while waiting:
        folder, name = waiting.popleft()
        listing = listed(folder)
        if not listing.is_first_visit(visited):
            continue
        if not (listing.files or listing.folders or os.access(folder, os.R_OK | os.X_OK)):
            closed.append(folder)
        named = (folder / each for each in listing.files if kind_by_name(each))
        logs = {path: kind for path in named if (kind := kind_of(path))}
        likely = [each for each in listing.files if each.endswith(".pb") and is_graph_name(each)]
        graphs = [folder / each for each in likely if find_graphs(folder / each)]
        yield from _run(folder, name, logs, graphs, _profilers(folder, listing.folders))
        for each in () if listing.is_profile else listing.folders:
            if not (logs and _NO_RUN.fullmatch(each)):
                add = waiting.append if each in listing.links else waiting.appendleft
                add((folder / each, f"{name.rstrip('/')}/{each}"))


def _profilers(folder: Path, names: list[str]) -> list[Path]:
    """Many folders have that name. It takes MindSpore's files to make one a run's."""
    paths = (folder / name for name in names if name.lower().startswith("profiler"))
    return [path for path in paths if any(k != File.INFO for k, _ in _profiled(path))]


def _profiled(folder: Path) -> list[tuple[File, Path]]:
    return [(kind, path) for device in devices_in(folder) for kind, path, _ in device.entries]


def _run(
    folder: Path,
    name: str,
    logs: dict[Path, LogKind],
    graphs: Sequence[Path] = (),
    profilers: Sequence[Path] = (),
) -> list[RunSource]:
    profiled = [found for each in profilers for found in _profiled(each)]
    marks = {}
    for file in (*logs, *graphs, *(path for _, path in profiled)):
        with suppress(OSError):
            status = file.stat()
            marks[file] = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    if not marks:
        return []
    ordered = sorted(logs, key=start_of)
    updated = max(time for _, time, _ in marks.values()) / 1e9
    source = RunSource(
        folder,
        name,
        tuple(each for each in ordered if logs[each] != LogKind.LINEAGE),
        tuple(each for each in ordered if logs[each] == LogKind.LINEAGE),
        tuple(graphs),
        tuple(profilers),
        tuple(path for kind, path in profiled if kind == File.TIMELINE),
        max(map(start_of, logs), default=0) or updated,
        updated,
        tuple(marks.values()),
    )
    return [source]


def joined_runs(runs: Sequence[RunSource], paths: Sequence[Path]) -> list[RunSource]:
    """Of several paths: files of one folder are one run, and names start where the paths part."""
    if len(paths) < 2 or not runs:
        return list(runs)
    by_folder: dict[Path, list[RunSource]] = {}
    for run in runs:
        by_folder.setdefault(run.path, []).append(run)
    levels = zip(*(folder.parts for folder in by_folder), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    found = []
    for folder, parts in by_folder.items():
        logs = {each: LogKind.MINDSPORE for run in parts for each in run.summaries}
        logs |= {each: LogKind.LINEAGE for run in parts for each in run.lineages}
        graphs = sorted({each for run in parts for each in run.graph_files})
        profilers = sorted({each for run in parts for each in run.profilers})
        name = f"./{'/'.join(folder.parts[shared:])}"
        found += _run(folder, name, logs, graphs, profilers)
    return _listed(found, {each for run in runs for each in run.closed_folders})


def _listed(runs: list[RunSource], closed: Iterable[Path]) -> list[RunSource]:
    if folders := tuple(sorted(closed)):
        runs = [replace(run, closed_folders=folders) for run in runs]
    return sorted(runs, key=lambda run: (-run.updated, run.name))
