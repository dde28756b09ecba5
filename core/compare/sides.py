"""How many steps each side has, and a registered table for both."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis
from lanescope.core.analysis.device_time.step_marks import marks_of
from lanescope.core.analysis.device_time.steps import steps_of
from lanescope.core.analysis.device_time.work import has_work
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.compare.tables import StepCounts, compared
from lanescope.core.native.compiler import Array
from lanescope.core.tables.table import Table


def has_device_work(subject: Subject) -> bool:
    return subject.platform in ACCELERATED and has_work(subject)


def counted_steps(subject: Subject) -> Array:
    """Places among the steps. One without work, as the stub that ends a recording, is no step."""
    if not has_device_work(subject):
        return np.arange(len(marks_of(subject).number))
    steps = steps_of(subject)
    has_tasks = steps.first <= steps.last
    return np.flatnonzero(has_tasks | ~has_tasks.any())


def step_counts(own: Subject, baseline: Subject) -> StepCounts:
    return StepCounts(len(counted_steps(own)), len(counted_steps(baseline)))


def compared_table(analysis: Analysis, request: Request, baseline: Request) -> Table:
    """Raises RefusedError, also if the baseline lacks the data."""
    if not analysis.is_per_device:
        baseline = replace(baseline, subject=replace(baseline.subject, device=None))
    own, other = map(analysis.table, (request, baseline))
    steps = step_counts(request.subject, baseline.subject)
    table = compared(own, other, steps, request.translate)
    strays = [
        steps_of(r.subject).strays if has_device_work(r.subject) else 0 for r in (request, baseline)
    ]
    if not (table.caption and all(steps) and any(strays) and analysis.is_per_device):
        return table
    note = request.translate("comparing.strays", own=f"{strays[0]:,}", other=f"{strays[1]:,}")
    return replace(table, caption=f"{table.caption}  ·  {note}")
