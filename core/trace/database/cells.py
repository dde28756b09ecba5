"""Turns a column of cells into an array: at once if SQLite could join them, else one by one."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from typing import Any

import numpy as np

from lanescope.core.native.bits import byte_at
from lanescope.core.native.compiler import U8, Array, OutI64, kernel
from lanescope.core.trace.schema import NO_CORRELATION

# An integer cell without a value. A missing id is thus no correlation.
NULL = NO_CORRELATION
SEPARATOR = b"\x1f"
_SEPARATOR, _MINUS, _ZERO = SEPARATOR[0], *b"-0"
_LARGEST = 2**63 - 1


def split_integers(joined: bytes, count: int) -> Array | None:
    """None unless the text is just `count` plain integers or empty cells."""
    values = np.empty(count, np.int64)
    return values if _parse(np.frombuffer(joined, np.uint8), values) else None


def split_reals(joined: bytes, count: int) -> Array | None:
    """Whole numbers only: SQLite prints too few digits of others."""
    values = split_integers(joined, count)
    return None if values is None else np.where(values == NULL, np.nan, values)


def split_texts(joined: bytes, count: int) -> Array | None:
    cells = joined.split(SEPARATOR)
    return np.array(cells, object) if len(cells) == count else None


def to_integers(cells: Sequence[Any]) -> Array:
    return np.fromiter(map(to_integer, cells), np.int64, len(cells))


def to_reals(cells: Sequence[Any]) -> Array:
    return np.fromiter(map(to_real, cells), np.float64, len(cells))


def to_texts(cells: Sequence[Any]) -> Array:
    return np.array([to_text(cell).encode() for cell in cells], object)


def to_integer(cell: Any) -> int:
    if isinstance(cell, int):
        return cell
    try:
        number = Decimal(cell)
        return int(number.to_integral(ROUND_HALF_UP)) if number.copy_abs() <= _LARGEST else NULL
    except (InvalidOperation, TypeError):
        return NULL


def to_real(cell: Any) -> float:
    try:
        return float(cell)
    except (ValueError, TypeError, OverflowError):
        return np.nan


def to_text(cell: Any) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if cell is None else str(cell)


@kernel
def _parse(text: U8, values: OutI64) -> bool:
    at, end = 0, len(text)
    for index in range(len(values)):
        negative = at < end and byte_at(text, at) == _MINUS
        first = at = at + negative
        value = 0
        while at < end and byte_at(text, at) != _SEPARATOR:
            digit = byte_at(text, at) - _ZERO
            if digit < 0 or digit > 9:
                return False
            if value >= _LARGEST // 10 and (value > _LARGEST // 10 or digit > _LARGEST % 10):
                return False
            value = 10 * value + digit
            at += 1
        values[index] = NULL if at == first else -value if negative else value
        at += 1
    return at == end + 1
