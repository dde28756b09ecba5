"""Linux scheduler tracing, summed by task and by CPU."""

from collections.abc import Sequence

import numpy as np

from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.ftrace_tasks import interrupts, scheduler_lanes, slices_named, switches
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.slice_table import by_start, lane_name_column, slice_table
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.ftrace.names import (
    CPUS,
    HARD_IRQ,
    RUNNABLE,
    RUNNING,
    SLEEPING,
    SOFT_IRQ,
    SWITCH,
    TASKS,
)

# A process and one of its threads.
_Owner = tuple[str, str]
# A column's id and unit, the name of the slices that it sums, and which of their sums it shows.
_Measure = tuple[str, Unit, str, str]


def _table(
    request: Request,
    ids: Array,
    owners: Sequence[_Owner],
    groupings: Sequence[Array],
    measures: Sequence[_Measure],
) -> Table:
    """Each grouping gives every slice a place in `owners`. Those without slices get no row."""
    trace, lanes = request.trace, scheduler_lanes(request.subject)
    durations, codes, sums = trace.columns.dur[ids], trace.columns.name[ids], {}
    for name in {name for _, _, name, _ in measures}:
        is_named = request.subject.texts.equal_to(name)[codes]
        found = [sums_by(each[is_named], durations[is_named], len(owners)) for each in groupings]
        sums[name] = {key: np.sum([each[key] for each in found], 0) for key in ("count", "total")}
    counts, totals = (
        np.sum([each[key] for each in sums.values()], 0) for key in ("count", "total")
    )
    order = np.lexsort((-counts, -totals, [process != CPUS for process, _ in owners]))
    order = order[counts[order] > 0]
    shown = [owners[place] for place in order.tolist()]

    def slices_of(row: int) -> Array:
        return by_start(trace, np.concatenate([ids[each == order[row]] for each in groupings]))

    def link(row: int) -> Link:
        process, thread = shown[row]
        if thread in lanes[process]:
            return Link(trace, lane=lanes[process][thread])
        return Link(trace, (int(slices_of(row)[0]),))

    def details(row: int) -> Table:
        own = slices_of(row)
        return slice_table(request, own, [lane_name_column("lane", trace, own)])

    columns = (
        Column.text("process", Coded.of([process for process, _ in shown])),
        Column.text("thread", Coded.of([thread for _, thread in shown])),
        *(Column.of(each, unit, sums[name][key][order]) for each, unit, name, key in measures),
    )
    pairing = Pairing(("process", "thread"), tuple(each for each, *_ in measures))
    return Table(columns, len(shown), link=link, details=details, pairing=pairing)


def _lane_owners(request: Request) -> list[_Owner]:
    return [(f"{lane.pid}", f"{lane.tid}") for lane in request.trace.lanes]


def _time(request: Request) -> Table:
    states = RUNNABLE, RUNNING, SLEEPING
    ids = slices_named(request, TASKS, *states)
    measures = [(f"{state.lower()}_ns", Unit.NANOSECONDS, state, "total") for state in states]
    return _table(request, ids, _lane_owners(request), [request.trace.lanes_of(ids)], measures)


def _irq(request: Request) -> Table:
    ids, owned = slices_named(request, CPUS, SOFT_IRQ, HARD_IRQ), interrupts(request.subject)
    owners = [*((TASKS, task) for task in owned.tasks), *_lane_owners(request)]
    groupings = owned.within(ids), request.trace.lanes_of(ids) + len(owned.tasks)
    measures = [
        ("soft_irq_count", Unit.COUNT, SOFT_IRQ, "count"),
        ("soft_irq_duration_ns", Unit.NANOSECONDS, SOFT_IRQ, "total"),
        ("hard_irq_count", Unit.COUNT, HARD_IRQ, "count"),
        ("hard_irq_duration_ns", Unit.NANOSECONDS, HARD_IRQ, "total"),
    ]
    return _table(request, ids, owners, groupings, measures)


def _sched(request: Request) -> Table:
    ids, owned = slices_named(request, CPUS, SWITCH), switches(request.subject)
    owners = [(TASKS, task) for task in owned.tasks]
    measures = [("context_switch_count", Unit.COUNT, SWITCH, "count")]
    return _table(request, ids, owners, [owned.within(ids)], measures)


def _is_ftrace(subject: Subject) -> bool:
    return any(scheduler_lanes(subject).values())


ANALYSES = tuple(
    Analysis(f"ftrace-{name}", Group.FTRACE, place, compute, _is_ftrace, is_per_device=False)
    for place, (name, compute) in enumerate({"time": _time, "irq": _irq, "sched": _sched}.items())
)
