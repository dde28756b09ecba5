"""Collects the values of some keys, from JSON text or from args that are decoded already."""

import threading
from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Annotated, Any

import numpy as np

from lanescope.core.native.bits import BLOCK, byte_at, bytes_between, short_word, word_of
from lanescope.core.native.compiler import I64, U8, Array, OutI64, OutU8, inlined, kernel, writes
from lanescope.core.native.interning import SLACK, Pool
from lanescope.core.table_text import json_text
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.trace.trace_event import tokens as t
from lanescope.core.trace.trace_event.fields import is_null, unquoted
from lanescope.core.trace.trace_event.numbers import INVALID, parse_integer
from lanescope.core.trace.trace_event.repair import decode_value

THREADS = 2
_ARGS_KEY, _ZERO = word_of(b"args"), ord("0")
# As the scanner has them.
_BLANKS = "".join(map(chr, range(ord(" ") + 1)))
# Where a value lies, with its quotes; an `end` of 0 if there is none.
_FOUND = np.dtype(
    [("start", "i8"), ("end", "i8"), ("number", "i8"), ("is_plain_string", "?")], True
)
_OutFound = Annotated[Array, writes(_FOUND, 2)]


class ArgValues:
    """For several threads. A later value replaces an earlier one."""

    def __init__(self, count: int, integers: Sequence[str], texts: Sequence[str]) -> None:
        self.integers = {key: np.full(count, MISSING, np.int64) for key in integers}
        self.codes = {key: np.full(count, NO_TEXT, np.int32) for key in texts}
        self.keys, self.pool = list(dict.fromkeys((*integers, *texts))), Pool()
        encoded = [key.encode() for key in self.keys]
        self._key_text = np.frombuffer(b"".join(encoded) + bytes(SLACK), np.uint8)
        self._key_starts = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        self._lock = threading.Lock()

    def put(self, row: int, args: Mapping[str, Any]) -> None:
        for key in self.keys:
            if args.get(key) is not None:
                self._put_decoded(key, np.array([row]), [args[key]], np.zeros(1, np.int64))

    def put_integers(self, key: str, rows: Array, numbers: Array) -> None:
        if key in self.codes:
            distinct, places = np.unique(numbers, return_inverse=True)
            self._put_decoded(key, rows, distinct.tolist(), places)
        else:
            self.integers[key][rows] = numbers

    def put_json(
        self, rows: Array, text: Array, starts: Array, limits: Array, in_events: bool = False
    ) -> Array:
        """Reads objects that are args, or events with args, and that end by their limits.

        SENTINEL must follow the text. Returns a flag for each object that could not be read.
        """
        found = np.zeros((len(self.keys), len(rows)), _FOUND)
        ends, closers = np.empty(len(rows), np.int64), np.empty(t.MAX_DEPTH, np.uint8)
        _find_all(text, starts, in_events, self._key_text, self._key_starts, closers, found, ends)
        is_read = (ends >= 0) & (ends <= limits)
        for key, of_key in zip(self.keys, found, strict=True):
            has_value = is_read & (of_key["end"] > 0)
            self._put_found(key, rows[has_value], text, of_key.compress(has_value))
        return ~is_read

    def _put_found(self, key: str, rows: Array, text: Array, found: Array) -> None:
        start, end, is_number = found["start"], found["end"], found["number"] != INVALID
        is_done = np.ones(len(rows), np.bool_)
        if key in self.integers:
            self.integers[key][rows] = found["number"]
            is_done &= is_number
        if key in self.codes:
            quotes = found["is_plain_string"].astype(np.int64)
            # A sign or a leading zero may not be how JSON spells the number.
            is_done &= found["is_plain_string"] | (is_number & (text[start] > _ZERO))
            spans = (start + quotes)[is_done], (end - start - 2 * quotes)[is_done]
            with self._lock:
                self.codes[key][rows[is_done]] = self.pool.add_spans(text, *spans)
        if not is_done.all():
            distinct = Pool()
            places = distinct.add_spans(text, start[~is_done], (end - start)[~is_done])
            decoded = [decode_value(distinct.get(code)) for code in range(len(distinct))]
            self._put_decoded(key, rows[~is_done], decoded, places)

    def _put_decoded(self, key: str, rows: Array, values: list[Any], places: Array) -> None:
        if key in self.integers:
            self.integers[key][rows] = np.array(list(map(_integer, values)), np.int64)[places]
        if key in self.codes:
            texts = [each if isinstance(each, str) else json_text(each) for each in values]
            with self._lock:
                codes = self.pool.add_all([each.encode(errors="replace") for each in texts])
            self.codes[key][rows] = codes[places]


def _integer(value: object) -> int:
    try:
        number = Decimal(str(value).strip(_BLANKS))
        fits = number.copy_abs() < -MISSING and number == number.to_integral_value()
    except InvalidOperation:
        return MISSING
    return int(number) if fits else MISSING


@inlined
def _has_escape(text: Array, start: int, end: int) -> bool:
    for at in range(start, end, BLOCK):
        if bytes_between(text, at, t.BACKSLASH, t.BACKSLASH) & (1 << min(end - at, BLOCK)) - 1:
            return True
    return False


@inlined
def _key_number(text: Array, at: int, length: int, key_text: Array, key_starts: Array) -> int:
    for key in range(len(key_starts) - 1):
        if key_starts[key + 1] - key_starts[key] == length:
            same = 0
            while same < length and short_word(text, at + same, length - same) == short_word(
                key_text, key_starts[key] + same, length - same
            ):
                same += 8
            if same >= length:
                return key
    return -1


@inlined
def _note(found: Any, text: Array, start: int, end: int) -> None:
    found.start, found.end = start, 0 if is_null(text, start) else end
    first, last = unquoted(text, start, end)
    found.number = parse_integer(text, first, last)
    found.is_plain_string = first > start and not _has_escape(text, first, last)


@kernel
def _find_all(
    text: U8,
    starts: I64,
    in_events: bool,
    key_text: U8,
    key_starts: I64,
    closers: OutU8,
    found: _OutFound,
    ends: OutI64,
) -> None:
    """An end is negative for an object with a fault, or with a key that has to be unescaped."""
    for row, start in enumerate(starts):
        in_args, at = not in_events, t.skip_space(text, start)
        at = t.skip_gap(text, at + 1) if byte_at(text, at) == t.OPEN_OBJECT else -1
        while at >= 0:
            if byte_at(text, at) == t.CLOSE_OBJECT:
                if not (in_events and in_args):
                    break
                in_args, at = False, t.next_item(text, at + 1, t.CLOSE_OBJECT)
                continue
            length, value = t.read_key(text, at)
            opens_args = not in_args and length == 4 and short_word(text, at + 1, 4) == _ARGS_KEY
            if opens_args and byte_at(text, value) == t.OPEN_OBJECT:
                in_args, at = True, t.skip_gap(text, value + 1)
                continue
            end = value if value < 0 else t.skip_value(text, value, closers, 1)
            if end >= 0 and in_args:
                key = _key_number(text, at + 1, length, key_text, key_starts)
                if key >= 0:
                    _note(found[key, row], text, value, end)
                elif _has_escape(text, at + 1, at + 1 + length):
                    end = -1
            at = end if end < 0 else t.next_item(text, end, t.CLOSE_OBJECT)
        ends[row] = at + (at >= 0)
