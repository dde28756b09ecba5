"""Reads columns of numbers straight from a table's pages, several times faster than SQLite can.

It takes only what is plain: https://www.sqlite.org/fileformat2.html#b_tree_pages. From the first
page with anything else, such as a word in a wanted column or damage, SQLite reads on.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import numpy as np

from lanescope.core.native.bits import byte_at
from lanescope.core.native.compiler import I64, U8, Array, inlined, kernel, writes
from lanescope.core.read_ahead import read_ahead
from lanescope.core.trace.database.cells import NULL
from lanescope.core.trace.database.file import DatabaseFile, quoted

_Integers = Annotated[Array, writes(np.int64, 2)]
_Reals = Annotated[Array, writes(np.float64, 2)]
_INTERIOR, _LEAF, _RESERVED_BYTES_AT = 5, 13, 20
_DEEPEST_TREE, _SLACK = 20, 32
# A longer record goes on in other pages.
_RECORD_MARGIN = 35
# The types of a record's values. Those below _FLOAT are integers.
_NO_VALUE, _FLOAT, _ZERO, _ONE, _FIRST_TEXT = 0, 7, 8, 9, 12
_SIZES = np.array([0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0])
_UNWANTED, _DIGIT_ZERO, _LARGEST = -1, ord("0"), 2**63 - 1


class NotPlainError(Exception):
    pass


def read_numbers(
    file: DatabaseFile, table: str, integers: Sequence[str], reals: Sequence[str], batch_bytes: int
) -> Iterator[dict[str, Array]]:
    """Each batch has its rowids too. Raises NotPlainError, OSError or one of DAMAGE."""
    stored = _stored_columns(file, table)
    slot_of = {"rowid": 0} | {name.lower(): 0 for name, is_rowid in stored if is_rowid}
    for slot, name in enumerate((*integers, *reals), 1):
        slot_of.setdefault(name.lower(), slot)
    if any(slot_of[name.lower()] <= len(integers) for name in reals):
        raise NotPlainError
    slots = [slot_of.get(name.lower()) or _UNWANTED for name, _ in stored]
    slots = slots[: max((at + 1 for at, slot in enumerate(slots) if slot > 0), default=0)]
    root = file.value("SELECT rootpage FROM sqlite_master WHERE name = ? COLLATE NOCASE", table)
    pages, previous = _Pages(file.path, file.value("PRAGMA page_size"), batch_bytes), NULL

    def read(numbers: Array) -> Array:
        text = pages.read(numbers)
        counts = pages.cell_counts(text, _LEAF)
        out = np.full((1 + len(integers) + len(reals), counts.sum()), NULL)
        floats = out.view(np.float64)
        floats[1 + len(integers) :] = np.nan
        layout = pages.size, pages.usable, counts, np.array(slots, np.int64), len(integers)
        if not _read_leaves(text, *layout, out, floats):
            raise NotPlainError
        return out

    for _, reading in read_ahead(read, pages.blocks(pages.leaves(root))):
        if (out := reading.result()).size:
            if out[0, 0] <= previous:
                raise NotPlainError
            previous = int(out[0, -1])
            batch = {name: out[slot_of[name.lower()]] for name in ("rowid", *integers)}
            yield batch | {name: out[slot_of[name.lower()]].view(np.float64) for name in reals}


def _stored_columns(file: DatabaseFile, table: str) -> list[tuple[str, bool]]:
    """Each with whether it is the rowid under another name."""
    columns = file.query(f"PRAGMA table_xinfo({quoted(table)})").fetchall()
    is_odd = (is_computed or name.lower() == "rowid" for _, name, *_, is_computed in columns)
    if not columns or any(is_odd):
        raise NotPlainError
    has_key_index = any(row[3] == "pk" for row in file.query(f"PRAGMA index_list({quoted(table)})"))
    return [(name, bool(is_key) and not has_key_index) for _, name, *_, is_key, _ in columns]


class _Pages:
    def __init__(self, path: Path, size: int, batch_bytes: int) -> None:
        self._step = max(batch_bytes // size, 1)
        self._path, self.size, self._count = path, size, path.stat().st_size // size
        self.usable = size - int(self.read(np.array([1]))[_RESERVED_BYTES_AT])

    def blocks(self, numbers: Array) -> list[Array]:
        if len(numbers) > self._count:
            raise NotPlainError
        return np.split(numbers, range(self._step, len(numbers), self._step))

    def read(self, numbers: Array) -> Array:
        """Back to back."""
        if numbers.min() < 1 or numbers.max() > self._count:
            raise NotPlainError
        text = np.empty(len(numbers) * self.size + _SLACK, np.uint8)
        firsts = np.flatnonzero(np.diff(numbers, prepend=-1) != 1).tolist()
        with self._path.open("rb", buffering=0) as source:
            for first, end in pairwise([*firsts, len(numbers)]):
                run = text[first * self.size : end * self.size]
                source.seek((int(numbers[first]) - 1) * self.size)
                if source.readinto(run.data) != len(run):
                    raise NotPlainError
        return text

    def cell_counts(self, text: Array, kind: int) -> Array:
        heads = text[:-_SLACK].reshape(-1, self.size)[:, :5].astype(np.int64)
        counts = heads[:, 3] << 8 | heads[:, 4]
        if (heads[:, 0] != kind).any() or counts.max() > self.size // 4:
            raise NotPlainError
        return counts

    def leaves(self, root: object) -> Array:
        """In rowid order. They all lie at one depth."""
        level = np.array([root if isinstance(root, int) else 0])
        for _ in range(_DEEPEST_TREE):
            if self.read(level[:1])[0] == _LEAF:
                return level
            level = np.concatenate(list(map(self._children, self.blocks(level))))
        raise NotPlainError

    def _children(self, numbers: Array) -> Array:
        text, found = self.read(numbers), []
        for number, count in enumerate(self.cell_counts(text, _INTERIOR).tolist()):
            page = text[number * self.size :][: self.size]
            # The last child is named in the page's head.
            cells = np.append(page[12:][: 2 * count].view(">u2"), 8)
            found.append(page.take(cells[:, None] + np.arange(4), mode="clip").view(">u4"))
        return np.concatenate(found).ravel().astype(np.int64)


@inlined
def _varint(text: Array, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for end in range(at + 1, at + 9):
        byte = byte_at(text, end - 1)
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value, end
    return value << 8 | byte_at(text, at + 8), at + 9


@inlined
def _signed(text: Array, at: int, size: int) -> int:
    value = -(byte_at(text, at) >> 7)
    for place in range(at, at + size):
        value = value << 8 | byte_at(text, place)
    return value


@inlined
def _spelled(text: Array, at: int, size: int) -> int:
    """The profiler writes the framework's times as text. Negative if it is more than digits."""
    value = 0 if size else -1
    for place in range(at, at + size):
        digit = byte_at(text, place) - _DIGIT_ZERO
        if not 0 <= digit <= 9 or value >= _LARGEST // 10:
            return -1
        value = 10 * value + digit
    return value


