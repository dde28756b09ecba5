"""Where a profile without a timeline starts."""

from contextlib import suppress

from lanescope.core.analysis.kernels.source import has_kernels, kernels_of
from lanescope.core.analysis.memory import facts
from lanescope.core.analysis.memory.model import TIME, Kind
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING


@kept
def first_time(subject: Subject) -> int:
    """Of its kernels, else of its memory records."""
    with suppress(RefusedError):  # the tables that need this file say so
        if has_kernels(subject) and (first := _earliest(kernels_of(subject).start)):
            return first
    with suppress(RefusedError):
        if facts.has(subject, Kind.RECORDS):
            return _earliest(facts.records(subject)[TIME])
    return 0


def _earliest(times: Array) -> int:
    known = times[times != MISSING]
    return int(known.min()) if len(known) else 0
