"""Tells an operator's CSV files from other tables."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.operator.values import text
from lanescope.core.profile_csv import ProfileCsv

# Some columns are in several, from different replays of the kernel. The first table wins.
_TABLES = (
    "opbasicinfo",
    "pipeutilization",
    "memory",
    "arithmeticutilization",
    "memoryl0",
    "memoryub",
    "l2cache",
    "resourceconflictratio",
)
_FILE_NAME = re.compile(rf"({'|'.join(_TABLES)})(_\d+)?\.csv", re.IGNORECASE)
NAME, BLOCK, UNIT = "Op Name", "block_id", "sub_block_id"
# A header has one of these sets. The 310P numbers no blocks.
_HEADERS = (
    (BLOCK, UNIT),
    (NAME, "Task Duration(us)"),
    ("aic_total_cycles",),
    ("aic_l2_cache_hit_rate(%)",),
)
# The tables of a whole profile have like columns, but a row for each task.
_OF_TASKS = ("Task ID", "Stream ID", "Task Start Time(us)", "Start Time(us)", "Name", "kernel_name")
_KNOWN = {column: () for columns in (*_HEADERS, _OF_TASKS) for column in columns}


def open_table(path: Path) -> ProfileCsv:
    """Raises RefusedError if it is not an operator's."""
    for required in _HEADERS:
        try:
            table = ProfileCsv(path, _KNOWN, required)
        except RefusedError as refusal:
            if refusal.code != "no_columns":
                raise
        else:
            has_both = NAME in table.columns and "aic_total_cycles" in table.columns
            if not has_both and set(table.columns).isdisjoint(_OF_TASKS):
                return table
    raise RefusedError(path, "not_operator_table")


def is_table(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".csv" and bool(open_table(path))
    except RefusedError:
        return False


def launches(folder: Path, names: Iterable[str]) -> list[tuple[Path, ...]]:
    """The files of each launch. Only where a table repeats do the suffixes tell launches apart."""
    found = filter(None, map(_FILE_NAME.fullmatch, names))
    matches = sorted(found, key=lambda match: _TABLES.index(match[1].lower()))
    repeats = len({match[1].lower() for match in matches}) < len(matches)
    groups: defaultdict[str, list[Path]] = defaultdict(list)
    for match in matches:
        groups[(repeats and match[2]) or ""].append(folder / match[0])
    return [tuple(files) for _, files in sorted(groups.items()) if any(map(is_table, files))]


def kernel_name(files: Iterable[Path]) -> str | None:
    """From the first of a launch's files."""
    with suppress(RefusedError, StopIteration):
        return text(next(open_table(next(iter(files))).rows()).get(NAME))
    return None
