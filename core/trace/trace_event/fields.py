"""Finds where the fields of one event lie, without converting any."""

from lanescope.core.native.bits import byte_at, short_word, word_at, word_of
from lanescope.core.native.compiler import Array, helper, inlined
from lanescope.core.trace.trace_event.tokens import (
    CLOSE_OBJECT,
    NULL,
    OPEN_OBJECT,
    QUOTE,
    next_item,
    read_key,
    skip_gap,
    skip_space,
    skip_value,
)

_KEYS = (
    *(b"ph", b"name", b"cat", b"pid", b"tid", b"ts", b"dur", b"args", b"id", b"id2", b"scope"),
    *(b"s", b"bp", b"bind_id", b"flow_in", b"flow_out"),
)
PH, NAME, CAT, PID, TID, TS, DUR, ARGS, ID, ID2, SCOPE = range(11)
INSTANT_SCOPE, BINDING_POINT, BIND_ID, FLOW_IN, FLOW_OUT = range(11, 16)
# CORRELATION comes from inside args. OTHER takes every key that the index does not use.
CORRELATION, OTHER = 16, 17
FIELD_COUNT = 18
_KEY_WORDS = tuple(map(word_of, _KEYS))
_USUAL_KEYS = tuple((len(key) + 3, word_of(b'"%b":' % key)) for key in _KEYS[: ID + 1])

_CORRELAT, _CONNECTI = word_of(b"correlat"), word_of(b"connecti")
_RELATION, _ATION_ID, _CTION_ID = map(word_of, (b"relation", b"ation_id", b"ction_id"))
_NULL_INITIAL = NULL & 0xFF


@inlined
def _field_of(text: Array, key: int, length: int) -> int:
    word = short_word(text, key, length) if length <= 8 else 0
    for field in range(len(_KEY_WORDS)):
        if word == _KEY_WORDS[field]:
            return field
    return OTHER


@inlined
def _read_field_key(text: Array, at: int) -> tuple[int, int]:
    """The field whose key is at `at`, and the position of its value.

    The usual keys are matched whole, so the processor runs ahead without waiting for their end.
    """
    word = word_at(text, at)
    for field in range(len(_USUAL_KEYS)):
        length, pattern = _USUAL_KEYS[field]
        if word & ((1 << 8 * length) - 1) == pattern:
            return field, skip_space(text, at + length)
    length, value = read_key(text, at)
    return _field_of(text, at + 1, length), value


@inlined
def _names_correlation(text: Array, key: int, length: int) -> bool:
    """Kineto's `correlation`, and Ascend's `connection_id` and `correlation_id`."""
    if not 11 <= length <= 14:
        return False
    head, tail = word_at(text, key), word_at(text, key + length - 8)
    if length == 13:
        return head == _CONNECTI and tail == _CTION_ID
    return head == _CORRELAT and tail == (_RELATION if length == 11 else _ATION_ID)


@inlined
def unquoted(text: Array, start: int, end: int) -> tuple[int, int]:
    quoted = byte_at(text, start) == QUOTE
    return start + quoted, end - quoted


@inlined
def _note(text: Array, spans: Array, field: int, start: int, end: int) -> int:
    """Stores a value's span, without quotes, and returns the field's bit. Null is absent."""
    spans[field, 0], spans[field, 1] = unquoted(text, start, end)
    return (byte_at(text, start) != _NULL_INITIAL) << field


@inlined
def _read_args(text: Array, at: int, spans: Array, closers: Array) -> tuple[int, int]:
    seen = 0
    at = skip_gap(text, at + 1)
    while at >= 0 and byte_at(text, at) != CLOSE_OBJECT:
        length, value = read_key(text, at)
        end = value if value < 0 else skip_value(text, value, closers, 2)
        if end < 0:
            return end, seen
        if _names_correlation(text, at + 1, length):
            seen = _note(text, spans, CORRELATION, value, end)
        at = next_item(text, end, CLOSE_OBJECT)
    return at + (at >= 0), seen


@inlined
def read_fields(text: Array, at: int, spans: Array, closers: Array) -> tuple[int, int]:
    """The end of the object at `at`, or an error; and a bit for each field now in `spans`."""
    seen = 0
    at = skip_gap(text, at + 1)
    while at >= 0 and byte_at(text, at) != CLOSE_OBJECT:
        field, value = _read_field_key(text, at)
        if value < 0:
            return value, seen
        if field == ARGS and byte_at(text, value) == OPEN_OBJECT:
            end, inner = _read_args(text, value, spans, closers)
            seen |= inner
        else:
            end = skip_value(text, value, closers, 1)
        if end < 0:
            return end, seen
        seen |= _note(text, spans, field, value, end)
        at = next_item(text, end, CLOSE_OBJECT)
    return at + (at >= 0), seen


@inlined
def is_null(text: Array, start: int) -> bool:
    """For a span without its quotes."""
    return short_word(text, start, 4) == NULL and byte_at(text, start - 1) != QUOTE


@inlined
def has(seen: int, field: int) -> bool:
    return seen >> field & 1 != 0


@inlined
def first_member(text: Array, spans: Array, seen: int, field: int) -> int:
    """The first key of a field that is an object; negative if there is none."""
    start = spans[field, 0]
    if not has(seen, field) or byte_at(text, start) != OPEN_OBJECT:
        return -1
    at = skip_gap(text, start + 1)
    is_string = byte_at(text, start - 1) == QUOTE
    return -1 if is_string or byte_at(text, at) == CLOSE_OBJECT else at


@helper
def read_member(text: Array, at: int, closers: Array) -> tuple[int, int, int, int]:
    """In a checked object: a key's length, its value's span, and the next key or -1."""
    length, value = read_key(text, at)
    end = skip_value(text, value, closers, 0)
    following = next_item(text, end, CLOSE_OBJECT)
    start, end = unquoted(text, value, end)
    return length, start, end, -1 if byte_at(text, following) == CLOSE_OBJECT else following
