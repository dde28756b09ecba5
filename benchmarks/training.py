"""Times reading scalars beside TensorBoard, and listing runs.

python -m benchmarks.training FOLDER [--peer PYTHON]

PYTHON is an interpreter that has `tensorboard`.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.timing import RUNS, print_heading, print_row
from lanescope.core.training.framing import framed
from lanescope.core.training.schema import TENSORBOARD

_SCALARS, _RUN_COUNT = 500_000, 1_000
# How many tags there are, and how many scalars an event has.
_SHAPES = (10, 1), (10, 10), (5_000, 1)
# Each prints the seconds of its reading, and then those since before its imports.
_TIMED = """import sys, time, pathlib
begun = time.perf_counter()
{}
started = time.perf_counter()
{}
print(time.perf_counter() - started, time.perf_counter() - begun)"""
_OURS = _TIMED.format(
    "from lanescope.core.training import discovery, logs, run\n"
    "def read(path): return run.Run(*discovery.find_runs(pathlib.Path(path))).logged\n"
    "read(sys.argv[2])",
    f"assert sum(len(s.steps) for s in read(sys.argv[1]).scalars.values()) == {_SCALARS}",
)
_PEER = _TIMED.format(
    "from tensorboard.backend.event_processing.event_accumulator import EventAccumulator\n"
    "def read(path): return EventAccumulator(path, {'scalars': 0}).Reload()\n"
    "read(sys.argv[2])",
    "found = read(sys.argv[1])\n"
    f"assert sum(len(found.Scalars(t)) for t in found.Tags()['scalars']) == {_SCALARS}",
)
_LISTING = _TIMED.format(
    "from lanescope.core.notebook import read_table",
    f"assert len(read_table(sys.argv[1], 'runs')) == {_RUN_COUNT}",
)


def _write_run(folder: Path, scalars: int, tags: int, per_event: int) -> Path:
    event, path = TENSORBOARD["Event"], folder / "events.out.tfevents.1700000000.host"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        events = [event(wall_time=1.7e9, version=b"brain.Event:2")]
        for first in range(0, scalars, per_event):
            numbers = range(first, first + per_event)
            values = [
                {"tag": b"train/metric%d" % (n % tags), "scalar": 1 / (n + 1)} for n in numbers
            ]
            step = first // tags
            events.append(event(wall_time=1.7e9 + step, step=step, summary={"values": values}))
        path.write_bytes(b"".join(framed(each.SerializeToString()) for each in events))
    return folder


def _seconds(python: str, program: str, *paths: Path) -> list[float]:
    command = [python, "-c", program, *map(str, paths)]
    outputs = (subprocess.check_output(command, stderr=subprocess.DEVNULL) for _ in range(RUNS))
    return list(map(median, zip(*(map(float, each.split()) for each in outputs), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", metavar="PYTHON")
    options = parser.parse_args()
    many = options.folder / "many"
    small, *_ = [_write_run(many / f"group{n // 50}/run{n}", 100, 10, 1) for n in range(_RUN_COUNT)]
    print_heading("Work", "Program", "Reading", "With start-up")
    for tags, per_event in _SHAPES:
        run = _write_run(options.folder / f"scalars_{tags}_{per_event}", _SCALARS, tags, per_event)
        programs = ("Lanescope", sys.executable, _OURS), ("TensorBoard", options.peer, _PEER)
        for name, python, program in programs[: 1 + bool(options.peer)]:
            times = (f"{each:.2f} s" for each in _seconds(python, program, run, small))
            print_row(f"{_SCALARS:,} scalars, {tags:,} tags, {per_event} to an event", name, *times)
    times = (f"{each:.2f} s" for each in _seconds(sys.executable, _LISTING, many))
    print_row(f"List {_RUN_COUNT:,} runs", "Lanescope", *times)


if __name__ == "__main__":
    main()
