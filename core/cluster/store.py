"""Digests as bytes, and their place in the cache, which does not need the index to be there."""

import hashlib
import json
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from lanescope.core.cluster.digest import LINK, OP, STEP, TRANSFER, Digest, OwnGroup
from lanescope.core.errors import RefusedError
from lanescope.core.folders import cache_folder
from lanescope.core.trace import cache
from lanescope.core.trace.database.file import pending_log
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.exports import CLUSTER_OUTPUT, OUTPUT_FOLDERS
from lanescope.core.trace.profile_folder import enclosing_profiles

# Raise the first when a digest's fields, or their meaning, change. Slice ids are the index's.
VERSION = (5, cache.FORMAT_VERSION)
_ARRAYS = {"steps": STEP, "ops": OP, "transfers": TRANSFER, "links": LINK}
_CHECKSUM_BYTES = 4
_PLAIN = ("rank", "device", "platform", "host", "sizes")


def packed(digests: Sequence[Digest]) -> bytes:
    """A line of JSON, then the arrays."""
    heads = [
        {name: getattr(each, name) for name in (*_PLAIN, "span", "groups", "texts")}
        | {name: len(getattr(each, name)) for name in _ARRAYS}
        | {"faults": [(str(x.path), x.code, x.worded_details()) for x in each.faults]}
        for each in digests
    ]
    arrays = (getattr(each, name).tobytes() for each in digests for name in _ARRAYS)
    return b"".join([json.dumps(heads, default=str).encode(), b"\n", *arrays])


def unpacked(content: bytes, source: RankSource) -> list[Digest]:
    offset, digests = content.index(b"\n") + 1, []
    for head in json.loads(content[:offset]):
        fields = {name: head[name] for name in _PLAIN}
        for name, dtype in _ARRAYS.items():
            fields[name] = np.frombuffer(content, dtype, head[name], offset)
            offset += fields[name].nbytes
        groups = (
            OwnGroup(key, role, tuple(ranks), *ids) for key, role, ranks, *ids in head["groups"]
        )
        faults = (RefusedError(path, code, **details) for path, code, details in head["faults"])
        fields |= {"groups": tuple(groups), "texts": tuple(head["texts"]), "faults": tuple(faults)}
        digests.append(Digest(source, span=head["span"] and tuple(head["span"]), **fields))
    return digests


class Stored:
    """The place for the digests of a source, as its files are now."""

    def __init__(self, source: RankSource, *topic: object) -> None:
        """With a topic, it is the place for something else that follows from those files."""
        self.source = source
        key = ascii([VERSION, *topic, source.rank, *map(_state, _inputs(source))])
        folder = cache_folder() / f"index-{hashlib.sha256(key.encode()).hexdigest()[:32]}"
        self._entry = cache.CacheEntry(source.path, folder=folder)

    def read(self) -> list[Digest] | None:
        content = self.content()
        return unpacked(content, self.source) if content else None

    def content(self) -> bytes:
        """Empty if there is none, or if it is damaged."""
        try:
            stored = (self._entry.folder / cache.DIGESTS_FILE).read_bytes()
        except OSError:
            return b""
        content = stored[:-_CHECKSUM_BYTES]
        return content if _checksum(content) == stored[-_CHECKSUM_BYTES:] else b""

    def write(self, content: bytes) -> None:
        """Raises RefusedError."""
        try:
            with self._entry.building() as folder:
                (folder / cache.DIGESTS_FILE).write_bytes(content + _checksum(content))
            self.hold()
        except OSError as error:
            raise cache.unusable(self.source.path, error) from error

    def try_to_write(self, content: bytes) -> None:
        """A cache that is full or read-only costs only the time to compute it again."""
        with suppress(RefusedError):
            self.write(content)

    def hold(self) -> None:
        """Keeps it from being evicted while this object lives."""
        self._entry.hold()

    def mark_used(self) -> None:
        with suppress(OSError):
            os.utime(self._entry.folder)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _inputs(source: RankSource) -> list[str]:
    """Its timeline, and every file of the profile around it."""
    timelines = [source.path, *source.parts] * source.has_timeline
    databases = (each for each in timelines if each.suffix != ".json")  # looking takes time
    files: list[object] = [*timelines, *filter(None, map(pending_log, databases))]
    profiles = enclosing_profiles(source.folder) if source.folder else []
    files += [f"{each.parent}/{CLUSTER_OUTPUT}/communication_group.json" for each in profiles[-1:]]
    names = [os.path.realpath(source.path), *map(str, files[source.has_timeline :])]
    for folder in (f"{each}/{name}" for each in profiles for name in ("", *OUTPUT_FOLDERS)):
        with suppress(OSError), os.scandir(folder) as entries:
            names += sorted(each.path for each in entries if not each.is_dir())
    return names


def _state(file: str) -> tuple[object, ...]:
    try:
        status = os.stat(file)  # noqa: PTH116 (a thousand ranks have twenty thousand files)
    except OSError:
        return ()
    return file, status.st_size, status.st_mtime_ns
