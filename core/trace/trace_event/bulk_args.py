"""The args of every slice as plain text, for searching: one pass over the file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lanescope.core.native.bits import byte_at, short_word
from lanescope.core.native.compiler import I64, U8, Array, OutU8, inlined, kernel
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import PART_SIZE
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event import tokens as t
from lanescope.core.trace.trace_event.repair import decode_string
from lanescope.core.trace.trace_event.tokens import SENTINEL

_WINDOW, _OVERHANG = 4 << 20, 1 << 18
_ARGS_KEY = int.from_bytes(b"args", "little")
_UNREAD = "\x01"
_NEWLINE, _SPACE = b"\n "


def args_texts(trace: Trace, files: list[Path]) -> Iterator[tuple[int, str | None]]:
    """A line "name: value" for each arg. None for an event that needs the slow path."""
    offsets, ids = _events(trace)
    for part, path in enumerate(files):
        low, end = offsets.searchsorted([part * PART_SIZE, (part + 1) * PART_SIZE])
        with Source(path) as source:
            while low < end:
                high = min(int(offsets.searchsorted(offsets[low] + _WINDOW)), end)
                text = source.read(int(offsets[low]) % PART_SIZE, _WINDOW + _OVERHANG)
                lines = _lines(text, offsets[low:high] - offsets[low])
                yield from zip(ids[low:high].tolist(), lines, strict=True)
                low = high


def _events(trace: Trace) -> tuple[Array, Array]:
    """The offset of each event that can have args, ascending, and its slice."""
    ids = np.argsort(trace.columns.offset, kind="stable")
    offsets, ends = trace.columns.offset[ids], trace.columns.end_events
    if len(ends):
        ids = np.concatenate([ids, ids[offsets.searchsorted(ends["begin"])]])
        offsets = np.concatenate([offsets, ends["end"]])
        order = np.argsort(offsets, kind="stable")
        offsets, ids = offsets[order], ids[order]
    return offsets, ids


def _lines(text: bytes, starts: Array) -> list[str | None]:
    out, closers = (
        np.empty(2 * len(text) + 2 * len(starts), np.uint8),
        np.empty(t.MAX_DEPTH, np.uint8),
    )
    size = _render(np.frombuffer(text + SENTINEL, np.uint8), starts, closers, out)
    lines = out[: size - 1].tobytes().decode(errors="replace").split("\0")
    return [
        None if line == _UNREAD else _unescaped(line) if "\\" in line else line for line in lines
    ]


def _unescaped(line: str) -> str | None:
    """With an invalid escape in it, each of its strings has to be read apart."""
    text = decode_string(line.encode())
    return None if text == line else text


@inlined
def _find_args(text: Array, at: int, closers: Array) -> tuple[int, int]:
    """The span of an event's args: empty if it has none, negative if it cannot be read."""
    found = 0, 0
    at = t.skip_gap(text, at + 1)
    while at >= 0 and byte_at(text, at) != t.CLOSE_OBJECT:
        length, value = t.read_key(text, at)
        end = value if value < 0 else t.skip_value(text, value, closers, 1)
        if end >= 0 and length == 4 and short_word(text, at + 1, 4) == _ARGS_KEY:
            found = value, end
        at = end if end < 0 else t.next_item(text, end, t.CLOSE_OBJECT)
    return found if at >= 0 else (-1, -1)


@kernel
def _render(text: U8, starts: I64, closers: OutU8, out: OutU8) -> int:
    """Drops quotes, the outer braces and layout. Each event's text ends in a zero byte."""
    size = 0
    for start in starts:
        at, end = _find_args(text, start, closers)
        if at < 0 or size + 2 * (end - at) + 2 * len(starts) > len(out):
            out[size], at = 1, end
            size += 1
        depth = 0
        while at < end:
            byte = byte_at(text, at)
            following = t.skip_string(text, at) if byte == t.QUOTE else at + 1
            depth += byte | 32 == t.OPEN_OBJECT
            if byte == t.QUOTE:
                for inside in range(at + 1, following - 1):
                    out[size] = max(byte_at(text, inside), 2)
                    size += 1
            elif byte == t.COMMA and depth == 1:
                out[size] = _NEWLINE
                size += 1
            elif byte > _SPACE and (
                depth != 1 or (byte != t.OPEN_OBJECT and byte != t.CLOSE_OBJECT)
            ):
                out[size], out[size + 1] = byte, _SPACE
                size += 1 + (byte == t.COLON or byte == t.COMMA)
            depth -= byte | 32 == t.CLOSE_OBJECT
            at = following
        out[size] = 0
        size += 1
    return size
