"""Writes a small and a huge operator file, opens each in the window, and prints a Markdown table.

python -m benchmarks.operator FOLDER [--size MB]
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.processes import LANESCOPE, measure, warm
from benchmarks.timing import milliseconds_text, print_heading, print_row
from lanescope.core.demo.operator_folder import record, workload_records
from lanescope.core.demo.operator_run import VERSIONS, Run
from lanescope.core.operator.container import Kind

_CORES = [f"core{n // 2}.veccore{n % 2}" for n in range(16)]
_SOURCE_FILES, _INSTRUCTIONS_IN_A_LINE, _SMALL_MB = 20, 8, 0.2
# Of the file.
_SOURCE_SHARE, _TRACE_SHARE, _INSTRUCTION_SHARE = 0.27, 0.44, 0.26
_LINE = b"    AscendC::Add(sum[offset], left[offset], right[offset], TILE_LENGTH);\n"


def _path(file: int) -> str:
    return f"/synthetic/kernel{file}.cpp"


def _figures(seed: int) -> dict[str, list[int]]:
    names = "Cycles", "Instructions Executed", "Process Bytes"
    return {name: [(seed * 7919 + core) % 9973 for core in range(len(_CORES))] for name in names}


def _instruction(n: int) -> dict[str, object]:
    line, file = divmod(n // _INSTRUCTIONS_IN_A_LINE, _SOURCE_FILES)
    named = {"Address": hex(4 * n), "Pipe": "VECTOR", "Source": f"VADD.F32 [X{n % 31}], #{n}"}
    return {**named, "AscendC Inner Code": f"{_path(file)}:{line + 1}", **_figures(n)}


def _event(n: int) -> dict[str, object]:
    place = {"pid": _CORES[n % len(_CORES)], "tid": "VECTOR", "ts": n / 100, "dur": 0.1}
    return {"ph": "X", "name": "VADD", **place, "args": {"pc_addr": hex(4 * n)}}


def _array(item: Callable[[int], object], size: float) -> tuple[bytes, int]:
    """JSON of about that many bytes, and how many items it has."""
    text, count = bytearray(b"["), 0
    while len(text) < size:
        text += json.dumps(item(count), separators=(",", ":")).encode() + b","
        count += 1
    return bytes(text.rstrip(b",") + b"]"), count


def _records(size: float) -> Iterator[bytes]:
    """The ordinary sections come last, so that nothing is gained by stopping early."""
    text = _LINE * round(size * _SOURCE_SHARE / _SOURCE_FILES / len(_LINE))
    yield from (record(Kind.SOURCE, text, _path(file)) for file in range(_SOURCE_FILES))
    events, _ = _array(_event, size * _TRACE_SHARE)
    yield record(Kind.TRACE, b'{"profilingType":"op","traceEvents":%b}' % events)
    rows, count = _array(_instruction, size * _INSTRUCTION_SHARE)
    cores = json.dumps(_CORES).encode()
    yield record(Kind.INSTRUCTIONS, b'{"Cores":%b,"Instructions":%b}' % (cores, rows))
    numbers = range(1, count // _INSTRUCTIONS_IN_A_LINE // _SOURCE_FILES + 1)
    lines = [{"Line": number, **_figures(number)} for number in numbers]
    files = [{"Source": _path(file), "Lines": lines} for file in range(_SOURCE_FILES)]
    yield record(Kind.LINES, {"Cores": _CORES, "Files": files})
    yield from workload_records(Run(VERSIONS[0]))


def write_operator(folder: Path, size_mb: float) -> Path:
    path = folder / f"operator_{size_mb:g}mb.bin"
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines(_records(size_mb * 1e6))
    return path


def _run(command: Callable[[str], list[str]]) -> tuple[float, str]:
    """With an empty index cache."""
    with tempfile.TemporaryDirectory() as folder:
        private = {"LANESCOPE_CACHE_DIR": f"{folder}/cache", "LANESCOPE_DATA_DIR": folder}
        run = measure(command(folder), os.environ | private)
    return run.seconds, run.output


def _cells(path: Path) -> list[str]:
    warm(path)
    whole, _ = _run(lambda folder: [LANESCOPE, str(path), "--screenshot", f"{folder}/window.png"])
    visit = [sys.executable, "-m", "benchmarks.operator_window", str(path)]
    _, output = _run(lambda _: [*visit, f"{time.time()}"])
    times = (milliseconds_text(each) for each in (whole, *json.loads(output)))
    return [f"{path.stat().st_size / 1e6:,.1f} MB", *times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=float, default=500, metavar="MB")
    options = parser.parse_args()
    paths = [write_operator(options.folder, size) for size in (_SMALL_MB, options.size)]
    titles = "Screenshot", "First panels", "Source shown after", "Longest stall", "Page of code"
    print_heading("File", *titles, text_columns=1)
    for path in paths:
        print_row(*_cells(path))


if __name__ == "__main__":
    main()
