"""Finds the launches that `msprof op` measured, given a file or any folder above them."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lanescope.core.detect import is_operator_file
from lanescope.core.operator.csv_files import table_of
from lanescope.core.trace.profile_folder import Listing

_USUAL_NAME = "visualize_data.bin"
_RUN = re.compile(r"OPPROF_.*")


@dataclass(frozen=True)
class OperatorSource:
    # Its container; its folder if there are only CSV files.
    path: Path
    title: str
    csv_files: tuple[Path, ...] = ()
    has_container: bool = True


def find_operators(path: Path) -> list[OperatorSource]:
    """In natural order. Empty for whatever holds none, or cannot be read."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (drops "..", but keeps links' names)
    found = list(_walk(path, set())) if os.path.isdir(path) else _named_file(path)  # noqa: PTH112
    return _titled(found, path)


def _named_file(file: Path) -> list[OperatorSource]:
    if is_operator_file(file):
        beside = [each for each in _in_folder(Listing(file.parent)) if each.path == file]
        return beside or [OperatorSource(file, "")]
    if table_of(file):
        beside = [each for each in _in_folder(Listing(file.parent)) if file in each.csv_files]
        return beside or [OperatorSource(file, "", (file,), has_container=False)]
    return []


def _walk(folder: Path, visited: set[tuple[int, int] | Path]) -> Iterator[OperatorSource]:
    with suppress(OSError):
        status = folder.stat()
        identity = (status.st_dev, status.st_ino) if status.st_ino else folder.resolve()
        if identity in visited:
            return
        visited.add(identity)
        listing = Listing(folder)
        own = _in_folder(listing)
        yield from own
        for name in listing.folders:
            if _RUN.fullmatch(name) or not (listing.is_profile or (own and name == "dump")):
                yield from _walk(folder / name, visited)


def _in_folder(listing: Listing) -> list[OperatorSource]:
    def named(ending: str) -> list[Path]:
        return [listing.path / name for name in listing.files if name.lower().endswith(ending)]

    containers = list(filter(is_operator_file, named(".bin")))
    tables = tuple(filter(table_of, named(".csv")))
    usual = [path for path in containers if path.name == _USUAL_NAME or len(containers) == 1]
    found = [OperatorSource(path, "", tables if path in usual else ()) for path in containers]
    if tables and not usual:
        found.append(OperatorSource(listing.path, "", tables, has_container=False))
    return found


def _titled(sources: list[OperatorSource], top: Path) -> list[OperatorSource]:
    titles = [_title(source) for source in sources]
    counts = Counter(titles)
    return [
        replace(
            source,
            title=f"{title} ({os.path.relpath(source.path, top)})" if counts[title] > 1 else title,
        )
        for source, title in zip(sources, titles, strict=True)
    ]


def _title(source: OperatorSource) -> str:
    folder = source.path if source.path.is_dir() else source.path.parent
    if folder.name.isdecimal():
        return f"{folder.parent.name} #{folder.name}"
    return folder.name
