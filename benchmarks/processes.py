"""Times a command, and samples the memory of all its processes."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

LANESCOPE = str(Path(sys.executable).with_name("lanescope"))
_SAMPLE_SECONDS = 0.01


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mib: float
    output: str


def _anonymous_kib(pid: int) -> int:
    """RssAnon of a process and its descendants."""
    total = 0
    with suppress(OSError):
        found = re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        total = int(found[1]) if found else 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_anonymous_kib(int(child)) for child in children.read_text().split())
    return total


def private_environment(folder: str) -> dict[str, str]:
    return os.environ | {"LANESCOPE_CACHE_DIR": f"{folder}/cache", "LANESCOPE_DATA_DIR": folder}


def measure(command: list[str], environment: dict[str, str] | None = None) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        with subprocess.Popen(command, stdout=output, stderr=errors, env=environment) as process:
            while process.poll() is None:
                peak = max(peak, _anonymous_kib(process.pid))
                time.sleep(_SAMPLE_SECONDS)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} ended with {process.returncode}:\n{errors.read()[-2000:]}")
        return Run(seconds, peak / 1024, output.read())


def files_of(path: Path) -> list[Path]:
    return [each for each in path.rglob("*") if each.is_file()] if path.is_dir() else [path]


def warm(path: Path) -> None:
    """Brings a file, or a folder's files, into the page cache."""
    buffer = bytearray(1 << 22)
    for each in files_of(path):
        with each.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass
