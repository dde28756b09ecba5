"""Finds the ranks of a profile, given a file or any folder above it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lanescope.core.detect import head_of, looks_like_raw_ftrace, looks_like_trace
from lanescope.core.errors import RefusedError
from lanescope.core.trace.exports import (
    ASCEND_TIMELINE,
    CLUSTER_OUTPUT,
    FTRACE,
    OUTPUT_FOLDERS,
    SERVING,
    SERVING_MAIN,
    SPLIT_SERVING,
    best_form,
    exports,
    latest_export,
)
from lanescope.core.trace.profile_folder import (
    TABLE_FILE,
    Lister,
    Listing,
    Visited,
    absolute,
    enclosing_profiles,
    profile_metadata,
)
from lanescope.core.trace.rank_numbers import rank_in_profile, rank_of_file, rank_order

PLAIN_TRACE = re.compile(r"trace\.json(\.gz)?", re.IGNORECASE)
_KINETO_TRACE = re.compile(r".*\.pt\.trace\.json(\.gz)?", re.IGNORECASE)
_MAYBE_TRACE = re.compile(r".*\.(jsonl?|trace|gz|db)", re.IGNORECASE)
_MAYBE_RAW_FTRACE = re.compile(
    r"(?!.*\.(jsonl?|db|csv)(\.gz)?$)(.*(trace|sched).*|.*\.(txt|gz))", re.IGNORECASE
)
_RAW_DATA_OWNER = re.compile(r"PROF_.*/(host|device_\d+)")
_SIMULATED_CORE = re.compile(r"core\d+\.\w+")
_CLUSTER_FILES = (
    "cluster_step_trace_time.csv",
    "cluster_communication.json",
    "cluster_communication_matrix.json",
    "cluster_analysis.db",
)


@dataclass(frozen=True)
class RankSource:
    # The timeline's file; the profile's folder if there is no timeline.
    path: Path
    # What is known before indexing. The trace's own rank beats it.
    rank: int | None = None
    synthetic: bool = False
    # The files after `path`, where an export was split.
    parts: tuple[Path, ...] = ()
    # The profile around the timeline, with its tables.
    folder: Path | None = None
    has_timeline: bool = True
    # Set for raw data.
    export_command: str | None = None
    is_empty: bool = False

    def files(self) -> list[Path]:
        """Those of its timeline, or else its tables."""
        if not self.path.is_dir():
            return [self.path, *self.parts]
        tables = (path for pattern in ("*.csv", "analysis.db") for path in self.path.rglob(pattern))
        return sorted(tables, key=lambda path: path.parts)  # paths sort otherwise on Windows

    def size(self) -> int:
        try:
            return sum(path.stat().st_size for path in self.files())
        except OSError:
            return 0

    def require_content(self) -> None:
        """Loading calls it, so that such a profile shows as a bad rank among the others."""
        if self.export_command:
            raise RefusedError(self.path, "unexported", command=self.export_command)
        if self.is_empty:
            raise RefusedError(self.path, "empty_export")


def find_ranks(path: Path, listed: Lister = Listing) -> list[RankSource]:
    path = absolute(path)
    try:
        if not path.is_dir():
            return [_named_file(path, listed)]
        os.scandir(path).close()
        top = path.parent if path.name in OUTPUT_FOLDERS else path
        found = list(_walk(listed(top), listed, set()))
    except OSError as error:
        raise RefusedError.unreadable(path, error) from error
    found = found or [*filter(None, map(_cluster_output, (path, path / CLUSTER_OUTPUT)))][:1]
    if not found:
        raise RefusedError(path, "no_traces")
    return sorted(found, key=lambda each: rank_order(each.rank))


def is_cluster_output(source: RankSource) -> bool:
    return not source.has_timeline and source == _cluster_output(source.path)


def cluster_output_beside(source: RankSource) -> RankSource | None:
    profiles = enclosing_profiles(source.folder) if source.folder else []
    return _cluster_output(profiles[-1].parent / CLUSTER_OUTPUT) if profiles else None


def _cluster_output(folder: Path) -> RankSource | None:
    """It stands in for its ranks where none of them is there."""
    source = RankSource(folder, folder=folder, has_timeline=False)
    return source if any(os.path.lexists(folder / name) for name in _CLUSTER_FILES) else None


def _named_file(file: Path, listed: Lister) -> RankSource:
    head_of(file)  # refuses what cannot be read
    if file.name in _CLUSTER_FILES and (output := _cluster_output(file.parent)):
        return output
    is_output = file.parent.name in OUTPUT_FOLDERS
    around = listed(file.parents[1] if is_output else file.parent)
    if is_output and TABLE_FILE.fullmatch(file.name):
        raise RefusedError(file, "only_tables", folder=str(around.path))
    if file.name.lower() == SERVING_MAIN:
        [names] = exports({file.name, *filter(SPLIT_SERVING.fullmatch, listed(file.parent).files)})
        return _alone(file.parent, names)
    if is_output or (around.is_profile and best_form([file.name], ASCEND_TIMELINE)):
        return _in_profile(around, file)
    return _alone(file.parent, [file.name])


def _walk(listing: Listing, listed: Lister, visited: Visited) -> Iterator[RankSource]:
    if not listing.is_first_visit(visited):
        return
    folder = listing.path
    inner = (listed(folder / name) for name in _subfolders(listing))
    below = (source for each in inner for source in _walk(each, listed, visited))
    if listing.is_profile:
        yield from _profile(listing, below)
    else:
        yield from (_alone(folder, names) for names in _loose_traces(listing))
        yield from below


def _subfolders(listing: Listing) -> list[str]:
    names = [name for name in listing.folders if name not in OUTPUT_FOLDERS]
    if _RAW_DATA_OWNER.fullmatch("/".join(listing.path.parts[-2:])):
        return [name for name in names if name not in ("data", "sqlite")]
    if any(map(PLAIN_TRACE.fullmatch, listing.files)):
        # The operator simulator saves each core again on its own.
        return [name for name in names if not _SIMULATED_CORE.fullmatch(name)]
    return names


def _profile(profile: Listing, below: Iterator[RankSource]) -> list[RankSource]:
    """Its own timeline; else one nested in it; else its tables; else how to export it."""
    outputs = profile.outputs()
    places = {name: each.path for each in (profile, *outputs) for name in _candidates(each)}
    own = latest_export(best_form(places, (*ASCEND_TIMELINE, PLAIN_TRACE)))
    if not own:
        places = {name: each.path for each in outputs for name in each.files}
        own = [names for each in outputs for names in _loose_traces(each)]
    found = [_in_profile(profile, *(places[name] / name for name in names)) for names in own]
    nested = [] if found else list(below)
    found += [source for source in nested if source.has_timeline]
    if not found:
        bare = replace(_in_profile(profile, profile.path), has_timeline=False)
        if any(TABLE_FILE.fullmatch(name) for each in outputs for name in each.files):
            found = [bare]
        elif command := profile.export_command():
            found = [replace(bare, export_command=command)]
        else:
            found = nested or [replace(bare, is_empty=True)]
    apart = [Listing(profile.path / name) for name in profile.folders if "ftrace" in name.lower()]
    beside = [
        _alone(each.path, names) for each in (profile, *outputs, *apart) for names in _ftraces(each)
    ]
    return [*found, *(each for each in beside if all(each.path != own.path for own in found))]


def _ftraces(listing: Listing) -> list[list[str]]:
    """What was converted, else the raw text."""
    maybe_raw = filter(_MAYBE_RAW_FTRACE.fullmatch, listing.files)
    raw = (name for name in maybe_raw if looks_like_raw_ftrace(listing.path / name))
    return exports(best_form(listing.files, FTRACE) or raw)


def _candidates(listing: Listing) -> list[str]:
    """An export that failed may leave an empty database, which must not hide the text form."""

    def is_empty(name: str) -> bool:
        try:
            return not (listing.path / name).stat().st_size
        except OSError:
            return False

    return [name for name in listing.files if not (name.endswith(".db") and is_empty(name))]


def _loose_traces(listing: Listing) -> Iterator[list[str]]:
    """The timelines of a folder that is not one profile, each as the names of its parts."""
    likely = list(filter(_MAYBE_TRACE.fullmatch, listing.files))
    others = {name for name in likely if not TABLE_FILE.fullmatch(name)}
    for forms in (ASCEND_TIMELINE, FTRACE, SERVING):
        names = [name for form in forms for name in filter(form.fullmatch, likely)]
        others.difference_update(names)
        yield from _ftraces(listing) if forms is FTRACE else exports(best_form(names, forms))
    for name in filter(others.__contains__, likely):
        file = listing.path / name
        if _KINETO_TRACE.fullmatch(name) or (file.is_file() and looks_like_trace(file)):
            yield [name]


def _alone(folder: Path, names: list[str]) -> RankSource:
    file, *parts = map(folder.joinpath, names)
    return RankSource(file, rank_of_file(file), parts=tuple(parts))


def _in_profile(profile: Listing, file: Path, *parts: Path) -> RankSource:
    synthetic = profile_metadata(profile.path).get("synthetic") is True
    return RankSource(file, rank_in_profile(profile, file), synthetic, parts, profile.path)
