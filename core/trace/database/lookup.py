"""Joins between tables, a batch of keys at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from lanescope.core.native.bits import mix
from lanescope.core.native.compiler import I64, Array, OutI64, inlined, kernel, reads
from lanescope.core.native.interning import Pool
from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.indexer.scratch import Scratch

_PAIR = np.dtype([("key", "i8"), ("value", "i8")])
_WORD = 8


class _Table(NamedTuple):
    """Chains of pairs. Links count from 1, so that a fresh file is an empty table."""

    pairs: Annotated[Array, reads(_PAIR)]
    heads: OutI64
    links: OutI64


class Lookup:
    """From integers to integers, in mapped files. Filled first, then asked. NULL is no key."""

    def __init__(self, scratch: Scratch, batches: Iterable[tuple[Array, Array | int]] = ()) -> None:
        self._scratch, self._shelf = scratch, scratch.shelf(_PAIR)
        self._table: _Table | None = None
        for keys, values in batches:
            self.add(keys, values)

    def add(self, keys: Array, values: Array | int) -> None:
        pairs = np.empty(len(keys), _PAIR)
        pairs["key"], pairs["value"] = keys, values
        self._shelf.append(pairs)

    def first(self, keys: Array) -> Array:
        """The value that was added first for each key, or NULL."""
        values = np.empty(len(keys), np.int64)
        _find_first(self._finished(), keys, values)
        return values

    def has(self, keys: Array) -> Array:
        return self.first(keys) != NULL

    def every(self, keys: Array) -> tuple[Array, Array]:
        """All values of the keys, and before them the position of each one's key."""
        room = len(keys)
        while True:
            positions, values = np.empty((2, room), np.int64)
            count = _find_every(self._finished(), keys, positions, values)
            if count <= room:
                return positions[:count], values[:count]
            room = count

    def _finished(self) -> _Table:
        if self._table is None:
            pairs = self._shelf.take()
            sizes = 1 << len(pairs).bit_length(), len(pairs)
            self._table = _Table(pairs, *(self._scratch.on_disk(size, np.int64) for size in sizes))
            _chain(self._table)
        return self._table


class Memo:
    """Applies a Python function once to each distinct row of some integer columns."""

    def __init__(self, resolve: Callable[[list[Any]], Sequence[int] | Array]) -> None:
        """`resolve` takes a list of new rows."""
        self._resolve, self._seen = resolve, Pool()
        self._results: Array = np.empty(0, np.int64)

    @classmethod
    def of(cls, function: Callable[..., int]) -> "Memo":
        return cls(lambda rows: [function(*row) for row in rows])

    def __call__(self, *columns: Array) -> Array:
        count, width, known = len(columns[0]), len(columns), len(self._seen)
        rows = np.empty((count + 1, width), np.int64)  # the last is the pool's slack
        for position, column in enumerate(columns):
            rows[:count, position] = column
        size = width * _WORD
        spans = np.arange(0, count * size, size), np.full(count, size)
        ids = self._seen.add_spans(rows.ravel().view(np.uint8), *spans)
        if len(self._seen) > known:
            new_rows = self._seen.text.view(np.int64).reshape(-1, width)[known:]
            self._results = np.append(self._results, self._resolve(new_rows.tolist()))
        return self._results[ids]


def hashed(first: Array, *others: Array | int) -> Array:
    """One well-mixed key for each row."""
    keys = np.zeros(len(first), np.int64)
    for column in (first, *others):
        _mix_in(keys, np.ascontiguousarray(np.broadcast_to(column, len(keys)), np.int64))
    return keys


@kernel
def _mix_in(keys: OutI64, column: I64) -> None:
    for index in range(len(keys)):
        keys[index] = mix(keys[index] ^ 1, column[index])


@inlined
def _slot(table: _Table, key: int) -> int:
    """Ids mostly count up, so neighbours stay neighbours."""
    return (key ^ mix(1, key >> 10)) & (len(table.heads) - 1)


@inlined
def _follow(table: _Table, link: int, key: int) -> int:
    while link and table.pairs[link - 1].key != key:
        link = table.links[link - 1]
    return link


@kernel
def _chain(table: _Table) -> None:
    for index in range(len(table.pairs) - 1, -1, -1):
        if table.pairs[index].key != NULL:
            slot = _slot(table, table.pairs[index].key)
            table.links[index], table.heads[slot] = table.heads[slot], index + 1


@kernel
def _find_first(table: _Table, keys: I64, values: OutI64) -> None:
    for index, key in enumerate(keys):
        link = _follow(table, table.heads[_slot(table, key)], key)
        values[index] = table.pairs[link - 1].value if link else NULL


@kernel
def _find_every(table: _Table, keys: I64, positions: OutI64, values: OutI64) -> int:
    count = 0
    for index, key in enumerate(keys):
        link = _follow(table, table.heads[_slot(table, key)], key)
        while link:
            if count < len(values):
                positions[count], values[count] = index, table.pairs[link - 1].value
            count += 1
            link = _follow(table, table.links[link - 1], key)
    return count
