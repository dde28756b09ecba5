"""Reads one event back from its offset."""

from typing import Any

import numpy as np

from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event import repair
from lanescope.core.trace.trace_event.tokens import MAX_DEPTH, SENTINEL, TOO_DEEP, value_end

MAX_EVENT_BYTES = 64_000_000
_FIRST_WINDOW = 2048


def _end_of(text: bytes) -> int:
    return value_end(np.frombuffer(text + SENTINEL, np.uint8), np.empty(MAX_DEPTH, np.uint8))


def repaired_event(source: Source, offset: int) -> tuple[bytes, int] | None:
    """The event's text, mended if need be, and the length of the original."""
    window = _FIRST_WINDOW
    while True:
        text = source.read(offset, window)
        end = _end_of(text)
        if end >= 0:
            return text[:end], end
        if end == TOO_DEEP:
            return None
        needs_more = ~end >= len(text) or repair.may_mend_with_more(text, ~end)
        for rewritten in repair.rewrites(text, ~end):
            end = _end_of(rewritten)
            if end >= 0:
                return rewritten[:end], end - len(rewritten) + len(text)
            needs_more |= end != TOO_DEEP and ~end >= len(rewritten)
        if not needs_more or len(text) < window or window == MAX_EVENT_BYTES:
            return None
        window = min(32 * window, MAX_EVENT_BYTES)


def read_event(source: Source, offset: int) -> dict[str, Any]:
    found = repaired_event(source, offset)
    event = repair.decode_value(found[0]) if found else None
    if not isinstance(event, dict):
        raise ValueError(f"no event at byte {offset}")
    return event


def as_args(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {} if value is None else {"args": value}


def runs_to_end(source: Source, offset: int) -> bool:
    """Whether the text from `offset` is sound until the file stops in the middle of it."""
    text = source.read(offset, MAX_EVENT_BYTES)
    end = _end_of(text)
    return text.startswith(b"{") and end != TOO_DEEP and ~end >= len(text)
