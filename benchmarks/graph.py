"""Times the graph viewer on generated graphs. It needs a display.

python -m benchmarks.graph FOLDER
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.graph_files import write_chain, write_irregular, write_model, write_scope
from benchmarks.timing import milliseconds_text, print_heading, print_row

_RUNS = 3
_GRAPHS = {
    "Model, 100,000 operators": (write_model, 100_000),
    "Unlike scopes, 10,000 operators": (write_irregular, 10_000),
    "Scope of 1,000": (write_scope, 1_000),
    "Scope of 10,000": (write_scope, 10_000),
    "Chain of 10,000": (write_chain, 10_000),
}


def _run(path: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.graph_window", str(path), str(time.time())]
    settings = os.environ | {"LANESCOPE_DATA_DIR": str(path.parent / "data")}
    return json.loads(subprocess.check_output(command, env=settings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    print_heading(
        *("Graph", "Launch to first view", "Open its largest scope", "Open all", "Fit all"),
        *("Frame, p95", "Frames with a blank edge", "Longest stall"),
        text_columns=1,
    )
    for title, (write, size) in _GRAPHS.items():
        path = folder / f"{write.__name__.removeprefix('write_')}_{size}.pb"
        if not path.exists():
            write(path, size)
        runs = [_run(path) for _ in range(_RUNS)]
        usual = {key: median(run[key] for run in runs) for key in runs[0]}
        print_row(
            title,
            f"{usual['first']:.2f} s",
            f"{usual['scope']:.2f} s ({usual['children']:,} children)",
            *(f"{usual[key]:.2f} s" for key in ("all", "fit")),
            milliseconds_text(usual["frame"]),
            f"{usual['blank']:.0%}",
            milliseconds_text(usual["stall"]),
        )


if __name__ == "__main__":
    main()
