"""Times the search by name, beside the same query in Perfetto.

python -m benchmarks.queries TRACE... --perfetto SHELL [--text WORD]

Neither side's load is counted.
"""

import argparse
from pathlib import Path

from benchmarks.perfetto import ask
from benchmarks.table_run import first_subject
from benchmarks.timing import milliseconds_text, print_heading, print_row, usual_seconds
from lanescope.core.trace.search import Query, Search


def _search_seconds(path: Path, text: str) -> float:
    trace = first_subject(path).trace
    return usual_seconds(lambda: Search(Query(text)).run([trace]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", nargs="+", type=Path)
    parser.add_argument("--perfetto", type=Path, required=True)
    parser.add_argument("--text", default="conv")
    options = parser.parse_args()
    query = f"select count(*) from slice where name like '%{options.text}%'"
    print_heading("Trace", "Lanescope", "Perfetto", "Faster by", text_columns=1)
    for path in options.traces:
        own = _search_seconds(path, options.text)
        [(peer, _)] = ask(options.perfetto, path, [query])
        print_row(path.name, *map(milliseconds_text, (own, peer)), f"{peer / own:.1f}x")


if __name__ == "__main__":
    main()
