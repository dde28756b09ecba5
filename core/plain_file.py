"""Opens an input for reading, with failures that are explained to the user."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lanescope.core.errors import RefusedError


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Refuses a pipe or a device, since opening one can wait forever."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise RefusedError(path, "not_a_file")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise RefusedError.unreadable(path, error) from error
