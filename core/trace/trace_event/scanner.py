"""The compiled loop over events. It hands anything unusual back to its caller."""

from lanescope.core.native.bits import BLOCK, byte_at, bytes_between, trailing_zeros
from lanescope.core.native.compiler import Array, inlined, kernel
from lanescope.core.trace.trace_event import emitter, tokens
from lanescope.core.trace.trace_event.emitter import Workspace, add_record, emit
from lanescope.core.trace.trace_event.fields import read_fields
from lanescope.core.trace.trace_event.tokens import (
    CLOSE_ARRAY,
    OPEN_OBJECT,
    QUOTE,
    skip_gap,
    skip_space,
)

# Why `scan` returned.
REACHED_STOP, CLOSED, BROKEN, TOO_DEEP, FULL = range(5)


@inlined
def _next_object(text: Array, at: int, stop: int, end: int) -> int:
    while at < stop:
        braces = bytes_between(text, at, OPEN_OBJECT, OPEN_OBJECT)
        at += trailing_zeros(braces) if braces else BLOCK
        if braces and at < stop:
            key = skip_space(text, at + 1)
            if byte_at(text, key) == QUOTE or key >= end:
                return at
            at += 1
    return stop


@kernel
def scan(
    w: Workspace, at: int, stop: int, end: int, base: int, seeking: bool
) -> tuple[int, int, int, int]:
    """Reads the events that start in `w.text[at:stop]`. The text goes on to `end`.

    `base` turns a position into a file offset. While `seeking`, all that precedes the first usable
    event is passed over. Returns the reason, the position, the position of a BROKEN event's error,
    and where seeking ended or -1.
    """
    found = -1
    while True:
        at = _next_object(w.text, at, stop, end) if seeking else skip_gap(w.text, at)
        if at >= stop:
            return REACHED_STOP, at, at, found
        if byte_at(w.text, at) != OPEN_OBJECT:
            return CLOSED if byte_at(w.text, at) == CLOSE_ARRAY else BROKEN, at, at, found
        after, seen = read_fields(w.text, at, w.spans, w.closers)
        if after == tokens.TOO_DEEP:
            if not seeking:
                return TOO_DEEP, at, at, found
            at += 1
            continue
        if after < 0:
            return BROKEN, at, ~after, found
        outcome = emit(w, seen, base + at)
        if outcome == emitter.FULL:
            return FULL, at, at, found
        if seeking:
            if outcome == emitter.REJECTED:
                at += 1
                continue
            seeking, found = False, at
        elif outcome == emitter.REJECTED and skip_gap(w.text, at + 1) != after - 1:
            add_record(w, emitter.SKIPPED, base + at)
        at = after
