"""Grows a real profile to any size by repeating it in time.

python -m benchmarks.profiles SOURCE OUTPUT MEGABYTES

SOURCE is one rank's profile folder, a trace or a profiler database. MEGABYTES is the size of the
timeline, and the files beside it grow in step. Files that no table reads are left out.
"""

import argparse
import shutil
from pathlib import Path

from benchmarks.growing.database import grow_analysis, grow_database
from benchmarks.growing.side_files import GROWERS
from benchmarks.growing.template import Period
from benchmarks.growing.trace import grow_trace
from lanescope.core.trace.discovery import find_ranks

_DESCRIPTIONS = ("profiler_info*.json", "profiler_metadata.json", "info.json*")


def _grow_timeline(source: Path, output: Path, size: int) -> tuple[Period, int]:
    return (grow_database if source.suffix == ".db" else grow_trace)(source, output, size)


def grow(source: Path, output: Path, size: int) -> int:
    """Returns the number of repeats."""
    if source.is_file():
        return _grow_timeline(source, output, size)[1]

    def place_of(file: Path) -> Path:
        place = output / file.resolve().relative_to(source.resolve())
        place.parent.mkdir(parents=True, exist_ok=True)
        return place.with_name(place.name.removesuffix(".gz"))

    ranks = [rank for rank in find_ranks(source) if rank.has_timeline]
    timelines = [file for rank in ranks for file in (rank.path, *rank.parts)]
    if len(timelines) != 1:
        raise SystemExit(f"{source} holds {len(timelines)} timelines. Name a profile with one.")
    (timeline,) = timelines
    period, repeats = _grow_timeline(timeline, place_of(timeline), size)
    for pattern, grower in (GROWERS | {"analysis.db": grow_analysis}).items():
        for file in timeline.parent.glob(pattern):
            grower(file, place_of(file), period, repeats)
    for pattern in _DESCRIPTIONS:
        for file in source.rglob(pattern):
            shutil.copyfile(file, place_of(file))
    return repeats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("megabytes", type=float)
    options = parser.parse_args()
    if options.output.exists():
        parser.error(f"{options.output} exists")
    repeats = grow(options.source, options.output, int(options.megabytes * 1e6))
    print(f"{options.output}: {repeats:,} repeats")


if __name__ == "__main__":
    main()
