"""The disposable store of indexes: a folder for each, published by one rename."""

import hashlib
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from lanescope.core.errors import RefusedError, reason
from lanescope.core.folders import cache_folder
from lanescope.core.trace.database.file import pending_log

# Raise it when the columns, or the meaning of any input, change.
FORMAT_VERSION = 3
# An entry with this file holds the summary of a rank, and no index.
DIGESTS_FILE = "digests"
_LEASES = "leases"
_PUBLISHED = re.compile(r"index-[0-9a-f]{32}")
_UNFINISHED = re.compile(r"index-unfinished-(\d+)-\w+")


def unpacked_file(folder: Path, part: int) -> Path:
    """Where an index keeps its own copy of an input that cannot be read in place."""
    return folder / f"unpacked-{part}"


def unusable(source: Path, error: OSError) -> RefusedError:
    return RefusedError(source, "cache_unusable", folder=str(cache_folder()), cause=reason(error))


def _folder_for(files: Sequence[Path]) -> Path:
    key: list[object] = [FORMAT_VERSION]
    for file in (*files, *filter(None, map(pending_log, files))):
        status = file.stat()
        key += str(file.resolve()), status.st_size, status.st_mtime_ns
    return cache_folder() / f"index-{hashlib.sha256(ascii(key).encode()).hexdigest()[:32]}"


class CacheEntry:
    """The place for the index of a source, and of its further parts, as they are now."""

    def __init__(
        self, source: Path, parts: Sequence[Path] = (), folder: Path | None = None
    ) -> None:
        """With `folder`, the entry that was made for them earlier."""
        self.source = source.absolute()
        self.parts = tuple(part.absolute() for part in parts)
        self.folder = folder or _folder_for((source, *parts))

    def events_files(self) -> list[Path] | None:
        """The bytes that the index's offsets refer to, by part; None if they changed or went."""
        sources = self.source, *self.parts
        copies = [unpacked_file(self.folder, part) for part in range(len(sources))]
        files = [copy if copy.exists() else sources[part] for part, copy in enumerate(copies)]
        try:
            return files if files == copies or _folder_for(sources) == self.folder else None
        except OSError:
            return None

    def hold(self) -> None:
        """Marks the index as just used, and as open for as long as this object lives."""
        with suppress(OSError):  # a read-only cache cannot be evicted from either
            (self.folder / _LEASES).mkdir(exist_ok=True)
            handle, name = tempfile.mkstemp(prefix=f"{os.getpid()}-", dir=self.folder / _LEASES)
            os.close(handle)
            weakref.finalize(self, _release, Path(name))
            os.utime(self.folder)

    @contextmanager
    def building(self) -> Iterator[Path]:
        """A private folder, which takes the entry's place if the block ends well."""
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _discard(self.folder)
        draft = _new_unfinished()
        try:
            yield draft
            try:
                draft.rename(self.folder)
            except OSError:
                if not self.folder.is_dir():  # else another instance was first
                    raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)


@dataclass(frozen=True)
class Usage:
    folder: Path
    size: int
    used_at: float
    is_open: bool

    @property
    def is_index(self) -> bool:
        return not (self.folder / DIGESTS_FILE).exists()


def usage() -> list[Usage]:
    """Least recently used first."""
    found = []
    for folder in cache_folder().glob("index-*"):
        if _PUBLISHED.fullmatch(folder.name):
            with suppress(OSError):
                size = sum(file.stat().st_size for file in folder.iterdir() if file.is_file())
                holders = [lease.name.split("-")[0] for lease in folder.glob(f"{_LEASES}/*-*")]
                is_open = any(map(_is_running, holders))
                found.append(Usage(folder, size, folder.stat().st_mtime, is_open))
    return sorted(found, key=lambda entry: entry.used_at)


def trim(limit_bytes: int) -> int:
    """Deletes our own entries, never an open one, until the rest fit. Returns the bytes freed."""
    for folder in cache_folder().glob("index-unfinished-*"):
        if (owner := _UNFINISHED.fullmatch(folder.name)) and not _is_running(owner[1]):
            shutil.rmtree(folder, ignore_errors=True)
    entries = usage()
    excess, freed = sum(entry.size for entry in entries) - limit_bytes, 0
    for entry in entries:
        if (freed < excess or not limit_bytes) and not entry.is_open:
            with suppress(OSError):
                _discard(entry.folder)
                freed += entry.size
    return freed


def _new_unfinished() -> Path:
    return Path(tempfile.mkdtemp(prefix=f"index-unfinished-{os.getpid()}-", dir=cache_folder()))


def _discard(folder: Path) -> None:
    """Renames first, so that nobody opens half an index."""
    if folder.exists():
        bin_folder = _new_unfinished()
        try:
            with suppress(FileNotFoundError):
                folder.rename(bin_folder / "old")
        finally:
            shutil.rmtree(bin_folder, ignore_errors=True)


def _release(lease: Path) -> None:
    with suppress(OSError):
        lease.unlink()


def _is_running(pid: str) -> bool:
    if pid == str(os.getpid()):
        return True
    import psutil

    return pid.isdecimal() and psutil.pid_exists(int(pid))
