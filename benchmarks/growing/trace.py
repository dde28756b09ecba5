"""Repeats a Trace Event file."""

import json
import math
from pathlib import Path

from benchmarks.growing.events import split_trace
from benchmarks.growing.memory_events import memory_events
from benchmarks.growing.template import Period, Template, strides_in


def grow_trace(source: Path, output: Path, size: int) -> tuple[Period, int]:
    """Returns the period and the number of repeats."""
    head, texts, tail = split_trace(source)
    events = [json.loads(text, strict=False) for text in texts]
    added = list(memory_events(events))
    separator = ",\n  " if "\n" in head + tail else ", "
    pairs = list(zip(events + added, texts + list(map(json.dumps, added)), strict=True))
    timed = [event for event, _ in pairs if event["ph"] != "M"]
    body = separator.join(text for event, text in pairs if event["ph"] != "M")
    period = Period(
        math.floor(min(float(event["ts"]) for event in timed)),
        math.ceil(max(float(event["ts"]) + float(event.get("dur", 0)) for event in timed)),
        strides_in([body]),
    )
    template, repeats = Template(separator + body, period), 1
    with output.open("wb") as file:
        file.write((head + body).encode())
        while file.tell() < size:
            file.write(template.repeat(repeats))
            repeats += 1
        metadata = "".join(separator + text for event, text in pairs if event["ph"] == "M")
        file.write((metadata + tail).encode())
    return period, repeats
