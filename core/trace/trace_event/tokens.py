"""Steps over JSON, checking its grammar and building nothing.

Each function returns the position after what it read or, on an error at p, `~p`. The text must be
followed by SENTINEL, so running out of text is an error at or after its end and needs no test of
its own. Spare commas, control characters in strings and bare inf and nan are accepted.
"""

from lanescope.core.native.bits import (
    BLOCK,
    byte_at,
    bytes_between,
    short_word,
    trailing_zeros,
    word_of,
)
from lanescope.core.native.compiler import U8, Array, OutI64, OutU8, helper, inlined, kernel

SENTINEL = b'\0\0"' + bytes(2 * BLOCK)
MAX_DEPTH = 200
TOO_DEEP = -(2**62)
# An event cut inside a list takes all later events for its items. This many give it away.
_SWALLOWED_EVENTS = 1000

QUOTE, BACKSLASH, COMMA, COLON, MINUS, PLUS, POINT, ZERO, NINE = b'"\\,:-+.09'
OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY = b"{}[]"
LOWER_A, LOWER_E, LOWER_Z = b"aez"
TRUE, NULL, PHASE_KEY = map(word_of, (b"true", b"null", b"ph"))
_WORDS = tuple(map(word_of, (b"true", b"false", b"null", b"inf", b"nan", b"NaN", b"Infinity")))


@inlined
def skip_space(text: Array, at: int) -> int:
    while 0 < byte_at(text, at) <= 32:
        at += 1
    return at


@inlined
def skip_gap(text: Array, at: int) -> int:
    """Space and commas."""
    while byte_at(text, at) == COMMA or 0 < byte_at(text, at) <= 32:
        at += 1
    return at


@inlined
def skip_digits(text: Array, at: int) -> int:
    while True:
        count = trailing_zeros(~bytes_between(text, at, ZERO, NINE))
        at += count
        if count < BLOCK:
            return at


@inlined
def skip_string(text: Array, at: int) -> int:
    at += 1
    while True:
        quotes = bytes_between(text, at, QUOTE, QUOTE)
        escapes = bytes_between(text, at, BACKSLASH, BACKSLASH)
        if (quotes - 1) & ~quotes & escapes:
            at += trailing_zeros(escapes) + 2
        elif quotes:
            return at + trailing_zeros(quotes) + 1
        else:
            at += BLOCK


@helper
def _skip_rare_scalar(text: Array, at: int) -> int:
    """A number with an exponent, or a word."""
    if byte_at(text, at) == MINUS or byte_at(text, at) == PLUS:
        at += 1
    end = skip_digits(text, at)
    if end == at:
        while LOWER_A <= byte_at(text, end) | 32 <= LOWER_Z:
            end += 1
        return end if end - at <= 8 and short_word(text, at, end - at) in _WORDS else ~end
    if byte_at(text, end) == POINT:
        end = skip_digits(text, end + 1)
    if byte_at(text, end) | 32 != LOWER_E:
        return end
    at = end + 1 + (byte_at(text, end + 1) == MINUS or byte_at(text, end + 1) == PLUS)
    end = skip_digits(text, at)
    return end if end > at else ~end


@inlined
def _skip_scalar(text: Array, at: int) -> int:
    if byte_at(text, at) == QUOTE:
        return skip_string(text, at)
    digits = at + (byte_at(text, at) == MINUS)
    end = skip_digits(text, digits)
    if end > digits:
        if byte_at(text, end) == POINT:
            end = skip_digits(text, end + 1)
        if byte_at(text, end) | 32 != LOWER_E:
            return end
    return _skip_rare_scalar(text, at)


@inlined
def read_key(text: Array, at: int) -> tuple[int, int]:
    """The length of the key whose quote is at `at`, and the position of its value."""
    if byte_at(text, at) != QUOTE:
        return 0, ~at
    end = skip_string(text, at)
    colon = skip_space(text, end)
    if byte_at(text, colon) != COLON:
        return 0, ~colon
    return end - at - 2, skip_space(text, colon + 1)


@inlined
def next_item(text: Array, at: int, closer: int) -> int:
    """From the end of a value to the next item, or to the closing bracket."""
    if byte_at(text, at) != COMMA:
        at = skip_space(text, at)
        if byte_at(text, at) != COMMA:
            return at if byte_at(text, at) == closer else ~at
    return skip_gap(text, at + 1)


@helper
def _skip_container(text: Array, at: int, closers: Array, outer: int) -> int:
    depth = events = 0
    while at >= 0:
        first = byte_at(text, at)
        if first == OPEN_OBJECT or first == OPEN_ARRAY:  # noqa: SIM109
            if outer + depth == MAX_DEPTH:
                return TOO_DEEP
            closers[depth] = first + 2  # in ASCII, for both kinds of bracket
            depth += 1
            at = skip_gap(text, at + 1)
        else:
            at = _skip_scalar(text, at)
            if at >= 0:
                at = next_item(text, at, closers[depth - 1])
        while at >= 0 and byte_at(text, at) == closers[depth - 1]:
            depth -= 1
            if depth == 0:
                return at + 1
            at = next_item(text, at + 1, closers[depth - 1])
        if at >= 0 and closers[depth - 1] == CLOSE_OBJECT:
            length, value = read_key(text, at)
            events += length == 2 and short_word(text, at + 1, 2) == PHASE_KEY
            at = value if events < _SWALLOWED_EVENTS else ~at
    return at


@inlined
def skip_value(text: Array, at: int, closers: Array, outer: int) -> int:
    """`closers` is room for MAX_DEPTH bytes, and `outer` counts the brackets already open."""
    if byte_at(text, at) | 32 == OPEN_OBJECT:  # or OPEN_ARRAY
        return _skip_container(text, at, closers, outer)
    return _skip_scalar(text, at)


@kernel
def value_end(text: U8, closers: OutU8) -> int:
    return skip_value(text, 0, closers, 0)


@kernel
def find_closing(text: U8, state: OutI64) -> int:
    """Where a string or container ends, or -1 to be called again with more text.

    It only counts brackets, so the value may be of any size. `state` starts as three zeros.
    """
    depth, in_string, escaped = state[0], state[1], state[2]
    for at in range(len(text)):
        byte = text[at]
        if escaped:
            escaped = 0
        elif byte == QUOTE:
            in_string = 1 - in_string
        elif in_string:
            escaped = 1 if byte == BACKSLASH else 0
        elif byte | 32 == OPEN_OBJECT:
            depth += 1
        elif byte | 32 == CLOSE_OBJECT:
            depth -= 1
        if depth == 0 and not in_string:
            return at + 1
    state[0], state[1], state[2] = depth, in_string, escaped
    return -1
