"""Why a device was idle, from what its host did meanwhile."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.device_time.launchers import launchers
from lanescope.core.analysis.device_time.work import work_of
from lanescope.core.analysis.dispatch.names import names_of
from lanescope.core.analysis.dispatch.partners import causes
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import FRAMEWORK, Role
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.findings.device import device_time
from lanescope.core.findings.ledger import Suspects
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.schema import NONE

# How long after its launch a task may start on an idle device: after the runtime's call, or, where
# that is not recorded, after the operator, which only puts it in a queue.
_CALL_LAG_NS, _OPERATOR_LAG_NS = 20_000, 500_000
# How far a synchronising call may lie from the moment at which the device ran dry.
_SYNC_SLACK_NS = 100_000
# The lead that even a short one costs, since a copy just before it may have done the waiting.
_LEAST_LEAD_NS = 1_000_000

_COLLECTIONS = ("GC", "Python GC", "<built-in function collect>")
_BLOCKING_CALLS = ("cudaMemcpy", "cudaFree", "hipMemcpy", "hipMemcpyWithStream", "hipFree")
_BLOCKING_OPERATORS = ("aten::_local_scalar_dense", "aten::nonzero")


class Gaps(NamedTuple):
    """The idle stretches, in order."""

    start: Array
    end: Array
    # The task that ends each, and the operator that launched it or else the call; or NONE.
    task: Array
    launcher: Array
    # Where the task had not been launched yet.
    late: Intervals
    # That, and where nothing tells.
    unqueued: Intervals


@kept
def gaps_of(subject: Subject) -> Gaps:
    idle, columns = device_time(subject).idle, subject.trace.columns
    task = np.full(len(idle.ends), NONE, np.int32)
    for tasks in work_of(subject):
        if len(tasks.start):
            places = tasks.start.searchsorted(idle.ends).clip(max=len(tasks.start) - 1)
            task = np.where(tasks.start[places] == idle.ends, tasks.slice[places], task)
    launcher, ready = np.full(len(task), NONE, np.int32), idle.starts.copy()
    if len(known := np.flatnonzero(task != NONE)):
        found = launchers(subject, task[known])
        is_call = subject.roles.of_slice[found] == Role.RUNTIME
        call = np.where(is_call, found, NONE)
        if len(rest := np.flatnonzero(~is_call)):
            call[rest] = causes(
                subject.trace, Request(subject).slices(Role.RUNTIME), task[known[rest]]
            )
        last, lag = (
            np.where(call == NONE, found, call),
            np.where(call == NONE, _OPERATOR_LAG_NS, _CALL_LAG_NS),
        )
        ready[known] = np.where(
            last == NONE, ready[known], columns.start[last] + columns.dur[last] + lag
        )
        launcher[known] = np.where(found == NONE, NONE, _operators_above(subject, found))
    ready = np.minimum(ready, idle.ends)
    late = Intervals.union(idle.starts, ready)
    unqueued = Intervals.union(idle.starts, np.where(launcher == NONE, idle.ends, ready))
    return Gaps(idle.starts, idle.ends, task, launcher, late, unqueued)


def garbage_collection(subject: Subject) -> Suspects:
    names = np.any([subject.texts.equal_to(name) for name in _COLLECTIONS], axis=0)
    return _idle_during(subject, names, Role.OTHER, Role.STACK_FRAME, *FRAMEWORK)


def data_loading(subject: Subject) -> Suspects:
    texts = subject.texts
    names = texts.starting_with("enumerate(DataLoader)")
    if not names.any():
        names = texts.ending_with(": __next__") & texts.containing("dataloader.py")
    found, turns = (
        _idle_during(subject, names, Role.STACK_FRAME, *FRAMEWORK),
        device_time(subject).turns,
    )
    # The batch of step 0 waits for the workers to start.
    start_up = Intervals.union(turns.start[turns.number == 0], turns.work_start[turns.number == 0])
    return found._replace(within=found.within - start_up)


def synchronization(subject: Subject) -> Suspects:
    """The gap that opens as the host waits for the device: the wait has emptied the queue."""
    texts, columns, gaps = subject.texts, subject.trace.columns, gaps_of(subject)
    if subject.has(Role.RUNTIME):
        names = np.any(
            [texts.containing("Synchronize", True), *map(texts.equal_to, _BLOCKING_CALLS)], axis=0
        )
        ids = Request(subject).slices(Role.RUNTIME, names=names)
    else:
        names = np.any(list(map(texts.equal_to, _BLOCKING_OPERATORS)), axis=0)
        ids = Request(subject).slices(Role.OPERATOR, names=names)
    starts = columns.start[ids]
    ends = starts + columns.dur[ids]
    # The gap in which the call returns, or the next if that opens at once.
    gap = gaps.end.searchsorted(ends, "right")
    fits = np.flatnonzero(gap < len(gaps.end))
    dry = gaps.start[gap[fits]]
    slack = _SYNC_SLACK_NS * subject.has(Role.RUNTIME)
    fits = fits[(starts[fits] <= dry + slack) & (dry <= ends[fits] + slack)]
    gap, firsts = np.unique(gap[fits], return_index=True)
    ids = _operators_above(subject, ids[fits[firsts]])
    # Without the call, the host would have been ahead by no more than it waited.
    ends = np.minimum(gaps.end[gap], gaps.start[gap] + columns.dur[ids].clip(_LEAST_LEAD_NS))
    return Suspects(gaps.start[gap], ends, gaps.late, ids, Coded(columns.name[ids], texts))


def late_launch(subject: Subject) -> Suspects:
    gaps = gaps_of(subject)
    names = Coded(_names(subject, gaps.launcher), subject.texts)
    return Suspects(gaps.start, gaps.end, gaps.late, gaps.task, names)


def other_idle(subject: Subject) -> Suspects:
    gaps = gaps_of(subject)
    return Suspects(gaps.start, gaps.end, device_time(subject).idle - gaps.late, gaps.task)


def _idle_during(subject: Subject, names: Array, *roles: Role) -> Suspects:
    ids = Request(subject).slices(*roles, names=names) if names.any() else np.zeros(0, np.int32)
    starts, durations = subject.trace.columns.start[ids], subject.trace.columns.dur[ids]
    return Suspects(starts, starts + durations, gaps_of(subject).unqueued, ids)


def _names(subject: Subject, ids: Array) -> Array:
    """A profile of kernel tables alone has no slice to look up."""
    return names_of(subject, ids) if (ids != NONE).any() else ids


def _operators_above(subject: Subject, ids: Array) -> Array:
    """For a runtime call right inside an operator, that operator; else the slice itself."""
    roles, parents = subject.roles.of_slice, subject.trace.columns.parent[ids]
    is_inside = (roles[ids] == Role.RUNTIME) & (parents != NONE) & (roles[parents] == Role.OPERATOR)
    return np.where(is_inside, parents, ids)
