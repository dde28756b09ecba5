"""Times an installed Lanescope and this checkout, turn about, and prints a Markdown table.

python -m benchmarks.installed PROGRAM TRACE [--runs N]
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import LANESCOPE, measure, private_environment, warm
from benchmarks.timing import print_heading, print_row


def _compare(title: str, program: Path, arguments: list[str], runs: int, indexed: bool) -> None:
    times: dict[str, list[float]] = {LANESCOPE: [], str(program): []}
    with tempfile.TemporaryDirectory() as kept:
        # The first turn warms up, and makes the index.
        for _ in range(runs + 1):
            for each, seconds in times.items():
                with tempfile.TemporaryDirectory() as fresh:
                    environment = private_environment(kept if indexed else fresh)
                    seconds.append(measure([each, *arguments], environment).seconds)
    checkout, installed = (median(seconds[1:]) for seconds in times.values())
    print_row(title, f"{checkout:.2f} s", f"{installed:.2f} s", f"{installed / checkout:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the installed, or frozen, lanescope")
    parser.add_argument("trace", type=Path, help="a large one")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    warm(options.trace)
    trace = str(options.trace)
    size = f"{options.trace.stat().st_size / 1e9:.1f} GB"
    print_heading("Work", "Checkout", "Installed", "Ratio", text_columns=1)
    with tempfile.TemporaryDirectory() as folder:
        picture = ["--screenshot", f"{folder}/window.png"]
        measure([LANESCOPE, "demo", f"{folder}/demo", "--ranks", "1"])
        small = f"{folder}/demo/rank0_ascend_pt"
        for title, arguments, indexed in (
            ("Launch to the empty window", picture, True),
            ("Launch to the first drawn timeline, 2 MB", [small, *picture], False),
            (f"First open, {size}", ["info", trace], False),
            (f"Open again, {size}, to the drawn timeline", [trace, *picture], True),
            (f"A table, {size}", ["table", trace, "call-tree"], True),
        ):
            _compare(title, options.program, arguments, options.runs, indexed)


if __name__ == "__main__":
    main()
