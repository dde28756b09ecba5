"""Tells what kind of log a file is, and when and by which rank it was begun."""

import re
import struct
from enum import Enum, auto
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.plain_file import opened
from lanescope.core.training.framing import HEADER, masked_crc

_NAME = re.compile(r".*(?:summary|tfevents)\.(\d{1,18})(?:\.(\d{1,9})\.)?", re.S)
_WRITTEN_NAME = re.compile(r".*\.out\.(tfevents|events\.summary)\.\d.*(?<!\.csv)(?<!\.json)", re.S)
# Enough for the first record to name its writer.
_HEAD_BYTES = 64
_WALL_TIME_KEY = b"\x09"


class LogKind(Enum):
    MINDSPORE = auto()
    TENSORBOARD = auto()
    LINEAGE = auto()


def kind_by_name(name: str) -> LogKind | None:
    if "tfevents" in name:
        return LogKind.TENSORBOARD
    if not _NAME.match(name) or name.endswith("_explain"):
        return None
    return LogKind.LINEAGE if "_lineage" in name.rpartition("summary.")[2] else LogKind.MINDSPORE


def kind_of(path: Path) -> LogKind | None:
    """By its first record. Where that does not tell, by its name."""
    try:
        with opened(path) as file:
            # The kernel's own files have no size, and reading them may block.
            head = file.read(_HEAD_BYTES if path.stat().st_size else 0)
    except RefusedError:
        head = b""
    named = kind_by_name(path.name)
    if head[8 : HEADER + 1] != struct.pack("<I", masked_crc(head[:8])) + _WALL_TIME_KEY:
        # A length has zero bytes, so text is no log. Under a writer's own name, that must be said.
        is_text = len(head) > HEADER and b"\0" not in head and _is_text(head)
        return None if is_text and not _WRITTEN_NAME.fullmatch(path.name) else named
    if b"brain.Event" in head:
        return LogKind.TENSORBOARD
    return LogKind.MINDSPORE if b"MindSpore.Event" in head else named or LogKind.LINEAGE


def _is_text(head: bytes) -> bool:
    """Its end may cut a character."""
    return "\ufffd" not in head.decode(errors="replace")[:-1]


def start_of(path: Path) -> int:
    """In Unix seconds, or 0."""
    return int(found[1]) if (found := _NAME.match(path.name)) else 0


def rank_of(path: Path) -> int | None:
    found = _NAME.match(path.name)
    return int(found[2]) if found and found[2] and "tfevents" not in path.name else None
