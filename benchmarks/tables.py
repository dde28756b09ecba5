"""Times every table that applies to each profile, and prints Markdown tables.

python -m benchmarks.tables PROFILE... [--perfetto SHELL] [--window] [--only ID...]

First use is in a fresh process, from opening a ready index to a page of cells. `--window` needs
a display.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import table_peers, table_window
from benchmarks.processes import measure
from benchmarks.table_run import first_subject, shown
from benchmarks.timing import milliseconds_text, print_heading, print_row
from lanescope.app.launch import start_application
from lanescope.core.analysis.choosing import applicable
from lanescope.core.analysis.request import Request


def _prepare(path: Path, only: list[str] | None) -> list[str]:
    """The ids of its tables. Afterwards the index is built, and the kernels are compiled."""
    subject = first_subject(path)
    analyses = [each for each in applicable([subject]) if not only or each.id in only]
    for analysis in analyses:
        shown(analysis, Request(subject))
    return [analysis.id for analysis in analyses]


def _time_alone(tables: dict[Path, list[str]]) -> None:
    print_heading("Profile", "Table", "Rows", "First use", "Again", "1% of the time", "Memory")
    imports = []
    for path, table_ids in tables.items():
        for table_id in table_ids:
            run = measure([sys.executable, "-m", "benchmarks.table_run", str(path), table_id])
            figures = json.loads(run.output)
            imports.append(figures["imports"])
            times = (milliseconds_text(figures[key]) for key in ("first", "again", "part"))
            rows, memory = f"{figures['rows']:,}", f"{run.peak_mib:,.0f} MiB"
            print_row(path.name, table_id, rows, *times, memory)
    print(f"\nPython's start and the imports take another {milliseconds_text(median(imports))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profiles", nargs="+", type=Path)
    parser.add_argument("--perfetto", type=Path, help="Perfetto's trace_processor_shell")
    parser.add_argument("--window", action="store_true", help="also visit them in the window")
    parser.add_argument("--only", nargs="+", metavar="ID", help="just these tables")
    options = parser.parse_args()
    tables = {path: _prepare(path, options.only) for path in options.profiles}
    if not any(tables.values()):
        parser.error("no table applies")
    _time_alone(tables)
    if options.perfetto:
        print_heading("Profile", "Table", *table_peers.HEADING)
        for path in tables:
            for cells in table_peers.compare(options.perfetto, first_subject(path)):
                print_row(path.name, *cells)
    if options.window:
        _application = start_application()
        print_heading("Profile", "Table", *table_window.HEADING)
        with tempfile.TemporaryDirectory() as folder:
            # The window saves its settings and views.
            os.environ["LANESCOPE_DATA_DIR"] = folder
            for path, table_ids in tables.items():
                for cells in table_window.visit(path, table_ids):
                    print_row(path.name, *cells)


if __name__ == "__main__":
    main()
