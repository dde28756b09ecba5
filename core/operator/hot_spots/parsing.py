"""The JSON of the line, instruction, cache-line and stall records, as arrays."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.operator.container import Container, Kind, Record
from lanescope.core.operator.hot_spots.fields import Field, Row, read_fields, reals, text_of
from lanescope.core.operator.model import Number
from lanescope.core.operator.shapes import ShapeError
from lanescope.core.operator.values import ratio, text
from lanescope.core.tables.texts import Coded

# No code lies here, so no range holds it.
NO_ADDRESS = 2**64 - 1
_LARGEST_ID = 2**53
_RANGES, _ORIGIN, _STALLS = "Address Range", "AscendC Inner Code", "top_stall_reason_table"


class Ranges(NamedTuple):
    """Inclusive ranges of addresses, in the order of the rows that own them."""

    owner: Array
    first: Array
    last: Array

    def text(self, row: int) -> str:
        own = slice(*np.searchsorted(self.owner, (row, row + 1)))
        pairs = zip(self.first[own].tolist(), self.last[own].tolist(), strict=True)
        return ", ".join(f"{a:#x}" if a == b else f"{a:#x}-{b:#x}" for a, b in pairs)


class Lines(NamedTuple):
    cores: tuple[str, ...]
    fields: tuple[Field, ...]
    paths: tuple[str, ...]
    # By row: an index into `paths`, and the line's number.
    file: Array
    number: Array
    ranges: Ranges


class Instructions(NamedTuple):
    cores: tuple[str, ...]
    fields: tuple[Field, ...]
    address: Array
    # As the file spells it.
    address_text: Coded
    pipe: Coded
    disassembly: Coded
    # `path:line`
    origin: Coded


class Accesses(NamedTuple):
    number: Array
    percent: Array
    addresses: Coded


class CacheLines(NamedTuple):
    id: Array
    hits: Accesses
    misses: Accesses


def parse(container: Container, record: Record) -> Any:
    """One of the above, or the counts of stall reasons. Raises RefusedError."""
    key, read = _READERS[record.kind]
    content = container.json(record)
    with suppress(ShapeError):
        if isinstance(content, dict) and isinstance(content.get(key, 0), list | dict | None):
            return read(content)
    raise RefusedError(container.path, "damaged_record", offset=record.offset)


def _lines(content: Row) -> Lines:
    paths: dict[str, int] = {}
    owners, rows = [], []
    for file in _rows(content, "Files"):
        own = _rows(file, "Lines")
        owners += [paths.setdefault(text(file.get("Source")) or "", len(paths))] * len(own)
        rows += own
    kept, numbers = _numbered(rows, "Line")
    rows = [rows[at] for at in kept]
    cores = _cores(content, rows)
    codes = _part(content, "Files Dtype").get("Lines")
    fields = read_fields(rows, codes, len(cores), ("Line", _RANGES))
    files = np.array(owners, np.int64)[kept]
    return Lines(cores, fields, tuple(paths), files, numbers, _ranges(rows))


def _instructions(content: Row) -> Instructions:
    rows = _rows(content, "Instructions")
    cores = _cores(content, rows)
    codes = _part(content, "Instructions Dtype").get("Instructions")
    named = "Address", "Pipe", "Source", _ORIGIN
    texts = (Coded.of([text_of(row.get(name)) for row in rows]) for name in named)
    addresses = np.array([_address(row.get("Address")) for row in rows], np.uint64)
    return Instructions(cores, read_fields(rows, codes, len(cores), named), addresses, *texts)


def _cache_lines(content: Row) -> CacheLines:
    rows = _rows(content, "Cacheline Records")
    kept, ids = _numbered(rows, "Cacheline Id")
    sides = (_accesses([_part(rows[at], side) for at in kept]) for side in ("Hit", "Miss"))
    return CacheLines(ids, *sides)


def _stalls(content: Row) -> list[tuple[str, Number]]:
    return [(text(name) or name, ratio(n)) for name, n in _part(content, _STALLS).items()]


def _accesses(rows: Sequence[Row]) -> Accesses:
    pairs = [[*_listed(row.get("Value")), None, None] for row in rows]
    count, fraction = (reals([pair[index] for pair in pairs]) for index in (0, 1))
    ranges = _ranges(rows)
    owners = set(ranges.owner.tolist())
    addresses = Coded.of([ranges.text(at) if at in owners else None for at in range(len(rows))])
    return Accesses(count, (100 * fraction).round(10), addresses)


def _numbered(rows: Sequence[Row], key: str) -> tuple[Array, Array]:
    """The rows that have such a number, and their numbers."""
    numbers = reals([row.get(key) for row in rows])
    kept = np.flatnonzero((numbers >= 0) & (numbers < _LARGEST_ID))
    return kept, numbers[kept].astype(np.int64)


def _cores(content: Row, rows: Sequence[Row]) -> tuple[str, ...]:
    """Cores without names are numbered."""
    if names := _listed(content.get("Cores")):
        return tuple(text(name) or f"{at}" for at, name in enumerate(names))
    lengths = (len(_listed(cell)) for row in rows for key, cell in row.items() if key != _RANGES)
    return tuple(map(str, range(max(lengths, default=0))))


def _ranges(rows: Sequence[Row]) -> Ranges:
    found = [
        (owner, *map(_address, pair))
        for owner, row in enumerate(rows)
        for pair in _listed(row.get(_RANGES))
        if len(_listed(pair)) == 2
    ]
    sound = [each for each in found if each[1] <= each[2] < NO_ADDRESS]
    owner, first, last = np.array(sound, np.uint64).reshape(-1, 3).T
    return Ranges(owner.astype(np.int64), first, last)


def _address(value: object) -> int:
    try:
        address = value if isinstance(value, int) else int(f"{value}", 16)
    except ValueError:
        return NO_ADDRESS
    return address if 0 <= address < NO_ADDRESS else NO_ADDRESS


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _rows(owner: Row, key: str) -> list[Row]:
    return [row for row in _listed(owner.get(key)) if isinstance(row, dict)]


def _part(owner: Row, key: str) -> Row:
    part = owner.get(key)
    return part if isinstance(part, dict) else {}


# By kind: the key that holds its rows, and its reader.
_READERS: dict[int, tuple[str, Callable[[Row], object]]] = {
    Kind.LINES: ("Files", _lines),
    Kind.INSTRUCTIONS: ("Instructions", _instructions),
    Kind.CACHE_LINES: ("Cacheline Records", _cache_lines),
    Kind.STALLS: (_STALLS, _stalls),
}
