"""Finds graphs. Every command asks, so numpy and protobuf load only when one is read."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from lanescope.core.errors import RefusedError
from lanescope.core.graph.model import GraphSource
from lanescope.core.graph.readers.formats import format_of, read_event
from lanescope.core.text import natural_key
from lanescope.core.trace.profile_folder import Lister, Listing

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

_LIKELY = re.compile(r"(?!memory_usage_\d+\.pb$|.*\.xplane\.pb$).*\.(pb|mindir|onnx)", re.I | re.S)
# Profiler output, with its thousands of files.
_PASSED_OVER = re.compile(r"PROF_\d+_.*|ASCEND_PROFILER_OUTPUT|FRAMEWORK", re.S)


def find_graphs(path: Path, listed: Lister = Listing) -> list[GraphSource]:
    """A file is told by its content. In a folder, at any depth, it needs a likely name too."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir may raise)
        return _source(path, path.name)
    titles = {each.relative_to(path).as_posix(): each for each in _likely_files(path, listed)}
    return [
        source
        for title in sorted(titles, key=natural_key)
        for source in _source(titles[title], title) or _refused(titles[title], title)
    ]


def is_graph_name(name: str) -> bool:
    return bool(_LIKELY.fullmatch(name))


def graphs_of(run: "Run") -> list[GraphSource]:
    """Its model graphs, and then its data pipeline. It reads the run's files."""
    from lanescope.core.graph.readers import pipeline
    from lanescope.core.training.pipeline import latest_pipeline

    found = []
    if place := run.logged.graph:
        read = partial(read_event, *place)
        found.append(GraphSource(place.path, place.path.name, read, version=place))
    for path in run.source.graph_files:
        found += _source(path, path.name)
    if latest := latest_pipeline(run):
        path, step = latest
        found.append(GraphSource(path, path.name, partial(pipeline.read, step), True, repr(step)))
    return found


def _likely_files(root: Path, listed: Lister) -> Iterator[Path]:
    waiting = [root]
    while waiting:
        listing = listed(waiting.pop())
        yield from map(listing.path.joinpath, filter(is_graph_name, listing.files))
        inner = (name for name in listing.folders if not _PASSED_OVER.fullmatch(name))
        waiting += [listing.path / name for name in inner if name not in listing.links]


def _refused(path: Path, title: str) -> list[GraphSource]:
    """Only `.pb` is the name of other things too. Any other such file is listed, to say why not."""

    def read() -> NoReturn:
        format_of(path)
        raise RefusedError(path, "no_graph_in_file")

    return [GraphSource(path, title, read)] * (path.suffix.lower() != ".pb")


def _source(path: Path, title: str) -> list[GraphSource]:
    try:
        status = path.stat()
        # The kernel's own files have no size, and reading them may block.
        form = format_of(path) if status.st_size else None
    except (OSError, RefusedError):
        return []
    version = status.st_size, status.st_mtime_ns
    return [GraphSource(path, title, partial(form.read, path), version=version)] if form else []
