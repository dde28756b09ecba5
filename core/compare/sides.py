"""Which rank of a baseline a rank is compared with, and over how many steps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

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
from lanescope.core.text import Translate
from lanescope.core.trace.rank_numbers import rank_order, rank_title

if TYPE_CHECKING:
    from lanescope.core.cluster.cluster import Cluster


def partner_place(rank: int | None, ranks: Sequence[int | None]) -> int:
    """Of the same number, or else of the lowest."""
    return min(range(len(ranks)), key=lambda at: (ranks[at] != rank, rank_order(ranks[at])))


def partner_of(subject: Subject, candidates: Sequence[Subject]) -> Subject:
    """Within the rank, the device of the same number, or else the first."""
    ranks = [each.trace.rank for each in candidates]
    trace = candidates[partner_place(subject.trace.rank, ranks)].trace
    devices = [each for each in candidates if each.trace is trace]
    return next((each for each in devices if each.device == subject.device), devices[0])


def subject_title(subject: Subject, translate: Translate) -> str:
    title = rank_title(subject.indexed.source.path, subject.trace.rank, translate)
    device = subject.device and translate("system_view.device", number=subject.device)
    return " · ".join(filter(None, (title, device)))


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


def cluster_step_counts(
    own: "Cluster", baseline: "Cluster", options: Mapping[str, str]
) -> StepCounts:
    return StepCounts(*(1 if "step" in options else len(each.steps) for each in (own, baseline)))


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