@kernel
def _read_leaves(
    text: U8,
    size: int,
    usable: int,
    counts: I64,
    slots: I64,
    last_integer: int,
    out: _Integers,
    floats: _Reals,
) -> bool:
    """`floats` is `out` again. Slot 0 is for the rowid, which must ascend."""
    row, rowid = 0, NULL
    for page in range(len(counts)):
        base = page * size
        for pointer in range(base + 8, base + 8 + 2 * counts[page], 2):
            cell = byte_at(text, pointer) << 8 | byte_at(text, pointer + 1)
            length, at = _varint(text, base + min(cell, usable))
            previous, (rowid, start) = rowid, _varint(text, at)
            if rowid <= previous or not 0 < length <= usable - _RECORD_MARGIN:
                return False
            out[0, row], end = rowid, start + length
            head_length, at = _varint(text, start)
            if end > base + usable or not 0 < head_length <= length:
                return False
            value_at = start + head_length
            for slot in slots:
                if at >= start + head_length:  # the column was added later, and has a default
                    return False
                kind, at = _varint(text, at)
                width = _SIZES[kind] if 0 <= kind < _FIRST_TEXT else (kind - _FIRST_TEXT) >> 1
                if not 0 <= width <= end - value_at:
                    return False
                if 0 < slot <= last_integer and kind > _FIRST_TEXT and kind & 1:
                    out[slot, row] = _spelled(text, value_at, width)
                    if out[slot, row] < 0:
                        return False
                elif slot != _UNWANTED and kind != _NO_VALUE:
                    if kind > _ONE or (kind == _FLOAT and slot <= last_integer):
                        return False
                    value = _signed(text, value_at, width) if width else kind - _ZERO
                    if slot > last_integer and kind != _FLOAT:
                        floats[slot, row] = value
                    else:
                        out[slot, row] = value
                value_at += width
            row += 1
    return True
