"""Reads the tables of a profiler database again, for what its index does not hold."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np

from lanescope.core.native.compiler import I64, Array, OutI64, kernel
from lanescope.core.native.sorting import gallop_above
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.database.arg_fields import STRINGS
from lanescope.core.trace.database.cells import to_integer, to_text
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.lookup import Memo
from lanescope.core.trace.database.rows import Origin, offsets_of
from lanescope.core.trace.database.scanner import Batch, Scanner
from lanescope.core.trace.details import source_files
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NONE

TASK_KEY = "globalTaskId"


class KeyIndex:
    """Finds the first place of a key."""

    def __init__(self, keys: Array) -> None:
        order = np.argsort(keys, kind="stable")
        self._keys, self._places = keys[order], order

    def places(self, keys: Array) -> Array:
        found = np.empty(len(keys), np.int64)
        _find(self._keys, self._places, np.ascontiguousarray(keys), found)
        return found


@kernel
def _find(known: I64, places: I64, keys: I64, found: OutI64) -> None:
    """Keys mostly ascend, so each search goes on from the one before it."""
    at, previous = 0, MISSING
    for row, key in enumerate(keys):
        found[row] = NONE
        if key != MISSING:
            at = gallop_above(known, at if key >= previous else 0, len(known), key - 1)
            previous = key
            if at < len(known) and known[at] == key:
                found[row] = places[at]


@contextmanager
def scanning(trace: Trace) -> Iterator[Scanner]:
    """A profiler's database is never in parts."""
    tuning = Tuning()
    with source_files(trace) as files:
        try:
            with DatabaseFile(files[0]) as file, ThreadPoolExecutor(tuning.threads) as pool:
                yield Scanner(file, pool, tuning)
        except DAMAGE as error:
            raise OSError(error) from error


def whole_table(scanner: Scanner, table: str, *columns: str) -> Batch:
    batches = list(scanner.scan(table, *columns))
    empty = np.empty(0, np.int64)
    return {name: np.concatenate([empty, *(each[name] for each in batches)]) for name in columns}


def rows_of(scanner: Scanner, origin: Origin, offsets: Array, *columns: str) -> Batch:
    """The row behind each slice's offset."""
    rows = whole_table(scanner, origin.table, "rowid", *columns)
    places = KeyIndex(offsets_of(0, origin, rows["rowid"])).places(offsets)
    return {name: np.append(rows[name], MISSING)[places] for name in columns}


def strings_of(scanner: Scanner, keys: Sequence[int]) -> list[str | None]:
    clause = f"WHERE id IN {sql_list(keys)}"
    rows = scanner.rows(STRINGS, "id", "value", clause=clause)
    found = {to_integer(key): to_text(text).strip('" ') for key, text in rows}
    return [None if found.get(key) in ("", "N/A") else found.get(key) for key in keys]


def texts_of(scanner: Scanner, keys: Array) -> Coded:
    strings: list[str | None] = []

    def number(rows: list[list[int]]) -> Array:
        strings.extend(strings_of(scanner, [key for (key,) in rows]))
        return np.arange(len(strings) - len(rows), len(strings))

    numbers = Memo(number)(keys)
    return Coded.of(strings).at(numbers)


def sql_list(keys: Sequence[int]) -> str:
    return f"({','.join(map(str, keys))})"
