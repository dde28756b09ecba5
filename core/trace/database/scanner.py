"""Reads columns of whole tables, in rowid ranges on several threads.

Fetching rows would make a Python object of every cell while holding the GIL. Plain numbers come
from `pages`. For the rest, SQLite, which runs without the GIL, joins each column of a range into
one text, and a kernel splits it.
"""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.database import cells, pages
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile, quoted
from lanescope.core.trace.indexer.tuning import Tuning

# Arrays of equal length, by column name.
Batch = dict[str, Array]
_TYPICAL_ROW_BYTES, _SMALL_ROW_BYTES = 64, 24


class _Kind(NamedTuple):
    split: Callable[[bytes, int], Array | None]
    convert: Callable[[Sequence[Any]], Array]


_INTEGER = _Kind(cells.split_integers, cells.to_integers)
_REAL = _Kind(cells.split_reals, cells.to_reals)
_TEXT = _Kind(cells.split_texts, cells.to_texts)


class Scanner:
    """A missing table has no rows, and a missing column no values. Damage ends a table early."""

    def __init__(self, file: DatabaseFile, pool: ThreadPoolExecutor, tuning: Tuning) -> None:
        self.file = file
        self.damaged: set[str] = set()
        # Told how many rows were just passed.
        self.advance: Callable[[int], None] = lambda _: None
        self._pool, self._ahead = pool, tuning.threads + 1
        self._batch_rows = max(tuning.chunk_bytes // _TYPICAL_ROW_BYTES, 1)
        self._bytes = tuning.chunk_bytes // 4
        self._is_utf8 = file.value("PRAGMA encoding") == "UTF-8"

    def estimate_rows(self, tables: Iterable[str]) -> int:
        total, most = 0, self.file.path.stat().st_size // _SMALL_ROW_BYTES
        for table in filter(self.file.has, tables):
            with suppress(*DAMAGE):
                low, high = (self._edge(table, edge) for edge in ("min", "max"))
                total += 0 if low is None else min(max(high - low + 1, 0), most)
        return total

    def rows(self, table: str, *columns: str, clause: str = "") -> list[tuple[Any, ...]]:
        """For small results."""
        found: list[tuple[Any, ...]] = []
        if self.file.has(table):
            selected = ", ".join(self.file.selection(table, column) for column in columns)
            try:
                found += self.file.query(f"SELECT {selected} FROM {quoted(table)} {clause}")
            except DAMAGE:
                self.damaged.add(table)
        return found

    def scan(
        self,
        table: str,
        *integers: str,
        reals: Sequence[str] = (),
        texts: Sequence[str] = (),
        where: str = "",
    ) -> Iterator[Batch]:
        """In rowid order. No value is `cells.NULL`, NaN or empty bytes. "rowid" is a column."""
        if not self.file.has(table):
            return
        if not (texts or where):
            with suppress(pages.NotPlainError, OSError, *DAMAGE):
                for batch in pages.read_numbers(self.file, table, integers, reals, self._bytes):
                    where = f"rowid > {batch['rowid'][-1]}"
                    yield batch
                    self.advance(len(batch["rowid"]))
                return
        kinds = dict.fromkeys(integers, _INTEGER) | dict.fromkeys(reals, _REAL)
        yield from self._ask_sqlite(table, kinds | dict.fromkeys(texts, _TEXT), where)

    def _ask_sqlite(self, table: str, kinds: dict[str, _Kind], where: str) -> Iterator[Batch]:
        running: deque[Future[Batch]] = deque()
        ranges = self._ranges(table)
        while True:
            while len(running) < self._ahead and (span := next(ranges, None)):
                running.append(self._pool.submit(self._read, table, kinds, where, *span))
            if not running:
                return
            try:
                batch = running.popleft().result()
            except DAMAGE:
                self.damaged.add(table)
                continue
            if batch:
                yield batch
            self.advance(self._batch_rows if running else len(next(iter(batch.values()), ())))

    def _edge(self, table: str, edge: str) -> Any:
        return self.file.value(f"SELECT {edge}(rowid) FROM {quoted(table)}")

    def _ranges(self, table: str) -> Iterator[tuple[int, int]]:
        """Counts rows off, since a rowid can be an id with any gaps."""
        following = (
            f"SELECT rowid FROM {quoted(table)} WHERE rowid >= ? ORDER BY 1 LIMIT 1 OFFSET ?"
        )
        try:
            low = self._edge(table, "min")
            while low is not None:
                after = self.file.value(following, low, self._batch_rows)
                if after is not None and after <= low:
                    raise sqlite3.DatabaseError("rows out of order")
                yield low, self._edge(table, "max") if after is None else after - 1
                low = after
        except DAMAGE:
            self.damaged.add(table)

    def _read(self, table: str, kinds: dict[str, _Kind], where: str, low: int, high: int) -> Batch:
        """Empty if no row fits."""
        source = f"FROM {quoted(table)} NOT INDEXED WHERE rowid BETWEEN {low} AND {high}"
        source += where and f" AND {where}"
        selected = {name: self.file.selection(table, name) for name in kinds}
        joinable = [name for name in kinds if selected[name] != "NULL" and self._is_utf8]
        separator = cells.SEPARATOR.decode()
        joins = (
            f"CAST(group_concat(ifnull({selected[name]}, ''), '{separator}') AS BLOB)"
            for name in joinable
        )
        count, *joined = self.file.query(
            f"SELECT {', '.join(('count(*)', *joins))} {source}"
        ).fetchone()
        if not count:
            return {}
        texts, batch = dict(zip(joinable, joined, strict=True)), {}
        for name, kind in kinds.items():
            if selected[name] == "NULL":
                values: Array | None = np.repeat(kind.convert([None]), count)
            else:
                values = kind.split(texts[name] or b"", count) if name in texts else None
            if values is None:
                rows = self.file.query(f"SELECT {selected[name]} {source}").fetchall()
                values = kind.convert([cell for (cell,) in rows])
            batch[name] = values
        return batch
