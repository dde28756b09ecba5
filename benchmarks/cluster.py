"""Times a cluster's way to the Summary page: with an empty cache, then again. It needs a display.

python -m benchmarks.cluster FOLDER [--ranks 256] [--megabytes 20]

The demo is written into FOLDER, unless one of this size is there already.
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.processes import LANESCOPE, measure, private_environment, warm
from benchmarks.timing import milliseconds_text, print_heading, print_row
from lanescope.core.demo.writer import write_demo

_AGAIN = 3


def _in_table(profile: Path, folder: str) -> dict[str, float]:
    command = [LANESCOPE, "table", str(profile), "rank-summary", "--format", "csv"]
    run = measure(command, private_environment(folder))
    return {"seconds": run.seconds, "peak": run.peak_mib}


def _in_window(profile: Path, folder: str) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.cluster_window", str(profile), str(time.time())]
    run = measure(command, private_environment(folder))
    return json.loads(run.output) | {"peak": run.peak_mib}


def _cells(runs: list[dict[str, float]]) -> tuple[str, str, str]:
    stalls = [run["stall"] for run in runs if "stall" in run]
    return (
        f"{median(run['seconds'] for run in runs):.2f} s",
        f"{max(run['peak'] for run in runs):,.0f} MiB",
        milliseconds_text(max(stalls)) if stalls else "",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ranks", type=int, default=256)
    parser.add_argument("--megabytes", type=float, default=20, help="of each rank, on average")
    options = parser.parse_args()
    demo = options.folder / f"{options.ranks}_ranks_of_{options.megabytes:g}_mb"
    if not demo.exists():
        write_demo(demo, options.ranks * options.megabytes, options.ranks)
    print_heading("Through", "Time", "To the summary", "Peak memory", "Longest stall")
    for title, run in (("The window", _in_window), ("`lanescope table`", _in_table)):
        warm(demo)
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            print_row(title, "First", *_cells([run(demo, folder)]))
            print_row(title, "Next", *_cells([run(demo, folder) for _ in range(_AGAIN)]))


if __name__ == "__main__":
    main()
