"""Divides the mean step time of one device among kernels, communication, copies and idle time."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.device_time.listing import links, task_table
from lanescope.core.analysis.device_time.overlap import State, Stretches, derived_overlap
from lanescope.core.analysis.device_time.steps import steps_of
from lanescope.core.analysis.device_time.work import Tasks, kernel_notices, timed_kernels, work_of
from lanescope.core.analysis.request import Request
from lanescope.core.compare.matching import in_order_of_appearance
from lanescope.core.compare.names import joined
from lanescope.core.compare.sides import counted_steps
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.text import Translate
from lanescope.core.trace.schema import NONE, TIME_LIMIT

_MOST_HIGHLIGHTED = 10_000


class Kind(IntEnum):
    COMPUTING = 0
    COMMUNICATION = 1
    COPY = 2
    IDLE = 3
    # The device runs behind the host, so the steps' time and their work do not end together.
    BACKLOG = 4

    def title(self, translate: Translate) -> str:
        return translate(f"step_changes.kind.{self.name.lower()}")


class _Spent(NamedTuple):
    """Tasks and gaps, with the time that each adds to its step."""

    tasks: Tasks
    kind: Array
    label: Coded
    time: Array


def step_parts(request: Request, by_steps: bool) -> tuple[Table, int]:
    """The parts, and the time that they add up to. Without steps, that is all the device's."""
    subject, translate = request.subject, request.translate
    steps = steps_of(subject)
    if by_steps:
        marks = counted_steps(subject)
        starts, ends = marks.start, marks.end
    else:
        work = [tasks for tasks in work_of(subject) if len(tasks.start)]
        starts = np.array([min(tasks.start[0] for tasks in work)])
        ends = np.array([max(tasks.end.max() for tasks in work)])
    spent = _spent(request, Intervals.union(starts, ends), by_steps)
    groups, firsts = in_order_of_appearance((spent.label.codes + 1) * len(Kind) + spent.kind)
    sums, whole = sums_by(groups, spent.time, len(firsts)), int((ends - starts).sum())
    backlog = whole - int(sums["total"].sum())
    times = shares(np.append(sums["total"], backlog), len(starts))
    kinds = np.append(spent.kind[firsts], Kind.BACKLOG)
    counts = np.where(kinds < Kind.IDLE, np.append(sums["count"], 0) / len(starts), np.nan)
    titles = Coded.of([kind.title(translate) for kind in Kind])
    names = joined([spent.label.at(firsts), titles.at(kinds[-1:])])

    def members(row: int) -> Array:
        rows = np.flatnonzero(groups == row)
        return rows[np.argsort(-spent.time[rows], kind="stable")]

    def link(row: int) -> Link | None:
        if row < len(firsts):
            return _link(request, spent.tasks, members(row))
        return Link(request.trace, span=(int(starts.min()), int(max(ends.max(), steps.last.max()))))

    def details(row: int) -> Table | None:
        rows = members(row)
        return task_table(request, spent.tasks, rows, spent.time[rows]) if len(rows) else None

    columns = (
        Column.text("name", names),
        Column.text("kind", titles.at(kinds)),
        Column.of("total_ns", Unit.MICROSECONDS, times),
        Column.of("count", Unit.REAL, counts),
    )
    table = Table(
        columns,
        len(firsts) + by_steps,
        link=link if subject.indexed.source.has_timeline else None,
        details=details,
        notices=kernel_notices(request),
        pairing=Pairing(("name", "kind"), ("total_ns", "count")),
    )
    return table, int(times.sum())


def shares(totals: Array, count: int) -> Array:
    """Whole means that add up to the rounded mean of the sum. The largest fractions round up."""
    means, fractions = np.divmod(totals, count)
    short = (int(fractions.sum()) + count // 2) // count
    means[np.argsort(-fractions, kind="stable")[:short]] += 1
    return means


def _spent(request: Request, within: Intervals, by_steps: bool) -> _Spent:
    """As in the table of steps, time that tasks share goes to computing, then to the earlier."""
    subject = request.subject
    steps, states, work = steps_of(subject), derived_overlap(subject), work_of(subject)
    pieces = steps.computing, steps.communication, steps.copying
    exposed = states[State.COMMUNICATION_NOT_OVERLAPPED], states[State.MEMORY_NOT_OVERLAPPED]
    busy = Intervals.union(*(np.concatenate([each[at] for each in work]) for at in (0, 1)))
    gaps = within & Intervals(np.append(-TIME_LIMIT, busy.ends), np.append(busy.starts, TIME_LIMIT))
    count = len(gaps.starts)
    idle = Coded.of([Kind.IDLE.title(request.translate)]).at(np.zeros(count, np.int32))
    parts = *work, Tasks(gaps.starts, gaps.ends, np.full(count, NONE), np.full(count, 0), idle)
    times = (
        pieces[0].end - pieces[0].start,
        *(s.time_within(p.start, p.end) for s, p in zip(exposed, pieces[1:], strict=True)),
        gaps.ends - gaps.starts,
    )
    owners = np.concatenate([*(each.step for each in pieces), np.full(count, MISSING)])
    rows = np.flatnonzero((owners != NONE) | (not by_steps))
    start, end, ids = (np.concatenate([each[at] for each in parts])[rows] for at in range(3))
    names = joined([each.name for each in parts], are_names=False)
    return _Spent(
        Tasks(start, end, ids, owners[rows], names.at(rows)),
        np.repeat(np.arange(len(parts)), list(map(len, times)))[rows],
        _labels(request, names).at(rows),
        np.concatenate(times)[rows],
    )


def _labels(request: Request, names: Coded) -> Coded:
    """By type, a task that has none keeps its name."""
    if request.options["by"] == "name":
        return joined([names])
    kernels = timed_kernels(request.subject)
    types = kernels.type.at(np.argsort(kernels.communicates, kind="stable"))
    rows = np.arange(len(names.codes))
    rows[np.flatnonzero(types.codes != NO_TEXT)] += len(rows)
    return joined([names, types]).at(rows)


def _link(request: Request, tasks: Tasks, rows: Array) -> Link | None:
    """To the first of the rows, with the others of its step."""
    ids = tasks.slice[rows[tasks.step[rows] == tasks.step[rows[0]]]]
    if ids[0] != NONE:
        return Link(request.trace, tuple(ids[ids != NONE][:_MOST_HIGHLIGHTED].tolist()))
    link = links(request, Stretches(*tasks[:3]))
    return link(int(rows[0])) if link else None
