"""Opens traces with Lanescope and with Perfetto, turn about, and prints a Markdown table.

python -m benchmarks.open_trace TRACE... [--perfetto SHELL] [--small TRACE] [--runs N]
"""

import argparse
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from benchmarks.processes import LANESCOPE, Run, files_of, measure, private_environment, warm


def _summary(runs: list[Run]) -> str:
    times = sorted(run.seconds for run in runs)
    peak = max(run.peak_mib for run in runs)
    return f"{median(times):.2f} s ({times[0]:.2f}-{times[-1]:.2f}), {peak:,.0f} MiB"


def _median(runs: Iterable[Run]) -> float:
    return median(run.seconds for run in runs)


def first_open(trace: Path) -> Run:
    warm(trace)
    with tempfile.TemporaryDirectory() as folder:
        return measure([LANESCOPE, "info", str(trace), "--json"], private_environment(folder))


def perfetto_open(shell: Path, trace: Path) -> Run:
    warm(trace)
    return measure([str(shell), "query", str(trace), "select count(*) from slice"])


def to_first_frame(trace: Path, runs: int) -> tuple[Run, list[Run]]:
    """The whole window process, up to a saved screenshot: with no index, then with one."""
    warm(trace)
    with tempfile.TemporaryDirectory() as folder:
        command = [LANESCOPE, str(trace), "--screenshot", f"{folder}/window.png"]
        first, *again = (measure(command, private_environment(folder)) for _ in range(runs + 1))
    return first, again


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", nargs="+", type=Path)
    parser.add_argument("--perfetto", type=Path, help="Perfetto's trace_processor_shell")
    parser.add_argument("--small", type=Path, help="also time the window, beside this small trace")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    print("| Trace | Slices | Lanescope | Perfetto | Faster by |\n|---|--:|--:|--:|--:|")
    for trace in options.traces:
        ours, theirs = [], []
        for _ in range(options.runs):
            ours.append(first_open(trace))
            if options.perfetto:
                theirs.append(perfetto_open(options.perfetto, trace))
        slices = sum(rank["slices"] for rank in json.loads(ours[0].output)["ranks"])
        peer = f"{_summary(theirs)} | {_median(theirs) / _median(ours):.1f}x" if theirs else " | "
        size = sum(each.stat().st_size for each in files_of(trace))
        name = f"{trace.name}, {size / 1e9:.2f} GB"
        print(f"| {name} | {slices:,} | {_summary(ours)} | {peer} |", flush=True)

    if options.small:
        print("\n| Window | First open | Open again | Against the small trace |\n|---|--:|--:|--:|")
        small_seconds = 0.0
        for trace in (options.small, *options.traces):
            first, again = to_first_frame(trace, max(options.runs, 5))
            small_seconds = small_seconds or _median(again)
            ratio = _median(again) / small_seconds
            print(f"| {trace.name} | {first.seconds:.2f} s | {_summary(again)} | {ratio:.2f}x |")


if __name__ == "__main__":
    main()
