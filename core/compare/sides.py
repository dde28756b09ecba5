"""How many steps each side has, and a registered table for both."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis
from lanescope.core.analysis.device_time.step_marks import Marks, marks_of
from lanescope.core.analysis.device_time.steps import Steps, steps_of
from lanescope.core.analysis.device_time.work import has_work, readable_kernels
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.compare.tables import StepCounts, compared
from lanescope.core.errors import RefusedError
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.table import Table


def has_device_work(subject: Subject) -> bool:
    return subject.platform in ACCELERATED and has_work(subject)


def counted_steps(subject: Subject) -> Marks:
    """One without work, as the stub that ends a recording, is no step."""
    if not (steps := _readable_steps(subject)):
        return marks_of(subject)
    has_tasks = steps.first <= steps.last
    return steps.marks.at(np.flatnonzero(has_tasks | ~has_tasks.any()))


def step_count(subject: Subject) -> int:
    count = len(counted_steps(subject).number)
    if count or not _readable_steps(subject):
        return count
    numbers = readable_kernels(subject).step  # kernels without starts may still have these
    return len(np.unique(numbers[numbers != MISSING]))


def _readable_steps(subject: Subject) -> Steps | None:
    """A bad kernel table is for the tables of kernels to report."""
    try:
        return steps_of(subject) if has_device_work(subject) else None
    except RefusedError:
        return None


def compared_table(analysis: Analysis, request: Request, baseline: Request) -> Table:
    """Raises RefusedError, also if the baseline lacks the data."""
    if not analysis.is_per_device:
        baseline = replace(baseline, subject=replace(baseline.subject, device=None))
    own, other = map(analysis.table, (request, baseline))
    steps = StepCounts(step_count(request.subject), step_count(baseline.subject))
    table = compared(own, other, steps, request.translate)
    sides = (_readable_steps(each.subject) for each in (request, baseline))
    strays = [each.strays if each else 0 for each in sides]
    if not (table.caption and all(steps) and any(strays) and analysis.is_per_device):
        return table
    note = request.translate("comparing.strays", own=f"{strays[0]:,}", other=f"{strays[1]:,}")
    return replace(table, caption=f"{table.caption}  ·  {note}")
