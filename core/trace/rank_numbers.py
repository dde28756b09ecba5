"""Which rank a timeline is, as far as that can be told without indexing it."""

import gzip
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.core.text import Translate
from lanescope.core.trace.exports import FRAMEWORK_DATABASE
from lanescope.core.trace.profile_folder import (
    DEVICE_FOLDER,
    INFO_FILE,
    Listing,
    enclosing_profiles,
    json_object,
)
from lanescope.core.trace.source import is_gzip

if TYPE_CHECKING:
    from lanescope.core.native.compiler import Array

NO_ID = 2**32 - 1
_TIME_STAMP, _DIGITS = re.compile(r"\d{13,}"), re.compile(r"\d+")
_HEAD_BYTES = 1 << 15
_IN_NAME = re.compile(r"(?<![a-z])rank[-_]?(\d+)", re.IGNORECASE)
# Lists of process groups may come before the key, and have objects of their own.
_IN_HEAD = re.compile(rb'"distributedInfo"\s*:\s*\{(?:[^{}]|\{[^{}]*+\})*?"rank"\s*:\s*"?(\d+)')


def is_id(values: "Array") -> "Array":
    return (values >= 0) & (values != NO_ID)


def real_id(value: object) -> int | None:
    """A rank or model id; None for what the profiler writes when there is none."""
    text = str(value)
    return int(text) if len(text) <= 10 and text.isdecimal() and int(text) < NO_ID else None


def rank_order(rank: int | None) -> tuple[bool, int]:
    """A sort key: by number, and what has no rank last."""
    return rank is None, rank or 0


def rank_of_file(file: Path) -> int | None:
    return _first([kineto_rank(file), *_in_file_name(file)])


def kineto_rank(file: Path) -> int | None:
    """From a short head, since a folder may hold a thousand packed traces."""
    try:
        if not file.is_file():
            return None
        with gzip.open(file) if is_gzip(file) else file.open("rb") as content:
            found = _IN_HEAD.search(content.read(_HEAD_BYTES))
    except (OSError, EOFError, zlib.error):  # loading reports it
        return None
    return real_id(found[1].decode()) if found else None


def rank_in_profile(profile: Listing, file: Path) -> int | None:
    return _first(_evidence(profile, file))


def _evidence(profile: Listing, file: Path) -> Iterator[object]:
    """Best first."""
    listings = [profile, *map(Listing, enclosing_profiles(profile.path)[1:])]
    for listing in listings:
        yield from (found[1] for found in map(INFO_FILE.fullmatch, listing.files) if found)
    if found := FRAMEWORK_DATABASE.fullmatch(file.name):
        yield found[1]
    devices = [found[1] for found in map(DEVICE_FOLDER.fullmatch, profile.folders) if found]
    for device in devices:
        yield json_object(profile.path / f"device_{device}/info.json.{device}").get("rank_id")
    yield from devices
    for listing in listings:
        yield from _IN_NAME.findall(listing.path.name)
    yield from _in_file_name(file)


def _in_file_name(file: Path) -> list[str]:
    return FRAMEWORK_DATABASE.findall(file.name) + _IN_NAME.findall(file.name)


def _first(candidates: Iterable[object]) -> int | None:
    return next((rank for rank in map(real_id, candidates) if rank is not None), None)


def rank_title(path: Path, rank: int | None, translate: Translate) -> str:
    return path.name if rank is None else translate("lane.rank", name=rank)


def capture_names(ranks: Mapping[Path, int | None]) -> dict[Path, str]:
    """For each of several captures of one rank, as little of its path as tells it apart."""
    by_rank: defaultdict[object, list[Path]] = defaultdict(list)
    names: dict[Path, str] = {}
    for path, rank in ranks.items():
        by_rank[path.name if rank is None else rank].append(path)
    for paths in by_rank.values():
        shared = set(paths[0].parts).intersection(*(path.parts for path in paths))
        own = {path: tuple(part for part in path.parts if part not in shared) for path in paths}
        starts = Counter(parts[:n] for parts in own.values() for n in range(1, len(parts) + 1))
        for path, parts in own.items():
            unique = (n for n in range(1, len(parts)) if starts[parts[:n]] == 1)
            names[path] = "/".join(parts[: next(unique, len(parts))])
        names |= _numbered({path: names[path] for path in paths})
    return names


def _numbered(names: Mapping[Path, str]) -> dict[Path, str]:
    """Numbers for names that differ only in digits and have a time stamp, too long to read."""
    stamps = {path: _TIME_STAMP.findall(name) for path, name in names.items()}
    if not all(stamps.values()) or len({_DIGITS.sub("", name) for name in names.values()}) > 1:
        return {}
    in_time = sorted(names, key=lambda path: (stamps[path], path))
    return {path: f"#{number}" for number, path in enumerate(in_time, 1)}
