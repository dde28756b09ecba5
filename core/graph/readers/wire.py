"""Walks a protobuf message where it lies in its file, so that weights are stepped over."""

from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

VARINT, SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_LONGEST_HEAD, _WINDOW = 20, 1 << 15
# A field up to this size is kept without a look at what it holds. It fits two bytes of length.
_SMALL = 2048
_DEEPEST = 100


class WireError(Exception):
    """The bytes are no message."""


class CutError(WireError):
    """The message ends within a field."""


class Field(NamedTuple):
    number: int
    wire_type: int
    # Where its value lies.
    start: int
    end: int


def field_at(file: BinaryIO, offset: int) -> Field:
    file.seek(offset)
    head = file.read(_LONGEST_HEAD)
    key, start = _varint(head, 0)
    number, wire_type = divmod(key, 8)
    if not number or wire_type not in (VARINT, SIZED, *_FIXED_SIZES):
        raise WireError
    if wire_type in _FIXED_SIZES:
        end = start + _FIXED_SIZES[wire_type]
    else:
        size, end = _varint(head, start)
        if wire_type == SIZED:
            start, end = end, end + size
    return Field(number, wire_type, offset + start, offset + end)


def fields(file: BinaryIO, start: int, end: int) -> Iterator[Field]:
    """The last may reach beyond the end."""
    while start < end:
        field = field_at(file, start)
        yield field
        start = field.end


def without_weights(file: BinaryIO, start: int, end: int, message: Any, depth: int = 0) -> bytes:
    """`message` is a descriptor. Large fields go if it lacks them or calls them `*_data`."""
    if depth > _DEEPEST:
        raise WireError
    kept = []
    while start < end:
        file.seek(start)
        window = file.read(min(_WINDOW, end - start))
        if size := _small_fields(window):
            kept.append(window[:size])
            start += size
            continue
        field = field_at(file, start)
        if field.end > end:
            raise WireError if depth else CutError
        known = message.fields_by_number.get(field.number)
        is_large = field.end - field.start > _SMALL
        if is_large and known and known.message_type:
            inner = without_weights(file, field.start, field.end, known.message_type, depth + 1)
            kept += [_encoded(field.number * 8 + SIZED), _encoded(len(inner)), inner]
        elif not is_large or (known and not known.name.endswith("_data")):
            file.seek(start)
            kept.append(file.read(field.end - start))
        start = field.end
    return b"".join(kept)


def _small_fields(window: bytes) -> int:
    """How many bytes at its start are whole small fields with a key of one byte."""
    at, length = 0, len(window)
    while at + 2 < length:
        key, size = window[at], window[at + 1]
        wire_type = key & 7
        if not 8 <= key < 128:
            break
        if wire_type == SIZED:
            size = size + 2 if size < 128 else size - 125 + (window[at + 2] << 7)
        elif wire_type == VARINT:
            size = _varint(window[at : at + _LONGEST_HEAD] + b"\0", 1)[1]
        else:
            size = 1 + _FIXED_SIZES.get(wire_type, _SMALL)
        if size > _SMALL or at + size > length:
            break
        at += size
    return at


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for index, byte in enumerate(data[start : start + 10]):
        value |= (byte & 127) << 7 * index
        if byte < 128:
            return value, start + index + 1
    raise CutError if len(data) < start + 10 else WireError


def _encoded(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _encoded(number >> 7)
