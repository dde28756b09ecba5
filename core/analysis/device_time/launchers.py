"""The place on the host where a task was launched, and the framework op around it."""

import numpy as np

from lanescope.core.analysis.device_time.conventions import Matcher
from lanescope.core.analysis.dispatch.containment import Spans, outermost
from lanescope.core.analysis.dispatch.partners import arrow_sources, causes
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import FRAMEWORK, Role
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array, OutI32, kernel
from lanescope.core.native.sorting import first_above
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.trace.database.profile import BACKWARD_FLOW, FRAMEWORK_FLOW
from lanescope.core.trace.rank_numbers import NO_ID
from lanescope.core.trace.schema import NONE


def launchers(subject: Subject, ids: Array) -> Array:
    """For each task's slice, the op whose `async_npu` arrow leads to it, else its call, or NONE."""
    request, trace = Request(subject), subject.trace
    found = np.full(len(ids), NONE, np.int32)
    if subject.texts.equal_to(FRAMEWORK_FLOW).any():
        found = arrow_sources(trace, request.slices(*FRAMEWORK), ids)
    lacking = np.flatnonzero((found == NONE) & (ids != NONE))
    if len(lacking):
        found[lacking] = causes(trace, request.slices(Role.RUNTIME), ids[lacking])
    return found


def predate_recording(subject: Subject, ids: Array) -> Array:
    """Whether each task was launched before the first recorded call. Ids ascend with launches."""
    correlation = subject.trace.columns.correlation
    if not len(ids):
        return np.zeros(0, np.bool_)
    recorded = correlation[Request(subject).slices(Role.RUNTIME)]
    recorded = recorded[(recorded > 0) & (recorded != NO_ID)]
    return (correlation[ids] > 0) & (correlation[ids] < (recorded.min() if len(recorded) else 0))


def ops_around(subject: Subject, launches: Array, sets: list[str]) -> Coded:
    """For each launch, the name of the outermost op of its thread that is in one of the sets."""
    trace, ops = subject.trace, Request(subject).slices(Role.OPERATOR)
    names = trace.columns.name[ops]
    outer = outermost(trace, ops[Matcher(Coded(names, subject.texts)).in_any(*sets)[names]])
    known, found = np.flatnonzero(launches != NONE), np.full(len(launches), NO_TEXT, np.int32)
    places = np.empty(len(known), np.int32)
    _find_around(outer, Spans.by_thread(trace, launches[known]), places)
    found[known] = np.append(trace.columns.name[outer.ids], NO_TEXT)[places]
    return Coded(found, subject.texts)


def on_backward_thread(subject: Subject, launches: Array) -> Array:
    trace, flows = subject.trace, subject.trace.columns.flows
    lanes = flows["to_lane"][subject.texts.equal_to(BACKWARD_FLOW)[flows["cat"]]]
    threads = trace.columns.lanes["tid"]
    is_backward = np.isin(threads, threads[lanes[lanes != NONE]])
    found, known = np.zeros(len(launches), np.bool_), np.flatnonzero(launches != NONE)
    found[known] = is_backward[trace.lanes_of(launches[known])]
    return found


@kernel
def _find_around(outer: Spans, inner: Spans, places: OutI32) -> None:
    """Goes by where a span starts: rounded times can push its end out of its op."""
    low = high = 0
    for at in range(len(places)):
        group, start = inner.group[at], inner.start[at]
        if not at or group != inner.group[at - 1]:
            low = first_above(outer.group, 0, len(outer.ids), group - 1)
            high = first_above(outer.group, low, len(outer.ids), group)
        # The first that ends after the start or, for an empty span, with it.
        place = first_above(outer.end, low, high, min(start, inner.end[at] - 1))
        places[at] = place if place < high and outer.start[place] <= start else NONE
