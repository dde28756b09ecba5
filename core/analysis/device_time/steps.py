"""Gives each task to the step that launched it, and sums up each step's time."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.conventions import Matcher, conventions_of
from lanescope.core.analysis.device_time.intervals import Intervals, clipped, without_repeats
from lanescope.core.analysis.device_time.launchers import launchers, ops_around, predate_recording
from lanescope.core.analysis.device_time.overlap import State, derived_overlap
from lanescope.core.analysis.device_time.step_marks import Marks, marks_of
from lanescope.core.analysis.device_time.work import Tasks, Work, work_of
from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.request import Span
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.trace.schema import NONE, TIME_LIMIT


class Pieces(NamedTuple):
    """Disjoint stretches of time, each of one step or of NONE."""

    start: Array
    end: Array
    step: Array


class Steps(NamedTuple):
    marks: Marks
    # Where each step's work starts and ends. Without any, `first` is above `last`.
    first: Array
    last: Array
    first_kernel: Array
    computing: Pieces
    communication: Pieces
    copying: Pieces
    receiving: Pieces
    # How many tasks belong to no step.
    strays: int


@kept
def steps_of(subject: Subject) -> Steps:
    work, marks = work_of(subject), marks_of(subject)
    is_marked = bool(len(marks.number))
    if not is_marked:
        marks = _numbered_by_work(work)
    owners = _owners(subject, work, marks, is_marked)
    owned = list(zip(work, owners, strict=True))
    computing, communication, copying = (_pieces(x.start, x.end, steps) for x, steps in owned)
    firsts, lasts = zip(*(_extents(*each, len(marks.number)) for each in owned), strict=True)
    first, last = np.minimum.reduce(firsts), np.maximum.reduce(lasts)
    ops, receives = work.communication, _is_receive(subject, work.communication)
    return Steps(
        marks=marks if is_marked else marks._replace(start=first, end=last),
        first=first,
        last=last,
        first_kernel=np.minimum(firsts[0], firsts[1]),
        computing=computing,
        communication=communication,
        copying=copying,
        receiving=_pieces(ops.start[receives], ops.end[receives], communication.step[receives]),
        strays=sum(int((steps == NONE).sum()) for steps in owners),
    )


def with_steps(subject: Subject, kernels: Kernels) -> Kernels:
    """Where the subject's kernels come without their steps' numbers, as in a database."""
    if kernels.is_rounded or (kernels.step != MISSING).any() or not len(marks_of(subject).number):
        return kernels
    steps, places = steps_of(subject), np.empty(len(kernels), np.int64)
    places[~kernels.communicates] = steps.computing.step
    places[kernels.communicates] = steps.communication.step
    return replace(kernels, step=np.append(steps.marks.number, MISSING)[places])


def step_figures(subject: Subject, span: Span) -> dict[str, Array]:
    """By column id. What hides a step's communication may be another step's computing."""
    steps, states = steps_of(subject), derived_overlap(subject)

    def time_of(pieces: Pieces, within: Intervals | None = None) -> Array:
        starts, ends = clipped(pieces.start, pieces.end, span)
        times = ends - starts if within is None else within.time_within(starts, ends)
        return sums_by(pieces.step, times, len(steps.first))["total"]

    computing, communication = time_of(steps.computing), time_of(steps.communication)
    exposed = time_of(steps.communication, states[State.COMMUNICATION_NOT_OVERLAPPED])
    memory = time_of(steps.copying, states[State.MEMORY_NOT_OVERLAPPED])
    free = time_of(_turns(steps), states[State.FREE])
    counts_hidden = conventions_of(subject.platform).hidden_receives_are_bubble
    bubble = time_of(
        steps.receiving, None if counts_hidden else states[State.COMMUNICATION_NOT_OVERLAPPED]
    )
    is_known = (steps.first_kernel != TIME_LIMIT) & steps.marks.on_host
    return {
        "computing_ns": computing,
        "communication_not_overlapped_ns": exposed,
        "memory_not_overlapped_ns": memory,
        "overlapped_ns": communication - exposed,
        "communication_ns": communication,
        "free_ns": free,
        "stage_ns": computing + exposed + memory + free - bubble,
        "bubble_ns": bubble,
        "communication_not_overlapped_and_exclude_receive_ns": exposed - bubble,
        "preparing_ns": np.where(is_known, steps.first_kernel - steps.marks.start, MISSING),
    }


def places_of(numbers: Array, wanted: Array) -> Array:
    """Where each wanted number is. NONE if it is absent, or there more than once."""
    distinct, places, counts = np.unique(numbers, return_index=True, return_counts=True)
    places = np.append(np.where(counts == 1, places, NONE), NONE)
    found = distinct.searchsorted(wanted)
    return np.where(np.append(distinct, MISSING)[found] == wanted, places[found], NONE)


def _numbered_by_work(work: Work) -> Marks:
    numbers = np.unique(np.concatenate([tasks.step for tasks in work]))
    numbers = numbers[numbers != MISSING]
    unknown = np.full(len(numbers), MISSING)
    return Marks(numbers, unknown, unknown, np.full(len(numbers), NONE), on_host=False)


def _owners(subject: Subject, work: Work, marks: Marks, is_marked: bool) -> list[Array]:
    """Each task's step: by the profiler's number, else by its launch's time, else by its own."""
    numbers, ids, starts = (
        np.concatenate([getattr(tasks, field) for tasks in work])
        for field in ("step", "slice", "start")
    )
    owners = places_of(marks.number, numbers)
    lacking = np.flatnonzero(owners == NONE)
    if is_marked and len(lacking):
        times = starts[lacking]
        if marks.on_host:
            launches = launchers(subject, ids[lacking])
            known = np.flatnonzero(launches != NONE)
            unknown = np.flatnonzero((launches == NONE) & (ids[lacking] != NONE))
            times[unknown[predate_recording(subject, ids[lacking[unknown]])]] = -TIME_LIMIT
            times[known] = subject.trace.columns.start[launches[known]]
        owners[lacking] = _step_at(marks, times)
    return np.split(owners, np.cumsum([len(tasks.start) for tasks in work[:-1]]))


