"""The tasks that keep a device busy."""

from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.conventions import conventions_of
from lanescope.core.analysis.kernels.from_slices import KERNEL_ROLES, slice_kernels
from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.kernels.source import has_kernels, kernels_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded

_COPIES = (Role.COPY, Role.FILL)


class Tasks(NamedTuple):
    """In start order."""

    start: Array
    end: Array
    # NONE where there is none.
    slice: Array
    # As the profiler numbered it, or MISSING.
    step: Array
    name: Coded


class Work(NamedTuple):
    computing: Tasks
    communication: Tasks
    # Empty on a platform where copies are no work.
    copying: Tasks

    @property
    def is_empty(self) -> bool:
        return not any(len(tasks.start) for tasks in self)


def has_work(subject: Subject) -> bool:
    return has_kernels(subject) or subject.has(*_copy_roles(subject))


def readable_kernels(subject: Subject) -> Kernels:
    """The timeline's, if the kernel table is refused."""
    return _kernels_and_fault(subject)[0]


def kernel_notices(request: Request) -> tuple[str, ...]:
    (kernels, fault), translate = _kernels_and_fault(request.subject), request.translate
    if fault:
        return (translate("overall.unread", file=fault.path.name, cause=fault.cause(translate)),)
    return tuple(map(translate, kernels.notices))


def timed_kernels(subject: Subject) -> Kernels:
    """The timeline's, if the kernels' starts were rounded."""
    kernels = readable_kernels(subject)
    return slice_kernels(subject) if kernels.is_rounded else kernels


@kept
def work_of(subject: Subject) -> Work:
    kernels = timed_kernels(subject)
    return Work(
        kernel_tasks(kernels, np.flatnonzero(~kernels.communicates)),
        kernel_tasks(kernels, np.flatnonzero(kernels.communicates)),
        slice_tasks(subject, Request(subject).slices(*_copy_roles(subject))),
    )


def kernel_tasks(kernels: Kernels, rows: Array) -> Tasks:
    start, name = kernels.start[rows], kernels.name.at(rows)
    return Tasks(start, start + kernels.dur[rows], kernels.slice[rows], kernels.step[rows], name)


def slice_tasks(subject: Subject, ids: Array) -> Tasks:
    columns, ids = subject.trace.columns, by_start(subject.trace, ids)
    start, name = columns.start[ids], Coded(columns.name[ids], subject.texts)
    return Tasks(start, start + columns.dur[ids], ids, np.full(len(ids), MISSING), name)


@kept
def _kernels_and_fault(subject: Subject) -> tuple[Kernels, RefusedError | None]:
    try:
        return kernels_of(subject), None
    except RefusedError as fault:
        if not subject.has(*KERNEL_ROLES):
            raise
        return slice_kernels(subject), fault


def _copy_roles(subject: Subject) -> tuple[Role, ...]:
    return _COPIES if conventions_of(subject.platform).copies_are_work else ()
