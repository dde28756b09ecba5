"""Keeps the examination of a large trace in the cache, since it takes seconds."""

import json
from dataclasses import replace

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.store import Stored
from lanescope.core.findings.culprits import Blame, place_of
from lanescope.core.findings.examination import Examination, examine
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Claim

# Raise it when a claim's fields, or any rule, change.
VERSION = 2
FEWEST_SLICES = 50_000


def examination_of(subject: Subject, blame: Blame | None) -> Examination | None:
    """As `examine`."""
    if subject.trace.manifest.slices < FEWEST_SLICES:
        return examine(subject, blame)
    topic = "findings", VERSION, subject.device, blame and blame.key
    place = Stored(subject.indexed.source, *topic)
    if content := place.content():
        place.mark_used()
        return _unpacked(content, subject)
    if found := examine(subject, blame):
        place.try_to_write(_packed(found))
    return found


def _packed(found: Examination) -> bytes:
    """A line of JSON, then the starts and the ends of each claim's time and of each delay."""
    times = [*(claim.time for claim in found.claims), *found.delays]
    claims = [vars(claim) | {"time": None} for claim in found.claims]
    head = [found.window_ns, claims, [len(each.starts) for each in times]]
    line = json.dumps(head, default=lambda number: number.item()).encode()
    return b"".join([line, b"\n", *(np.array([x.starts, x.ends], "i8").tobytes() for x in times)])


def _unpacked(content: bytes, subject: Subject) -> Examination:
    line, _, arrays = content.partition(b"\n")
    window_ns, heads, counts = json.loads(line)
    parts = np.split(np.frombuffer(arrays, "i8"), 2 * np.cumsum(counts, dtype=np.int64))[:-1]
    times = [Intervals(*np.split(each, 2)) for each in parts]
    claims = [_claim(Claim(**head), time) for head, time in zip(heads, times, strict=False)]
    return Examination(place_of(subject), subject.platform, window_ns, times[len(heads) :], claims)


def _claim(read: Claim, time: Intervals) -> Claim:
    """With the types that JSON lacks."""
    (start, end), ((low, high), explained) = read.span, read.explained_at
    kind, explained_at = Kind(read.kind), ((low, high), explained)
    return replace(read, kind=kind, time=time, span=(start, end), explained_at=explained_at)
