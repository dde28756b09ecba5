"""Keeps the examination of a large trace in the cache, since it takes seconds."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.store import Stored
from lanescope.core.compare.sides import has_device_work
from lanescope.core.errors import RefusedError
from lanescope.core.findings.culprits import place_of
from lanescope.core.findings.examination import Examination, examine
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Claim

# Raise it when a claim's fields, or any rule, change.
VERSION = 1
FEWEST_SLICES = 500_000


def own_examination(subject: Subject) -> Examination | None:
    """Without culprits. None if it has no work. Raises as `examine` does."""
    is_large, source = subject.trace.manifest.slices >= FEWEST_SLICES, subject.indexed.source
    place = Stored(source, "findings", VERSION, subject.device) if is_large else None
    if place and (known := _unpacked(place.content(), subject)):
        place.mark_used()
        return known
    found = examine(subject) if has_device_work(subject) else None
    if place and found:
        with suppress(RefusedError):  # a full cache costs only the time
            place.write(_packed(found))
    return found


def _packed(found: Examination) -> bytes:
    claims = [vars(claim) | {"time": None} for claim in found.claims]
    head = json.dumps([found.window_ns, claims], default=lambda number: number.item())
    times = (np.array([claim.time.starts, claim.time.ends]) for claim in found.claims)
    np.savez(file := io.BytesIO(), *times, head=np.frombuffer(head.encode(), np.uint8))
    return file.getvalue()


def _unpacked(content: bytes, subject: Subject) -> Examination | None:
    """None if it is absent or damaged."""
    try:
        with np.load(io.BytesIO(content)) as arrays:
            window_ns, heads = json.loads(arrays["head"].tobytes())
            times = [Intervals(*arrays[f"arr_{index}"]) for index in range(len(heads))]
    except (EOFError, KeyError, NotImplementedError, OSError, ValueError, zipfile.BadZipFile):
        return None
    claims = [_claim(Claim(**head), time) for head, time in zip(heads, times, strict=True)]
    return Examination(place_of(subject), subject.platform, window_ns, [], claims)


def _claim(read: Claim, time: Intervals) -> Claim:
    """With the types that JSON lacks."""
    (start, end), ((low, high), explained) = read.span, read.explained_at
    kind, explained_at = Kind(read.kind), ((low, high), explained)
    return replace(read, kind=kind, time=time, span=(start, end), explained_at=explained_at)
