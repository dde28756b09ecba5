"""Splits a Trace Event file into its events, each in the producer's own text."""

import gzip
import json
import re
from pathlib import Path
from typing import NamedTuple

_GAP = re.compile(r"[\s,]*")


class TraceText(NamedTuple):
    head: str
    events: list[str]
    tail: str


def split_trace(path: Path) -> TraceText:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        text = file.read()
    start = end = text.index("[", max(text.find('"traceEvents"'), 0)) + 1
    decoder, events = json.JSONDecoder(strict=False), []
    while (gap := _GAP.match(text, end)) and text[gap.end()] != "]":
        end = decoder.raw_decode(text, gap.end())[1]
        events.append(text[gap.end() : end])
    return TraceText(text[:start], events, text[end:])
