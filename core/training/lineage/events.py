"""The events of a lineage file that count: the last of each kind."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from google.protobuf.message import DecodeError

from lanescope.core.errors import RefusedError
from lanescope.core.text import Translate
from lanescope.core.training.lineage_schema import LineageEvent
from lanescope.core.training.records import Records

_KINDS = ("train", "evaluation", "dataset_graph", "user_info")


def latest_events(path: Path, notices: list[Callable[[Translate], str]]) -> dict[str, Any]:
    """By kind. `notices` gains what was wrong with the file."""
    events: dict[str, Any] = {}
    records = Records(path)
    try:
        for payload in records.payloads():
            try:
                event = LineageEvent.FromString(payload)
            except DecodeError:
                records.count_damaged(1)
            else:
                events |= {kind: getattr(event, kind) for kind in _KINDS if event.HasField(kind)}
    except RefusedError as refusal:
        notices.append(refusal.text)
    notices += records.notices()
    return events
