"""Matches the start of a line against patterns such as `comm={text:1} pid={digits:2}`.

A field is `{kind:slot}`, or `{kind}` if it is not kept. All else stands for itself.
"""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.bits import byte_at
from lanescope.core.native.compiler import Array, helper, inlined, writes

# Above any byte. `text` is as short as the rest allows; `gap`, `tgid` and `flags` may be absent.
_KINDS = ("end", "text", "rest", "word", "digits", "gap", "tgid", "flags")
_END, _TEXT, _REST, _WORD, _DIGITS, _GAP, _TGID, _FLAGS = range(256, 256 + len(_KINDS))
_PIECE = re.compile(r"\{(\w+)(?::(\d+))?\}|(.)")
_SPACE, _MINUS, _OPEN, _CLOSE, _ZERO, _NINE = b" -()09"
NO_MATCH = _NOT_KEPT = -1


class Patterns(NamedTuple):
    """By pattern and step."""

    kinds: Annotated[Array, writes(np.int64, 2)]
    slots: Annotated[Array, writes(np.int64, 2)]

    @classmethod
    def of(cls, patterns: Sequence[str]) -> "Patterns":
        shape = len(patterns), max(map(len, patterns)) + 1
        kinds, slots = np.full(shape, _END, np.int64), np.full(shape, _NOT_KEPT, np.int64)
        for row, pattern in enumerate(patterns):
            for step, (kind, slot, literal) in enumerate(_PIECE.findall(pattern)):
                kinds[row, step] = ord(literal) if literal else _END + _KINDS.index(kind)
                slots[row, step] = int(slot or _NOT_KEPT)
        return cls(kinds, slots)


@inlined
def _is_digit(text: Array, at: int) -> bool:
    return _ZERO <= byte_at(text, at) <= _NINE


@inlined
def _field_end(kind: int, text: Array, start: int, end: int) -> int:
    """The byte at `end` is a line break."""
    at = start
    if kind == _REST:
        return end
    if kind == _GAP:
        while byte_at(text, at) == _SPACE:
            at += 1
        return at
    if kind == _DIGITS:
        at += byte_at(text, at) == _MINUS  # a deadline task's priority is -1
        while _is_digit(text, at):
            at += 1
        return at if at > start and _is_digit(text, at - 1) else NO_MATCH
    if kind == _TGID:
        if byte_at(text, at) != _OPEN:
            return at
        at += 1
        while _is_digit(text, at) or byte_at(text, at) == _SPACE or byte_at(text, at) == _MINUS:
            at += 1
        return at + 1 if byte_at(text, at) == _CLOSE else NO_MATCH
    if kind == _FLAGS and _is_digit(text, at):
        return at
    while at < end and byte_at(text, at) != _SPACE:
        at += 1
    return at if at > start else NO_MATCH


@helper
def match(
    patterns: Patterns, row: int, text: Array, at: int, end: int, starts: Array, lengths: Array
) -> int:
    """Returns where the match ends. Fills the slots of its fields, even if it fails later."""
    kinds, slots = patterns.kinds[row], patterns.slots[row]
    step, text_step, text_start, text_end = 0, NO_MATCH, 0, 0
    while kinds[step] != _END:
        kind, after = kinds[step], at
        if kind < _END:
            after = at + 1 if byte_at(text, at) == kind else NO_MATCH
        elif kind == _TEXT:
            text_step, text_start, text_end = step, at, at
        else:
            after = _field_end(kind, text, at, end)
        if after == NO_MATCH:
            if text_step == NO_MATCH or text_end >= end:
                return NO_MATCH
            # The latest text grows, up to the next place where the byte that follows it is.
            text_end += 1
            while text_end < end and byte_at(text, text_end) != kinds[text_step + 1]:
                text_end += 1
            step, at, after = text_step, text_start, text_end
        if slots[step] != _NOT_KEPT:
            starts[slots[step]], lengths[slots[step]] = at, after - at
        step, at = step + 1, after
    return at
