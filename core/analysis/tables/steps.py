"""Steps: each profiler step, and how the device spent the time of its work."""

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.device_time.conventions import conventions_of
from lanescope.core.analysis.device_time.listing import links
from lanescope.core.analysis.device_time.overlap import Stretches
from lanescope.core.analysis.device_time.step_marks import marks_of
from lanescope.core.analysis.device_time.step_trace import recorded_steps, step_trace_files
from lanescope.core.analysis.device_time.steps import places_of, step_figures, steps_of
from lanescope.core.analysis.device_time.work import kernel_notices, work_of
from lanescope.core.analysis.kernels.source import has_kernels
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table


def _has_steps(subject: Subject) -> bool:
    may_be_numbered = not subject.indexed.source.has_timeline and has_kernels(subject)
    return may_be_numbered or bool(len(marks_of(subject).number) or step_trace_files(subject))


def _steps(request: Request) -> Table:
    subject = request.subject
    steps = steps_of(subject)
    marks = steps.marks
    if not len(marks.number):
        return _as_recorded(request)
    figures = step_figures(subject, request.device_span)
    if not conventions_of(subject.platform).copies_are_work:
        del figures["memory_not_overlapped_ns"]
    if work_of(subject).is_empty:
        figures = dict.fromkeys(figures, np.full(len(marks.number), MISSING))
    notices = kernel_notices(request)
    if not marks.on_host:
        try:
            numbers, recorded = recorded_steps(subject)
            preparing = np.append(recorded["preparing_ns"], MISSING)
            figures["preparing_ns"] = preparing[places_of(numbers, marks.number)]
        except RefusedError as fault:  # it costs one column
            notices += (f"{fault.path.name}: {fault.cause(request.translate)}",)
    is_in_scope = request.touching(marks.start, marks.end, marks.on_host)
    has_work = steps.first <= steps.last
    rows = np.flatnonzero(is_in_scope | (has_work & request.touching(steps.first, steps.last)))
    number, start, end, ids, _ = marks.at(rows)
    figures = {key: values[rows] for key, values in figures.items()}
    return Table(
        _columns(request, number, start, end - start, figures, marks.on_host),
        len(rows),
        link=links(request, Stretches(start, end, ids)),
        slices=ids.__getitem__,
        caption=request.translate("steps.strays", count=f"{steps.strays:,}") * bool(steps.strays),
        notices=notices,
    )


def _as_recorded(request: Request) -> Table:
    numbers, figures = recorded_steps(request.subject)
    unknown = np.full(len(numbers), MISSING)
    untimed = (request.translate("steps.untimed"),) * bool(request.span and len(numbers))
    columns = _columns(request, numbers, unknown, unknown, figures)
    return Table(columns, len(numbers), notices=(*kernel_notices(request), *untimed))


def _columns(
    request: Request,
    numbers: Array,
    starts: Array,
    durations: Array,
    figures: dict[str, Array],
    on_host: bool = False,
) -> tuple[Column, ...]:
    return (
        Column.of("step", Unit.ID, numbers),
        request.time_column("start_ns", starts.__getitem__, on_host),
        Column.of("dur_ns", Unit.MICROSECONDS, durations),
        *(
            Column.of(key, Unit.MICROSECONDS, values, tip=request.translate(f"steps.tip.{key}"))
            for key, values in figures.items()
        ),
    )


ANALYSES = (Analysis("steps", Group.STATISTICS, 15, _steps, _has_steps, ACCELERATED),)
