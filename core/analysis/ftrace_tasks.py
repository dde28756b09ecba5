"""The slices of scheduler tracing, and the task that each switch or interrupt is about."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import ANY_ROLE
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.trace.arg_columns import arg_columns
from lanescope.core.trace.ftrace.names import CPUS, HARD_IRQ, SOFT_IRQ, SWITCH, TASKS
from lanescope.core.trace.schema import LaneKind


class Owned(NamedTuple):
    """Slices, each with the number of its task, which is negative if its args name none."""

    ids: Array
    owners: Array
    tasks: list[str]

    def within(self, ids: Array) -> Array:
        """The owners of some of the slices."""
        return self.owners if len(ids) == len(self.ids) else self.owners[self.ids.searchsorted(ids)]


@kept
def scheduler_lanes(subject: Subject) -> dict[str, dict[str, int]]:
    """Lane ids, by process and thread."""
    found: dict[str, dict[str, int]] = {CPUS: {}, TASKS: {}}
    for lane in subject.trace.lanes:
        if lane.pid in found and lane.kind == LaneKind.THREAD:
            found[lane.pid][f"{lane.tid}"] = lane.id
    return found


def slices_named(request: Request, process: str, *names: str) -> Array:
    lanes = tuple(scheduler_lanes(request.subject)[process].values())
    wanted = np.logical_or.reduce([request.subject.texts.equal_to(name) for name in names])
    return replace(request, lanes=lanes).slices(*ANY_ROLE, names=wanted)


@kept
def interrupts(subject: Subject) -> Owned:
    return _owned(subject, slices_named(Request(subject), CPUS, SOFT_IRQ, HARD_IRQ), "task")


@kept
def switches(subject: Subject) -> Owned:
    return _owned(subject, slices_named(Request(subject), CPUS, SWITCH), "prev_comm", "prev_pid")


def _owned(subject: Subject, ids: Array, *keys: str) -> Owned:
    """A task's name is the one or two args, joined by a colon."""
    columns = list(map(arg_columns(subject.trace, ids, texts=keys).texts.__getitem__, keys))
    is_named = np.logical_and.reduce([each.codes != NO_TEXT for each in columns])
    shape = (max(len(columns[0].texts), 1),) * len(keys)
    packed = np.ravel_multi_index([each.codes[is_named] for each in columns], shape)
    distinct, owners = np.unique(packed), np.full(len(ids), NO_TEXT, np.int32)
    owners[is_named] = distinct.searchsorted(packed)
    parts = [columns[0].texts.strings(codes) for codes in np.unravel_index(distinct, shape)]
    return Owned(ids, owners, list(map(":".join, zip(*parts, strict=True))))
