"""Times name search and the summary by name, beside the same queries in Perfetto.

python -m benchmarks.queries TRACE... --perfetto SHELL [--text WORD]

Neither side's load is counted. Perfetto runs all queries after one load.
"""

import argparse
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

from lanescope.core.settings import Settings
from lanescope.core.tables.slice_summary import summarise
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.search import Query, Search
from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.card import cards_of

_RUNS = 5
_SUMMARY = "select name, count(*), sum(dur), min(dur), max(dur) from slice group by name"


def _milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        work()
        times.append((time.perf_counter() - started) * 1000)
    return median(times)


def ours(path: Path, text: str) -> list[float]:
    (future,) = Loading(find_ranks(path), Settings().cache_limit_gb).futures
    card = cards_of(future.result())[0]
    everything = Area(*card.extent, (), tuple(n for n in card.root.walk() if n.has_slices))
    return [
        _milliseconds(lambda: Search(Query(text)).run([card.trace])),
        _milliseconds(lambda: summarise(everything, everything.slices())),
    ]


def perfetto(shell: Path, path: Path, text: str) -> list[float]:
    queries = [f"select count(*) from slice where name like '%{text}%'"] * _RUNS
    queries += [f"select count(*) from ({_SUMMARY})"] * _RUNS
    command = [str(shell), "query", "--interactive", str(path), "select 1"]
    output = subprocess.run(
        command, input=";\n".join([*queries, ""]), capture_output=True, text=True
    )
    times = re.findall(r"Query executed in ([\d.]+) ms", output.stdout + output.stderr)
    return np.median(np.array(times, float).reshape(2, _RUNS), axis=1).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", nargs="+", type=Path)
    parser.add_argument("--perfetto", type=Path, required=True)
    parser.add_argument("--text", default="conv")
    options = parser.parse_args()
    print("| Trace | Query | Lanescope | Perfetto | Faster by |\n|---|---|--:|--:|--:|")
    for path in options.traces:
        pairs = ours(path, options.text), perfetto(options.perfetto, path, options.text)
        for name, own, peer in zip(("Search", "Summary"), *pairs, strict=True):
            print(f"| {path.name} | {name} | {own:.1f} ms | {peer:.0f} ms | {peer / own:.1f}x |")


if __name__ == "__main__":
    main()
