"""Finds the sound records of a log, and goes on from there when it has grown."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.native.bits import byte_at, word_at
from lanescope.core.native.compiler import I64, U8, Array, OutI64, inlined, kernel
from lanescope.core.plain_file import opened
from lanescope.core.text import Translate
from lanescope.core.training.framing import CRC_OFFSET, FOOTER, HEADER

LARGEST_RECORD = 10**9
_CHUNK, _SLACK, _WORD_MASK, _POLYNOMIAL = 1 << 22, 16, 0xFFFFFFFF, 0x82F63B78
# Of the scanner's state. A record that the file ends in is open, until a sound one follows it.
_IS_LOST, _OPEN_AT, _DAMAGED, _OVERSIZED, _NEXT, _NEEDED = range(6)
# Where the last header says that its record ends, and how many bytes no header has claimed.
_CLAIMED_END, _STRAY = 6, 7
_NONE = -1


class Batch(NamedTuple):
    """Some bytes of the file, from `offset`, and where payloads lie in them."""

    data: Array
    offset: int
    starts: Array
    sizes: Array


class Records:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._state = np.array([False, _NONE, 0, 0, 0, 0, 0, 0], np.int64)
        self._has_records = False

    @property
    def offset(self) -> int:
        """Where reading goes on."""
        return int(self._state[_NEXT])

    @property
    def ends_in_damage(self) -> bool:
        return bool(self._state[_IS_LOST])

    def batches(self) -> Iterator[Batch]:
        """Each is void once the next is asked for. Raises RefusedError."""
        state, data = self._state, np.empty(0, np.uint8)
        with opened(self.path) as file:
            end, state[_NEEDED] = os.fstat(file.fileno()).st_size, 0
            while (offset := self.offset) + HEADER <= end:
                wanted = min(max(_CHUNK, int(state[_NEEDED])), end - offset)
                if len(data) < wanted + _SLACK:
                    data = np.empty(wanted + _SLACK, np.uint8)
                file.seek(offset)
                if file.readinto(data[:wanted].data) < wanted:  # type: ignore[attr-defined]
                    break
                starts, sizes = np.empty(
                    (2, min(wanted, _CHUNK) // (HEADER + FOOTER) + 1), np.int64
                )
                count = _scan(data, wanted, end, LARGEST_RECORD, _CRC_TABLES, state, starts, sizes)
                self._has_records |= count > 0
                yield Batch(data, offset, starts[:count], sizes[:count])
        if state[_OPEN_AT] != _NONE:  # the writer may be in the middle of it
            state[[_NEXT, _OPEN_AT, _IS_LOST]] = state[_OPEN_AT], _NONE, False

    def payloads(self) -> Iterator[bytes]:
        for data, _, starts, sizes in self.batches():
            yield from (
                data[at : at + size].tobytes() for at, size in zip(starts, sizes, strict=True)
            )

    def count_damaged(self, count: int) -> None:
        """Records whose checksums hold, and whose content makes no sense."""
        self._state[_DAMAGED] += count

    def notices(self) -> list[Callable[[Translate], str]]:
        if self._state[_DAMAGED] and not self._has_records:
            return [RefusedError(self.path, "no_records").text]
        damaged, oversized, stray = self._state[[_DAMAGED, _OVERSIZED, _STRAY]].tolist()
        # Without their headers, nothing tells how many records the stray bytes were.
        counts = {"logs.stray" if stray else "logs.damaged": damaged, "logs.oversized": oversized}
        details = {"path": self.path, "bytes": f"{stray:,}"}

        def notice(key: str, count: int) -> Callable[[Translate], str]:
            return lambda translate: translate(key, count=f"{count:,}", **details)

        return [notice(key, count) for key, count in counts.items() if count]


def _crc_tables() -> Array:
    """For eight bytes at a time: table k is for a byte that has k others after it."""
    tables = np.empty((8, 256), np.int64)
    values = np.arange(256)
    for table in tables:
        for _ in range(8):
            values = values >> 1 ^ (values & 1) * _POLYNOMIAL
        table[:] = values
    return tables.ravel()


_CRC_TABLES = _crc_tables()


@inlined
def _holds(data: Array, at: int, size: int, tables: Array) -> bool:
    """Whether the checksum after these bytes is theirs. Calling a library for each is slower."""
    crc, end = _WORD_MASK, at + size
    while at + 8 <= end:
        word, crc = word_at(data, at) ^ crc, 0
        for place in range(8):
            crc ^= tables[np.uint64((7 - place) * 256 + (word >> 8 * place & 255))]
        at += 8
    for rest in range(at, end):
        crc = tables[np.uint64((crc ^ byte_at(data, rest)) & 255)] ^ crc >> 8
    crc ^= _WORD_MASK
    return ((crc >> 15 | crc << 17) + CRC_OFFSET ^ word_at(data, end)) & _WORD_MASK == 0


@kernel
def _scan(
    data: U8,
    length: int,
    file_size: int,
    largest: int,
    tables: I64,
    state: OutI64,
    starts: OutI64,
    sizes: OutI64,
) -> int:
    """After any fault it looks for the next header byte by byte, so no sound record is missed."""
    offset, at, count, state[_NEEDED] = state[_NEXT], 0, 0, 0
    while at + HEADER <= length and count < len(starts):
        size, is_header = word_at(data, at), _holds(data, at, 8, tables)
        whole = HEADER + size + FOOTER
        if is_header and not 0 <= size <= largest:
            state[_OVERSIZED] += state[_OPEN_AT] == _NONE
            at += whole if 0 < size < file_size - offset - at else HEADER
            state[_IS_LOST], state[_CLAIMED_END] = True, offset + at
        elif is_header and offset + at + whole > file_size:
            if state[_OPEN_AT] == _NONE:
                state[_OPEN_AT] = offset + at
            at, state[_IS_LOST] = at + HEADER, True
        elif is_header and at + whole > length:
            state[_NEEDED] = whole
            break
        elif is_header and _holds(data, at + HEADER, size, tables):
            state[_DAMAGED] += state[_OPEN_AT] != _NONE
            state[_IS_LOST], state[_OPEN_AT] = False, _NONE
            starts[count], sizes[count] = at + HEADER, size
            at, count, state[_CLAIMED_END] = at + whole, count + 1, offset + at + whole
        else:
            if state[_OPEN_AT] == _NONE:
                state[_DAMAGED] += is_header or offset + at == state[_CLAIMED_END]
                if is_header:
                    state[_CLAIMED_END] = offset + at + whole
                state[_STRAY] += offset + at >= state[_CLAIMED_END]
            at, state[_IS_LOST] = at + 1, True
    state[_NEXT] = offset + at
    return count
