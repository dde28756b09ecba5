"""Turns a column of CSV cells into numbers."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.bits import byte_at
from lanescope.core.native.compiler import I64, U8, Array, OutF64, OutI64, inlined, kernel
from lanescope.core.tables.column import MISSING

_ZERO, _NINE, _POINT, _MINUS, _PLUS, _LOWER_E, _UPPER_E = b"09.-+eE"
_LARGEST = 2**63 - 1
_TENS = np.array([float(10**power) for power in range(309)])
# A spreadsheet keeps this many digits, and abridges numbers that have this many.
_KEPT_DIGITS, _ABRIDGED_DIGITS = 15, 12
# So many times in a row do not end in 0.000 by chance.
_TELLING_COUNT = 32
# Counts of cells: such as 1.69512E+15; longer than a spreadsheet keeps; and of the long ones,
# those that use the further digits, and those that show decimals.
_ABRIDGED, _LONG, _PRECISE, _WITH_DECIMALS = range(4)


class _Digits(NamedTuple):
    """A number's text. `size` is 0 if it is no number."""

    first: int
    size: int
    # How many digits stand before the decimal sign as written, and once the exponent is applied.
    written_whole: int
    whole: int
    sign: int


def new_tally() -> Array:
    return np.zeros(4, np.int64)


def shows_rounding(tally: Array) -> bool:
    """Whether the cells that `read_scaled` tallied lost digits in a spreadsheet."""
    is_telling = not tally[_WITH_DECIMALS] or tally[_LONG] >= _TELLING_COUNT
    return bool(tally[_ABRIDGED] or (tally[_LONG] and not tally[_PRECISE] and is_telling))


@inlined
def _after_digits(text: Array, at: int, end: int) -> int:
    while at < end and _ZERO <= byte_at(text, at) <= _NINE:
        at += 1
    return at


@inlined
def _signed(text: Array, at: int) -> tuple[int, int]:
    byte = byte_at(text, at)
    return (-1 if byte == _MINUS else 1), (at + 1 if byte in (_MINUS, _PLUS) else at)


@inlined
def _digits(text: Array, start: int, end: int, decimal_sign: int) -> _Digits:
    sign, first = _signed(text, start)
    at = _after_digits(text, first, end)
    size = written_whole = at - first
    if at < end and byte_at(text, at) in (_POINT, decimal_sign):
        at = _after_digits(text, at + 1, end)
        size = at - first - 1
    exponent = 0
    if at < end and byte_at(text, at) in (_LOWER_E, _UPPER_E):
        direction, exponent_start = _signed(text, at + 1)
        at = _after_digits(text, exponent_start, min(end, exponent_start + 2))
        for place in range(exponent_start, at):
            exponent = 10 * exponent + direction * (byte_at(text, place) - _ZERO)
        size *= at > exponent_start
    is_number = at == end and size <= len(_TENS) // 2
    return _Digits(first, size * is_number, written_whole, written_whole + exponent, sign)


@inlined
def _digit(text: Array, number: _Digits, place: int) -> int:
    if place < 0 or place >= number.size:
        return 0
    return byte_at(text, number.first + place + (place >= number.written_whole)) - _ZERO


@inlined
def _count_in(tally: Array, text: Array, number: _Digits) -> None:
    tally[_ABRIDGED] += number.size < number.whole
    if number.whole > _KEPT_DIGITS:
        further = 0
        for place in range(_KEPT_DIGITS, number.size):
            further |= _digit(text, number, place)
        tally[_LONG] += 1
        tally[_PRECISE] += further > 0
        tally[_WITH_DECIMALS] += number.size > number.whole


@kernel
def read_scaled(
    text: U8, starts: I64, lengths: I64, decimal_sign: int, factor: int, out: OutI64, tally: OutI64
) -> int:
    """Exact, rounded half up. Gives the first row that is no number or too large, else -1."""
    limit = _LARGEST // factor - 1
    for row in range(len(starts)):
        if not lengths[row]:
            out[row] = MISSING
            continue
        number = _digits(text, starts[row], starts[row] + lengths[row], decimal_sign)
        whole = halves = 0
        for place in range(number.whole):
            if whole >= _LARGEST // 10:
                return row
            whole = 10 * whole + _digit(text, number, place)
        if not number.size or whole > limit:
            return row
        # Long multiplication from the right, which no number of decimals overflows.
        for place in range(number.size - 1, number.whole - 1, -1):
            halves = (2 * factor * _digit(text, number, place) + halves) // 10
        out[row] = number.sign * (whole * factor + (halves + 1) // 2)
        if number.whole >= _ABRIDGED_DIGITS and whole:
            _count_in(tally, text, number)
    return -1


@kernel
def read_reals(text: U8, starts: I64, lengths: I64, decimal_sign: int, out: OutF64) -> int:
    """The nearest float for up to 15 digits. Gives the first row that is no number, else -1."""
    for row in range(len(starts)):
        if not lengths[row]:
            out[row] = np.nan
            continue
        number = _digits(text, starts[row], starts[row] + lengths[row], decimal_sign)
        if not number.size:
            return row
        value = used = 0
        while used < number.size and value < _LARGEST // 10:
            value, used = 10 * value + _digit(text, number, used), used + 1
        power = number.whole - used
        out[row] = number.sign * (value * _TENS[power] if power > 0 else value / _TENS[-power])
    return -1
