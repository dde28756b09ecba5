"""Finds the cells in a block of CSV text, as the csv module and `ProfileCsv` would."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.bits import (
    BLOCK,
    byte_at,
    bytes_between,
    short_word,
    trailing_zeros,
    word_of,
)
from lanescope.core.native.compiler import I64, U8, Array, OutI64, OutU8, inlined, kernel, writes

_Grid = Annotated[Array, writes(np.int64, 2)]
_QUOTE, _SPACE, _TAB, _LINE_FEED, _RETURN = b'" \t\n\r'
_UPPER_NONE, _LOWER_NONE = word_of(b"N/A"), word_of(b"n/a")


class Cells(NamedTuple):
    """Spans of `text`, by slot and row. A cell without a value has length 0."""

    text: Array
    starts: Array
    lengths: Array
    # What follows the last whole row.
    rest: bytes
    # How many cells the last whole row has.
    last_width: int


def split_cells(block: bytes, delimiter: str, slots: Array, slot_count: int) -> Cells:
    """`slots` gives each column of the file its slot, or -1 if it is not wanted."""
    text = np.zeros(len(block) + BLOCK, np.uint8)
    text[: len(block)] = np.frombuffer(block, np.uint8)
    shape = slot_count, _count_lines(text, len(block)) + 1
    starts, lengths = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    rows, end, width = _split(text, len(block), ord(delimiter), slots, starts, lengths)
    for slot in range(slot_count):
        _clean(text, starts[slot, :rows], lengths[slot, :rows])
    return Cells(text, starts[:, :rows], lengths[:, :rows], block[end:], width)


@inlined
def _places_of(text: Array, at: int, byte: int) -> int:
    return bytes_between(text, at, byte, byte)


@inlined
def _line_ends(text: Array, at: int) -> int:
    return _places_of(text, at, _LINE_FEED) | _places_of(text, at, _RETURN)


@kernel
def _count_lines(text: U8, size: int) -> int:
    """Not those that are empty."""
    count, previous = 0, -1
    for base in range(0, size, BLOCK):
        found = _line_ends(text, base)
        while found:
            at = base + trailing_zeros(found)
            count += at > previous + 1
            previous, found = at, found & (found - 1)
    return count


@inlined
def _after_spaces(text: Array, at: int) -> int:
    while byte_at(text, at) == _SPACE:
        at += 1
    return at


@kernel
def _split(
    text: U8, size: int, delimiter: int, slots: I64, starts: _Grid, lengths: _Grid
) -> tuple[int, int, int]:
    """The number of whole rows, where they end, and the width of the last."""
    row = row_start = cell_start = column = width = 0
    is_quoted, closed_at = False, -2
    for base in range(0, size, BLOCK):
        found = _line_ends(text, base) | _places_of(text, base, delimiter)
        found |= _places_of(text, base, _QUOTE)
        while found:
            at = base + trailing_zeros(found)
            found &= found - 1
            byte = byte_at(text, at)
            if byte == _QUOTE:
                if is_quoted:
                    is_quoted, closed_at = False, at
                else:
                    is_quoted = at == closed_at + 1 or at == _after_spaces(text, cell_start)
            elif not is_quoted:
                if column < len(slots) and slots[column] >= 0:
                    starts[slots[column], row] = cell_start
                    lengths[slots[column], row] = at - cell_start
                column, cell_start = column + 1, at + 1
                if byte != delimiter:
                    if at > row_start:
                        row, width = row + 1, column
                    column, row_start = 0, cell_start
    return row, row_start, width


@inlined
def _is_blank(byte: int) -> bool:
    return byte == _SPACE or _TAB <= byte <= _RETURN


@inlined
def _stripped(text: Array, start: int, end: int) -> tuple[int, int]:
    while start < end and _is_blank(byte_at(text, start)):
        start += 1
    while start < end and _is_blank(byte_at(text, end - 1)):
        end -= 1
    return start, end


@inlined
def _unquote(text: Array, start: int, end: int) -> int:
    """In place. Gives the new end."""
    at, out, is_quoted = start + 1, start, True
    while at < end:
        byte = byte_at(text, at)
        at += 1
        if is_quoted and byte == _QUOTE:
            if at == end or byte_at(text, at) != _QUOTE:
                is_quoted = False
                continue
            at += 1
        text[out] = byte
        out += 1
    return out


@kernel
def _clean(text: OutU8, starts: OutI64, lengths: OutI64) -> None:
    for row in range(len(starts)):
        if not lengths[row]:
            continue
        start, end = _after_spaces(text, starts[row]), starts[row] + lengths[row]
        if byte_at(text, start) == _QUOTE:
            end = _unquote(text, start, end)
        start, end = _stripped(text, start, end)
        # Shapes are quoted twice.
        if end - start > 1 and byte_at(text, start) == byte_at(text, end - 1) == _QUOTE:
            start, end = _stripped(text, start + 1, end - 1)
        if end - start == 3 and short_word(text, start, 3) in (_UPPER_NONE, _LOWER_NONE):
            end = start
        starts[row], lengths[row] = start, end - start
