"""The JSON around the events: where they start, and the file's other top-level keys."""

import re
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event.repair import decode_string
from lanescope.core.trace.trace_event.tokens import find_closing

_WINDOW = 1 << 20
_GAP = re.compile(rb"[\s,]*")
_KEY = re.compile(rb'"((?:[^"\\]|\\.)*)"\s*:\s*')
_CUT_KEY = re.compile(rb'"[^"]*"?\s*')
_SCALAR = re.compile(rb"[-+.\w]+")
_PHASE = re.compile(rb'"ph"\s*:\s*"')
_ARRAY_END = re.compile(rb'\]\s*(?:\}|,\s*"[^"]*"\s*:)')


class Shape(Enum):
    ARRAY = auto()
    OBJECT = auto()
    LINES = auto()


class Stop(Enum):
    """Where reading the top-level keys ended."""

    EVENTS = auto()
    EVENT_KEY = auto()
    CLOSED = auto()
    CUT = auto()
    BROKEN = auto()


@dataclass
class Opening:
    shape: Shape
    offset: int
    damaged: bool = False


class Envelope:
    def __init__(self, source: Source) -> None:
        self._source = source
        # Each key's JSON text. A very large value is replaced by its offset and size.
        self.keys: dict[str, str] = {}

    def open(self) -> Opening | None:
        """None if the file has neither shape."""
        start = self.skip_gap(3 if self._source.read(0, 3) == b"\xef\xbb\xbf" else 0)
        first = self._source.read(start, 1)
        if first != b"{":
            return Opening(Shape.ARRAY, start + 1) if first == b"[" else None
        stop, offset = self.read_keys(start + 1)
        if stop == Stop.EVENTS:
            return Opening(Shape.OBJECT, offset)
        head = self._source.read(start, _WINDOW)
        is_whole_file = stop == Stop.CLOSED and self.is_end(offset)
        if stop == Stop.EVENT_KEY or (not is_whole_file and _PHASE.search(head)):
            self.keys.clear()
            if stop != Stop.EVENT_KEY and b'"traceEvents"' in head:
                return Opening(Shape.OBJECT, start + 1, damaged=True)
            return Opening(Shape.LINES, start)
        return None

    def skip_gap(self, offset: int) -> int:
        while window := self._source.read(offset, 4096):
            gap = _GAP.match(window)
            if gap and gap.end() < len(window):
                return offset + gap.end()
            offset += len(window)
        return offset

    def is_end(self, offset: int) -> bool:
        return not self._source.read(self.skip_gap(offset), 1)

    def read_keys(self, offset: int) -> tuple[Stop, int]:
        while True:
            offset = self.skip_gap(offset)
            window = self._source.read(offset, 4096)
            if window.startswith(b"}"):
                return Stop.CLOSED, offset + 1
            key = _KEY.match(window)
            if not key:
                is_cut = not window or _CUT_KEY.fullmatch(window)
                return Stop.CUT if is_cut else Stop.BROKEN, offset
            value = self.skip_gap(offset + key.end())
            if key[1] == b"ph":
                return Stop.EVENT_KEY, offset
            if key[1] == b"traceEvents" and self._source.read(value, 1) == b"[":
                return Stop.EVENTS, value + 1
            end = self._value_end(value)
            if end is None:
                return Stop.CUT, offset
            if end == value:
                return Stop.BROKEN, offset
            self.keys[decode_string(key[1])] = (
                self._source.read(value, end - value).decode(errors="replace")
                if end - value <= _WINDOW
                else f'{{"offset": {value}, "bytes": {end - value}}}'
            )
            offset = end

    def closes_after(self, damage: int, shape: Shape) -> bool:
        """Whether the file ends properly after a broken last event. Reads the keys there."""
        start = max(damage, self._source.size - _WINDOW)
        tail = self._source.read(start, _WINDOW)
        if shape != Shape.OBJECT:
            return shape == Shape.LINES or tail.rstrip().endswith(b"]")
        for bracket in _ARRAY_END.finditer(tail):
            trailer = Envelope(self._source)
            stop, end = trailer.read_keys(start + bracket.start() + 1)
            if stop == Stop.CLOSED and trailer.is_end(end):
                self.keys |= trailer.keys
                return True
        return False

    def _value_end(self, offset: int) -> int | None:
        """None if the file ends first. A number at the very end may have lost digits."""
        window = self._source.read(offset, 4096)
        if window[:1] not in (b'"', b"{", b"["):
            scalar = _SCALAR.match(window)
            length = scalar.end() if scalar else 0
            return offset + length if length < len(window) else None
        state = np.zeros(3, np.int64)
        while window:
            end = find_closing(np.frombuffer(window, np.uint8), state)
            if end >= 0:
                return offset + end
            offset += len(window)
            window = self._source.read(offset, _WINDOW)
        return None
