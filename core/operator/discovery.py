"""Finds the launches that `msprof op` measured, given a file or any folder above them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lanescope.core.detect import is_operator_file
from lanescope.core.errors import RefusedError
from lanescope.core.operator import csv_files
from lanescope.core.operator.container import Container, Kind
from lanescope.core.operator.shapes import ShapeError, fields
from lanescope.core.operator.values import text
from lanescope.core.trace.exports import OUTPUT_FOLDERS
from lanescope.core.trace.profile_folder import Lister, Listing, Visited, absolute

_USUAL_NAME = "visualize_data.bin"
_PART_OF_PROFILE = re.compile(rf"PROF_.*|FRAMEWORK|host|device_\d+|logs|{'|'.join(OUTPUT_FOLDERS)}")
_LAUNCH_FOLDER = re.compile(r"OPPROF_[^/]*/(?:device\d+/)?([^/]+)/(\d+)(?:/simulator)?$")
_QUICK_BYTES, _TELLING_BYTES = 1 << 20, 16


@dataclass(frozen=True)
class OperatorSource:
    # Its container. Else its folder; or its first CSV file, where the folder is not its alone.
    path: Path
    title: str
    csv_files: tuple[Path, ...] = ()
    has_container: bool = True


def find_operators(path: Path, listed: Lister = Listing) -> list[OperatorSource]:
    """In natural order. Empty for whatever holds none, or cannot be read."""
    path = absolute(path)
    try:
        found = list(_walk(listed(path), listed, set())) if path.is_dir() else _named_file(path)
    except OSError:
        return []
    titled = [replace(source, title=_title(source)) for source in found]
    pairs = zip(titled, distinct_titles(titled), strict=True)
    return [replace(source, title=title) for source, title in pairs]


def distinct_titles(
    sources: Sequence[OperatorSource], form: str = "{title} ({place})"
) -> list[str]:
    """A title that several share gets the parts of the path in which they differ."""
    namesakes: defaultdict[str, list[Path]] = defaultdict(list)
    for source in sources:
        namesakes[source.title].append(source.path)
    titles = {
        path: form.format(title=title, place=place)
        for title, paths in namesakes.items()
        if len(set(paths)) > 1
        for path, place in zip(paths, _differing_parts(paths), strict=True)
    }
    return [titles.get(source.path, source.title) for source in sources]


def _named_file(file: Path) -> list[OperatorSource]:
    is_container = is_operator_file(file) or _is_stump(file)
    if not is_container and not csv_files.is_table(file):
        return []
    listing = Listing(file.parent)
    around = _in_folder(listing) if csv_files.launches(listing.path, listing.files) else []
    own = [source for source in around if file in (source.path, *source.csv_files)]
    return own or [OperatorSource(file, "", () if is_container else (file,), is_container)]


def _is_stump(file: Path) -> bool:
    """Cut too early to be told by its content. It is listed, so that its loss is shown."""
    size = 0
    with suppress(OSError):
        size = file.stat().st_size
    return file.suffix.lower() == ".bin" and 0 < size < _TELLING_BYTES


def _walk(listing: Listing, listed: Lister, visited: Visited) -> Iterator[OperatorSource]:
    if not listing.is_first_visit(visited):
        return
    own, is_profile = _in_folder(listing), listing.is_profile
    yield from own
    for name in listing.folders:
        if not (is_profile and _PART_OF_PROFILE.fullmatch(name)) and not (own and name == "dump"):
            yield from _walk(listed(listing.path / name), listed, visited)


def _in_folder(listing: Listing) -> list[OperatorSource]:
    """CSV files go with a container only where it is clear which belong together."""
    likely = (listing.path / name for name in listing.files if name.lower().endswith(".bin"))
    containers = [
        path
        for path in likely
        if is_operator_file(path) or (path.name == _USUAL_NAME and _is_stump(path))
    ]
    launches = csv_files.launches(listing.path, listing.files)
    if len(launches) != 1:
        alone = [OperatorSource(files[0], "", files, has_container=False) for files in launches]
        return [OperatorSource(path, "") for path in containers] + alone
    owners = [path for path in containers if path.name == _USUAL_NAME or len(containers) == 1]
    found = [OperatorSource(path, "", launches[0] if path in owners else ()) for path in containers]
    return found if owners else [*found, OperatorSource(listing.path, "", launches[0], False)]


def _title(source: OperatorSource) -> str:
    """From the folders' names where they tell it, since a run may have thousands of launches."""
    folder = source.csv_files[0].parent if source.csv_files else source.path.parent
    if launch := _LAUNCH_FOLDER.search(folder.as_posix()):
        return f"{launch[1]} #{launch[2]}"
    name = _stored_name(source.path) if source.has_container else None
    unnamed = folder if source.path.name == _USUAL_NAME else source.path
    return name or csv_files.kernel_name(source.csv_files) or unnamed.name


def _stored_name(path: Path) -> str | None:
    with suppress(RefusedError, ShapeError):
        container = Container(path)
        for record in container.of_kind(Kind.INFO)[:1]:
            if record.size < _QUICK_BYTES:
                return text(fields(container.json(record)).get("name"))
    return None


def _differing_parts(paths: Sequence[Path]) -> list[str]:
    """Without the start and the end that all share."""
    parts = [(path.parent if path.name == _USUAL_NAME else path).parts for path in paths]
    for kept, end in ((slice(1, None), 0), (slice(-1), -1)):
        while all(len(own) > 1 and own[end] == parts[0][end] for own in parts):
            parts = [own[kept] for own in parts]
    return ["/".join(own) for own in parts]
