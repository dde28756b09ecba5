"""Times queries in Perfetto's shell, all after one load."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.timing import RUNS


class Answer(NamedTuple):
    seconds: float
    numbers: list[int]


def ask(shell: Path, trace: Path, queries: Sequence[str]) -> list[Answer]:
    """Each query gives one row of whole numbers."""
    lines = "".join(f"{query};\n" for query in queries for _ in range(RUNS))
    command = [str(shell), "query", "--interactive", str(trace), "select 1"]
    result = subprocess.run(command, input=lines, capture_output=True, text=True)
    found = re.findall(r"-\s*\n([-\d\s]+?)\s*Query executed in ([\d.]+) ms", result.stdout)
    if len(found) != len(queries) * RUNS:
        raise SystemExit(f"Perfetto did not answer on {trace}:\n{result.stderr[-2000:]}")
    groups = (found[first : first + RUNS] for first in range(0, len(found), RUNS))
    return [
        Answer(median(float(ms) for _, ms in runs) / 1000, list(map(int, runs[0][0].split())))
        for runs in groups
    ]
