"""The demo's `runs` folder on disk, and whether it is ours to replace."""

import errno
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_MARK = b"Lanescope made up these training runs for its demo. Nothing was trained or measured.\n"


class RunsFolder:
    def __init__(self, parent: Path, files: Mapping[str, bytes]) -> None:
        """`files` are by their path within the folder."""
        self.path = parent / "runs"
        self._mark = self.path / "SYNTHETIC.txt"
        self._files = {self.path / name: content for name, content in files.items()}
        # Parents come before their children.
        self._folders = sorted({self.path / up for name in files for up in Path(name).parents})

    def require_ours(self) -> None:
        """Raises FileExistsError if writing would change anything but an earlier demo."""
        paths = *self._folders, self._mark, *self._files
        if any(map(Path.is_symlink, paths)) or (self.path.exists() and not self._is_demo()):
            raise FileExistsError(errno.EEXIST, "Not part of a demo", str(self.path))

    def write(self) -> None:
        self.path.mkdir(exist_ok=True)
        # First, so that the next run may replace the folder even if this one is killed.
        self._mark.write_bytes(_MARK)
        for folder in self._folders:
            folder.mkdir(exist_ok=True)
        for file, content in self._files.items():
            file.write_bytes(content)

    def remove(self) -> None:
        """Anything that the user added stays, and so does the folder that holds it."""
        for file in self._files:
            with suppress(OSError):
                file.unlink()
        for folder in self._folders[:0:-1]:
            with suppress(OSError):
                folder.rmdir()
        # While anything else is left, the mark lets a later demo use the folder.
        with suppress(OSError):
            if list(self.path.iterdir()) == [self._mark]:
                self._mark.unlink()
            self.path.rmdir()

    def _is_demo(self) -> bool:
        if self._mark.is_file() and self._mark.stat().st_size:
            return self._mark.stat().st_size == len(_MARK) and self._mark.read_bytes() == _MARK
        # A run that was killed may have left no more than an empty mark.
        return self.path.is_dir() and set(self.path.iterdir()) <= {self._mark}
