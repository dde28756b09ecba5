"""What the user made, kept as versioned JSON that several instances can share."""

import json
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from lanescope.core.folders import data_folder

VERSION = 1
# Of a file that carries a view to a colleague.
VIEW_SUFFIX = ".lanescope"
log = logging.getLogger(__name__)


class StoredFile:
    """One JSON object in the data folder."""

    def __init__(self, name: str) -> None:
        self.path = data_folder() / f"{name}.json"
        # Where an unreadable file was moved, for the caller to report.
        self.set_aside: Path | None = None
        self._stuck: OSError | None = None

    def read(self) -> dict[str, Any]:
        self._stuck = None
        try:
            content = json.loads(self.path.read_bytes())
            if content.pop("version") == VERSION:
                return content
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            log.exception("Cannot read %s", self.path)
        aside = self.path.with_name(f"{self.path.stem}.unreadable-{time.time_ns()}.json")
        try:
            self.set_aside = self.path.rename(aside)
        except OSError as error:
            log.exception("Cannot move %s", self.path)
            self._stuck = error
        return {}

    def update(self, change: Callable[[dict[str, Any]], object]) -> None:
        """Applies `change` to what is on disk now, so that another instance's changes stay."""
        from filelock import FileLock

        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), timeout=5):
            content = self.read()
            if self._stuck:  # an unreadable file is never overwritten
                raise self._stuck
            change(content)
            write_atomically(self.path, {"version": VERSION, **content})


def write_atomically(path: Path, content: dict[str, Any]) -> None:
    with replacing(path) as file:
        json.dump(content, file, indent=1)


def replace_bytes(path: Path, content: bytes | bytearray | memoryview) -> None:
    with replacing(path) as file:
        file.buffer.write(content)


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that takes the path's place only once it is whole. A link stays a link."""
    if path.exists() and not path.is_file():  # a pipe or a device has nothing to lose
        with path.open("w", encoding=encoding, newline="") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".lanescope-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding=encoding, newline="") as file:
            with suppress(OSError):  # it is new, or the file system has no modes
                draft.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
