"""Every piece of device work with the call that launched it."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.dispatch.containment import Spans
from lanescope.core.analysis.dispatch.partners import arrow_sources, causes
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import COLLECTIVES, Role
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# Other tasks are waits and events, or repeat the time of a communication op.
WORK = (Role.KERNEL, Role.COPY, Role.FILL, *COLLECTIVES)


class Launches(NamedTuple):
    """Longest latency first."""

    work: Array
    call: Array
    # NONE where there is none.
    operator: Array
    # From the end of the call to the start of the work.
    latency: Array
    # Since the stream's last task ended. MISSING for its first.
    idle: Array

    def at(self, rows: Array) -> "Launches":
        return Launches(*(column[rows] for column in self))


@kept
def launches_of(subject: Subject) -> Launches:
    request, trace = Request(subject), subject.trace
    columns = trace.columns
    tasks = Spans.by_lane(trace, request.slices(*WORK, Role.OTHER_TASK)).sorted()
    rows = np.flatnonzero(subject.roles.of_slice[tasks.ids] != Role.OTHER_TASK)
    call = causes(trace, request.slices(Role.RUNTIME), tasks.ids[rows])
    rows, call = rows[call != NONE], call[call != NONE]
    work, start, before = tasks.ids[rows], tasks.start[rows], tasks.reach()[rows]
    idle = np.where(before == NONE, MISSING, np.maximum(start - tasks.end[before], 0))
    latency = start - columns.start[call] - columns.dur[call]

    # A call that a queue's thread makes lies in no operator, but an arrow may tell.
    operator = _operators_above(subject, call)
    lacking = np.flatnonzero(operator == NONE)
    operator[lacking] = arrow_sources(trace, request.slices(Role.OPERATOR), work[lacking])
    return Launches(work, call, operator, latency, idle).at(stable_order(~latency))


def _operators_above(subject: Subject, ids: Array) -> Array:
    found, rows = ids.copy(), np.arange(len(ids))
    while len(rows):
        found[rows] = above = subject.trace.columns.parent[found[rows]]
        rows = rows[(above != NONE) & (subject.roles.of_slice[above] != Role.OPERATOR)]
    return found
