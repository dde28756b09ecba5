"""Decimal text to numbers. Times never pass through a float."""

import numpy as np

from lanescope.core.native.bits import byte_at, multiply_add, word_at, wrapping_product
from lanescope.core.native.compiler import Array, helper, inlined
from lanescope.core.trace.schema import TIME_LIMIT
from lanescope.core.trace.trace_event.tokens import (
    LOWER_E,
    MINUS,
    PLUS,
    POINT,
    ZERO,
    skip_digits,
    skip_space,
)

INVALID = -(2**63)
NOT_A_NUMBER, EXACT, NEEDS_ROUNDING = range(3)
# Those that a float holds exactly.
_POWERS = np.array([float(10**k) for k in range(23)])


@inlined
def _append_digits(value: int, text: Array, at: int, end: int) -> int:
    while at + 8 <= end:
        word = word_at(text, at) - 0x3030303030303030
        word = (wrapping_product(word, 10) + (word >> 8)) & 0x00FF00FF00FF00FF
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF
        value = value * 100_000_000 + ((word * 10_000 + (word >> 32)) & 0xFFFFFFFF)
        at += 8
    while at < end:
        value = value * 10 + byte_at(text, at) - ZERO
        at += 1
    return value


@inlined
def _split(text: Array, start: int) -> tuple[bool, int, int, int]:
    """The sign, the first digit, the end of the whole part and the end of the fraction."""
    start = skip_space(text, start)
    negative = byte_at(text, start) == MINUS
    first = start + (negative or byte_at(text, start) == PLUS)
    point = skip_digits(text, first)
    last = skip_digits(text, point + 1) if byte_at(text, point) == POINT else point
    return negative, first, point, last


@helper
def _exponent(text: Array, first: int, point: int, last: int, end: int) -> int:
    """0 if there is none; INVALID if the text up to `end` is not a number."""
    if first == point and last <= point + 1:
        return INVALID
    exponent = 0
    if byte_at(text, last) | 32 == LOWER_E:
        negative = byte_at(text, last + 1) == MINUS
        digits = last + 1 + (negative or byte_at(text, last + 1) == PLUS)
        last = skip_digits(text, digits)
        if last == digits:
            return INVALID
        for at in range(digits, last):
            exponent = min(exponent * 10 + byte_at(text, at) - ZERO, 1 << 30)
        exponent = -exponent if negative else exponent
    return exponent if skip_space(text, last) >= end else INVALID


@helper
def _scale_slowly(text: Array, first: int, point: int, last: int, exponent: int) -> int:
    value, wanted = 0, point - first + exponent
    at = first
    while wanted >= 0 and (at < last or value):
        at += at == point
        digit = byte_at(text, at) - ZERO if at < last else 0
        if wanted == 0:
            return value + (digit >= 5)
        if value > TIME_LIMIT // 10:
            return INVALID
        value = value * 10 + digit
        wanted -= 1
        at += 1
    return value


@helper
def parse_time(text: Array, start: int, end: int) -> int:
    """Microseconds to nanoseconds, rounding half away from zero; or INVALID."""
    negative, first, point, last = _split(text, start)
    if last == end and 0 < point - first <= 16:
        value = _append_digits(0, text, first, point)
        if value > TIME_LIMIT // 1000:
            return INVALID
        for at in range(point + 1, point + 4):
            value = value * 10 + (byte_at(text, at) - ZERO if at < last else 0)
        value += point + 4 < last and byte_at(text, point + 4) >= ZERO + 5
    else:
        exponent = _exponent(text, first, point, last, end)
        if exponent == INVALID:
            return INVALID
        value = _scale_slowly(text, first, point, last, exponent + 3)
    if not 0 <= value <= TIME_LIMIT:
        return INVALID
    return -value if negative else value


@helper
def parse_integer(text: Array, start: int, end: int) -> int:
    """INVALID unless the text is a whole number of at most 18 digits."""
    negative, first, point, _ = _split(text, start)
    if point != end or not 0 < point - first <= 18:
        return INVALID
    value = _append_digits(0, text, first, point)
    return -value if negative else value


@inlined
def _divide(digits: int, divisor: float) -> tuple[bool, float]:
    """The nearest float to the quotient, and whether that is certain."""
    high = float(digits)
    quotient = high / divisor
    rest = (multiply_add(-quotient, divisor, high) + (digits - int(high))) / divisor
    value = quotient + rest * (1 + 1e-9)
    return value == quotient + rest * (1 - 1e-9), value


@helper
def parse_float(text: Array, start: int, end: int) -> tuple[int, float]:
    """Converts plain decimals of up to 18 digits, and leaves the rest to Python."""
    negative, first, point, last = _split(text, start)
    decimals, lead = max(last - point - 1, 0), first
    while lead < last and (lead == point or byte_at(text, lead) == ZERO):
        lead += 1
    is_plain = last == end and point - first + decimals > 0 and decimals < len(_POWERS)
    if is_plain and last - lead - (lead < point < last) <= 18:
        digits = _append_digits(_append_digits(0, text, first, point), text, point + 1, last)
        is_certain, value = _divide(digits, _POWERS[decimals])
        if is_certain:
            return EXACT, -value if negative else value
    valid = _exponent(text, first, point, last, end) != INVALID
    return NEEDS_ROUNDING if valid else NOT_A_NUMBER, 0.0
