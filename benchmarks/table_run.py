"""Times one table in a process of its own, for `benchmarks.tables`, and prints the times as JSON.

python -m benchmarks.table_run PROFILE TABLE
"""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.timing import seconds, usual_seconds
from lanescope.core.analysis.analysis import Analysis
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.roofline.chips import chips
from lanescope.core.settings import Settings
from lanescope.core.tables.table import Table
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import Loading

_PAGE_ROWS = 50


def first_subject(path: Path) -> Subject:
    """The first device of the first rank."""
    indexed = Loading(find_ranks(path)[:1], Settings().cache_limit_gb).futures[0].result()
    return subjects_of(indexed, indexed.open())[0]


def shown(analysis: Analysis, request: Request) -> Table:
    """Cells are computed when they are asked for, so a page of them counts, with a tree's paths."""
    table = analysis.table(replace(request, chip=chips()["910B3"]))
    list(table.flattened().cells(table.rows[:_PAGE_ROWS]))
    return table


def main(path: Path, table_id: str) -> None:
    registered()
    imports = time.time() - psutil.Process().create_time()
    started = time.perf_counter()
    subject = first_subject(path)
    analysis = registered([subject])[table_id]
    rows = shown(analysis, Request(subject)).row_count
    first = time.perf_counter() - started

    manifest = subject.trace.manifest
    hundredth = (manifest.last_ns - manifest.first_ns) // 100
    start = manifest.first_ns + 50 * hundredth
    figures = {
        "imports": imports,
        "rows": rows,
        "first": first,
        "again": usual_seconds(lambda: shown(analysis, Request(subject))),
        "part": seconds(lambda: shown(analysis, Request(subject, (start, start + hundredth)))),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
