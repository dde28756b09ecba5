"""What the folder of one Ascend profile holds beside its timeline."""

import json
import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from lanescope.core.text import natural_key
from lanescope.core.trace.exports import MSPROF_DATABASE, OUTPUT_FOLDERS, best_form, latest_export

TABLE_FILE = re.compile(r".*\.csv|(cluster_)?analysis\.db", re.I)
INFO_FILE = re.compile(r"profiler_info(?:_(\d+))?\.json")
DEVICE_FOLDER = re.compile(r"device_(\d+)")
_MSPROF_FOLDER = re.compile(r"PROF_\d+_\d+_\w+")
_ANALYSE = "from {package}.profiler.profiler import analyse; analyse({folder})"

Visited = set[tuple[int, int] | Path]


class Listing:
    """A folder's entries, read once. One that cannot be read is empty."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files: list[str] = []
        self.folders: list[str] = []
        self.links: set[str] = set()
        with suppress(OSError), os.scandir(path) as entries:
            for entry in entries:
                if not entry.name.startswith("."):
                    with suppress(OSError):
                        (self.folders if entry.is_dir() else self.files).append(entry.name)
                        if entry.is_symlink():
                            self.links.add(entry.name)
        self.files.sort(key=natural_key)
        self.folders.sort(key=natural_key)

    def is_first_visit(self, visited: Visited) -> bool:
        """False for a link back up, and for a folder that has gone."""
        if self._identity is None or self._identity in visited:
            return False
        visited.add(self._identity)
        return True

    @cached_property
    def _identity(self) -> tuple[int, int] | Path | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        # Some network file systems number no inodes.
        return (status.st_dev, status.st_ino) if status.st_ino else self.path.resolve()

    def outputs(self) -> list["Listing"]:
        return [Listing(self.path / name) for name in OUTPUT_FOLDERS if name in self.folders]

    @cached_property
    def is_profile(self) -> bool:
        has_output = any(name in self.folders for name in OUTPUT_FOLDERS)
        return has_output or self._is_from_msprof or self._is_from_framework

    @property
    def _is_from_msprof(self) -> bool:
        if "host" in self.folders or any(map(DEVICE_FOLDER.fullmatch, self.folders)):
            has_database = any(map(MSPROF_DATABASE.fullmatch, self.files))
            return has_database or self.path.name.startswith("PROF_")
        return bool(_MSPROF_FOLDER.fullmatch(self.path.name))

    @property
    def _is_from_framework(self) -> bool:
        is_named = self.path.name.endswith(("_ascend_pt", "_ascend_ms"))
        has_raw_data = any(name.startswith(("PROF_", "FRAMEWORK")) for name in self.folders)
        return has_raw_data and (is_named or any(map(INFO_FILE.fullmatch, self.files)))

    def export_command(self) -> str | None:
        """What turns this folder's raw data into a timeline; None if it has no raw data."""
        if self._is_from_framework:
            package = "mindspore" if self.path.name.endswith("_ascend_ms") else "torch_npu"
            folder = json.dumps(str(self.path), ensure_ascii=False)
            return shlex.join(["python", "-c", _ANALYSE.format(package=package, folder=folder)])
        if self._is_from_msprof:
            return f"msprof --export=on --output={shlex.quote(str(self.path))}"
        return None


# Several searches of one tree share `functools.cache(Listing)`, and so read each folder once.
Lister = Callable[[Path], Listing]


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (drops "..", but keeps links' names)


def enclosing_profiles(folder: Path) -> list[Path]:
    """The folder, and then the framework's profile if this is the PROF_* folder inside one."""
    if not folder.name.startswith("PROF_"):
        return [folder]
    outer = folder.parent
    # Probed, not listed: a thousand PROF_* folders may share one parent.
    marks = (OUTPUT_FOLDERS[0], "FRAMEWORK", "profiler_metadata.json")
    is_nested = outer.name.endswith(("_ascend_pt", "_ascend_ms")) or any(
        os.access(outer / mark, os.F_OK) for mark in marks
    )
    return [folder, outer] if is_nested else [folder]


def table_files(folder: Path, *stems: str) -> list[Path]:
    """The newest export of a CSV table, in parts. `stems` are its names, best first."""
    forms = [re.compile(rf"{stem}(_slice|_\d+)*\.csv", re.I) for stem in stems]
    for profile in enclosing_profiles(folder):
        listing = Listing(profile)
        for place in (*listing.outputs(), listing):
            if found := latest_export(best_form(place.files, forms)):
                return [place.path / name for export in found for name in export]
    return []


def profile_metadata(folder: Path) -> dict[str, Any]:
    found = (json_object(each / "profiler_metadata.json") for each in enclosing_profiles(folder))
    return next(filter(None, found), {})


def json_object(source: Path | str) -> dict[str, Any]:
    """From a file or from JSON text. Empty if it is absent, damaged or not an object."""
    try:
        value = json.loads(source.read_bytes() if isinstance(source, Path) else source)
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
