"""Overall Metrics: the device's time as a tree, down to kinds of kernel and to waiting."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.device_time.categories import Path, categories_of
from lanescope.core.analysis.device_time.conventions import conventions_of
from lanescope.core.analysis.device_time.groups import groups_of
from lanescope.core.analysis.device_time.intervals import Intervals, cut_to, without_repeats
from lanescope.core.analysis.device_time.listing import stretch_table, task_table
from lanescope.core.analysis.device_time.overlap import (
    State,
    Stretches,
    end_to_end,
    has_overlap,
    overlap_in,
)
from lanescope.core.analysis.device_time.work import (
    Tasks,
    kernel_notices,
    readable_kernels,
    work_of,
)
from lanescope.core.analysis.request import Request
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit, percent
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import SUMS, spread_columns, sums_by
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree


@dataclass(frozen=True)
class _Row:
    name: str
    total: int
    details: Callable[[], Table] | None = None
    children: list["_Row"] = field(default_factory=list)
    # For a category of kernels.
    count: int = 0
    least: int = 0
    most: int = 0


def _overall(request: Request) -> Table:
    states, translate = overlap_in(request), request.translate
    totals = {state: stretches.total for state, stretches in states.items()}
    children = {
        State.COMPUTING: _categories(request, totals[State.COMPUTING]),
        State.COMMUNICATION_NOT_OVERLAPPED: list(
            _groups(request, states[State.COMMUNICATION_NOT_OVERLAPPED])
        ),
    }
    top = [
        _Row(
            translate(f"overall.{state.name.lower()}"),
            totals[state],
            partial(_behind, request, state, stretches),
            children.get(state, []),
        )
        for state, stretches in states.items()
        if state != State.COMMUNICATION
    ]
    return _table(request, [*top, _Row(translate("overall.e2e"), end_to_end(totals))])


def _table(request: Request, top: list[_Row]) -> Table:
    rows: list[_Row] = []
    parents: list[int] = []

    def add(siblings: list[_Row], parent: int) -> None:
        for row in siblings:
            rows.append(row)
            parents.append(parent)
            add(row.children, len(rows) - 1)

    def details(row: int) -> Table | None:
        make = rows[row].details
        return make() if make else None

    add(top, ROOT)
    sums = np.array([(row.count, row.total, 0, row.least, row.most) for row in rows], SUMS)
    columns = (
        Column.text("category", Coded.of([row.name for row in rows])),
        Column.of("total_ns", Unit.MICROSECONDS, sums["total"]),
        Column.of("percent", Unit.PERCENT, percent(sums["total"], top[-1].total)),
        Column.of("count", Unit.COUNT, np.where(sums["count"] > 0, sums["count"], MISSING)),
        *spread_columns(sums, Unit.MICROSECONDS),
    )
    return Table(
        columns,
        len(rows),
        tree=Tree(np.array(parents)),
        details=details,
        notices=kernel_notices(request),
        pairing=Pairing(("category",), ("total_ns", "count"), keeps_order=True),
    )


def _behind(request: Request, state: State, stretches: Stretches) -> Table:
    """The tasks that make up a state's time. Free time has none, and shows its gaps."""
    work = work_of(request.subject)
    tasks = {
        State.COMPUTING: work.computing,
        State.COMMUNICATION_NOT_OVERLAPPED: work.communication,
        State.MEMORY_NOT_OVERLAPPED: work.copying,
    }.get(state)
    if tasks is None or not len(tasks.start):
        return stretch_table(request, stretches)
    rows, starts, ends = cut_to(request, tasks.start, tasks.end)
    within = Intervals.union(stretches.start, stretches.end)
    counted = ends - starts if state == State.COMPUTING else within.time_within(starts, ends)
    return task_table(request, tasks, rows, counted)


def _categories(request: Request, computing: int) -> list[_Row]:
    """Kernels without starts cannot be cut to a range."""
    if request.span and readable_kernels(request.subject).is_rounded:
        return []
    kernels, rule_of_kernel, paths = categories_of(request.subject)
    places, starts, ends = cut_to(request, kernels.start, kernels.end)
    rules, times = rule_of_kernel[places], ends - starts
    sums, order = sums_by(rules, times, len(paths)), conventions_of(request.subject.platform).order

    def listing(is_wanted: Array) -> Table:
        rows = np.flatnonzero(is_wanted[rules])
        return task_table(request, kernels, places[rows], times[rows])

    def under(parent: Path) -> Iterator[_Row]:
        for key in order:
            path = (*parent, key)
            is_wanted = np.array([each[: len(path)] == path for each in paths])
            if len(own := sums[is_wanted & (sums["count"] > 0)]):
                yield _Row(
                    request.translate(f"overall.category.{key}"),
                    int(own["total"].sum()),
                    partial(listing, is_wanted),
                    list(under(path)),
                    *(own["count"].sum(), own["least"].min(), own["most"].max()),
                )

    found = list(under(()))
    rest, is_left_out = (
        computing - sum(row.total for row in found),
        np.array([not path for path in paths]),
    )
    if found and rest > 0:
        found.append(_Row(request.translate("overall.other"), rest, partial(listing, is_left_out)))
    return found


def _groups(request: Request, exposed: Stretches) -> Iterator[_Row]:
    groups = groups_of(request.subject)
    if not groups:
        return
    within = Intervals.union(exposed.start, exposed.end)
    for group in groups:
        ops = group.ops
        rows, starts, ends = cut_to(request, ops.start, ops.end)
        if not len(rows):
            continue
        times = within.time_within(starts, ends)
        parts = []
        if group.transmitting is not None:
            sending = group.transmitting & within
            # Ops of a group that run side by side share the time of a transfer: the first has it.
            alone = without_repeats(starts, ends)
            sent = sending.time_within(alone, ends)
            parts = [
                _ops_row(request, request.translate("overall.wait"), ops, rows, times - sent),
                _ops_row(request, request.translate("overall.transmit"), ops, rows, sent),
            ]
        yield replace(_ops_row(request, group.name, ops, rows, times), children=parts)


def _ops_row(request: Request, name: str, ops: Tasks, rows: Array, times: Array) -> _Row:
    return _Row(name, int(times.sum()), partial(task_table, request, ops, rows, times))


ANALYSES = (Analysis("overall", Group.STATISTICS, 10, _overall, has_overlap, ACCELERATED),)
