"""Gives each distinct byte string a small number, in order of first appearance."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.bits import mix, put_word, short_word, word_at, wrapping_product
from lanescope.core.native.compiler import (
    I64,
    U8,
    Array,
    OutI32,
    OutI64,
    OutU8,
    helper,
    inlined,
    kernel,
    writes,
)

ENTRY = np.dtype([("start", "i8"), ("length", "i8"), ("hash", "i8")])
# Text is read a word at a time, so a buffer needs this many bytes after its last string.
SLACK = 8


class InternTable(NamedTuple):
    """Refers to text in a buffer that its user owns. The user also checks for room."""

    slots: OutI32
    entries: Annotated[Array, writes(ENTRY)]
    used: OutI64

    @classmethod
    def empty(cls, capacity: int) -> "InternTable":
        slots = np.full(2 << (capacity - 1).bit_length(), -1, np.int32)
        return cls(slots, np.empty(capacity, ENTRY), np.zeros(1, np.int64))

    def filled(self) -> Array:
        return self.entries[: self.used[0]]

    def clear(self) -> None:
        self.slots.fill(-1)
        self.used[0] = 0


@inlined
def _same(buffer: Array, left: int, right: int, length: int) -> bool:
    while length > 8:
        if word_at(buffer, left) != word_at(buffer, right):
            return False
        left += 8
        right += 8
        length -= 8
    return short_word(buffer, left, length) == short_word(buffer, right, length)


@inlined
def _quick_hash(buffer: Array, start: int, length: int) -> int:
    """Weaker than `hash_bytes`, which is safe here: equal hashes are checked against the text."""
    code = length
    while length > 8:
        code = wrapping_product(code ^ word_at(buffer, start), 0x2545F4914F6CDD1D) + (code >> 29)
        start += 8
        length -= 8
    return mix(code, short_word(buffer, start, length))


@inlined
def intern(table: InternTable, buffer: Array, start: int, length: int) -> int:
    code = _quick_hash(buffer, start, length)
    mask = len(table.slots) - 1
    slot = code & mask
    while table.slots[slot] >= 0:
        index = table.slots[slot]
        known = table.entries[index]
        if known.hash == code and known.length == length:  # noqa: SIM102
            if _same(buffer, known.start, start, length):
                return index
        slot = (slot + 1) & mask
    index = table.used[0]
    entry = table.entries[index]
    entry.start, entry.length, entry.hash = start, length, code
    table.slots[slot] = index
    table.used[0] += 1
    return index


@helper
def _text_end(table: InternTable) -> int:
    if table.used[0] == 0:
        return 0
    last = table.entries[table.used[0] - 1]
    return last.start + last.length


@kernel
def _add_all(
    table: InternTable, text: OutU8, source: U8, starts: I64, lengths: I64, ids: OutI32
) -> int:
    for k in range(len(starts)):
        end = _text_end(table)
        for at in range(0, lengths[k], 8):
            put_word(text, end + at, word_at(source, starts[k] + at))
        ids[k] = intern(table, text, end, lengths[k])
    return _text_end(table)


@kernel
def _fill_slots(table: InternTable) -> None:
    mask = len(table.slots) - 1
    for index in range(table.used[0]):
        slot = table.entries[index].hash & mask
        while table.slots[slot] >= 0:
            slot = (slot + 1) & mask
        table.slots[slot] = index


class Pool:
    """An intern table that owns its text and grows."""

    def __init__(self) -> None:
        self._table = InternTable.empty(1024)
        self._text: Array = np.empty(1 << 16, np.uint8)
        self._size = 0

    def __len__(self) -> int:
        return int(self._table.used[0])

    @property
    def text(self) -> Array:
        """All strings, back to back."""
        return self._text[: self._size]

    @property
    def entries(self) -> Array:
        return self._table.filled()

    def get(self, index: int) -> bytes:
        start, length, _ = self._table.entries[index].item()
        return self._text[start : start + length].tobytes()

    def add_spans(self, source: Array, starts: Array, lengths: Array) -> Array:
        self._reserve(len(starts), int(lengths.sum()))
        ids = np.empty(len(starts), np.int32)
        spans = np.ascontiguousarray(starts), np.ascontiguousarray(lengths)
        self._size = _add_all(self._table, self._text, source, *spans, ids)
        return ids

    def add_all(self, strings: Sequence[bytes]) -> Array:
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        source = np.frombuffer(b"".join([*strings, bytes(SLACK)]), np.uint8)
        return self.add_spans(source, np.cumsum(lengths) - lengths, lengths)

    def add(self, string: bytes) -> int:
        return int(self.add_all([string])[0])

    def _reserve(self, count: int, size: int) -> None:
        if self._size + size + SLACK > len(self._text):
            text = np.empty(2 * (self._size + size + SLACK), np.uint8)
            text[: self._size] = self.text
            self._text = text
        if len(self) + count > len(self._table.entries):
            table = InternTable.empty(2 * (len(self) + count))
            table.entries[: len(self)] = self.entries
            table.used[0] = len(self)
            _fill_slots(table)
            self._table = table