def _step_at(marks: Marks, times: Array) -> Array:
    """A step lasts until the next one starts, unless steps in between were not recorded."""
    is_followed = np.append(np.diff(marks.number) == 1, False)
    places = marks.start.searchsorted(times, "right") - 1
    return np.where(is_followed[places] | (times <= marks.end[places]), places, NONE)


def _pieces(starts: Array, ends: Array, steps: Array) -> Pieces:
    """Time that two steps share goes to the earlier start, so that no time counts twice."""
    return Pieces(without_repeats(starts, ends), ends, steps)


def _extents(tasks: Tasks, steps: Array, count: int) -> tuple[Array, Array]:
    starts, ends = (sums_by(steps, times, count) for times in (tasks.start, tasks.end))
    has_any = starts["count"] > 0
    firsts = np.where(has_any, starts["least"], TIME_LIMIT)
    return firsts, np.where(has_any, ends["most"], -TIME_LIMIT)


def _turns(steps: Steps) -> Pieces:
    """Each step's time on the device."""
    order = np.flatnonzero(steps.first <= steps.last)
    order = order[np.argsort(steps.first[order], kind="stable")]
    return _pieces(steps.first[order], steps.last[order], order)


def _is_receive(subject: Subject, ops: Tasks) -> Array:
    conventions = conventions_of(subject.platform)
    found = Matcher(ops.name).in_any(*conventions.receive_names)[ops.name.codes]
    if conventions.receive_ops and len(ops.slice):
        around = ops_around(subject, launchers(subject, ops.slice), conventions.receive_ops)
        found |= around.codes != NO_TEXT
    return found
