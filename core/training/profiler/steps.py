"""The step trace: each step's phases, and its all-reduce spans."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from lanescope.core.text import natural_key
from lanescope.core.training.profiler.files import File
from lanescope.core.training.profiler.reading import Cells, Reading, is_shortened, whole

GAP = "iteration_interval"
# In their order within a step. Inference has `fp` in place of the other two.
PHASES = (GAP, "fp_and_bp", "fp", "tail")
_TICK = 10
_SPAN = re.compile(r"stream_([^_]+)_.*(?=_start_point$)", re.IGNORECASE)
_SEPARATOR = re.compile(r"[ _]+")


class Span(NamedTuple):
    stream: str
    name: str
    # From the step's start. Times are in nanoseconds.
    offset: int
    duration: int


class Step(NamedTuple):
    # None for the average.
    number: int | None
    total: int
    phases: dict[str, int]
    spans: list[Span]

    def share(self, phase: str) -> float:
        return 100 * self.phases[phase] / self.total if self.total else 0.0


@dataclass(frozen=True, eq=False)
class StepTrace:
    # At least one, in order.
    steps: Sequence[Step]
    # The operators where the forward pass starts and the backward pass ends, if known.
    first_operator: str
    last_operator: str

    @cached_property
    def measured(self) -> Sequence[Step]:
        """Without the warm-up, unless it is alone."""
        return [step for step in self.steps if step.number != 1] or self.steps

    @cached_property
    def average(self) -> Step:
        """The file has one too, which is wrong for a single step."""
        steps, alike = self.measured, defaultdict(list)
        for span in (span for step in steps for span in step.spans):
            alike[span.stream, span.name].append(span[2:])
        spans = [
            Span(*key, *(round(fmean(times)) for times in zip(*alike[key], strict=True)))
            for key in sorted(alike, key=lambda key: natural_key(key[1]))
        ]
        phases = {
            phase: round(fmean(step.phases.get(phase, 0) for step in steps))
            for phase in steps[0].phases
        }
        return Step(None, round(fmean(step.total for step in steps)), phases, spans)


def read_steps(reading: Reading) -> StepTrace | None:
    rounded: list[str] = []

    def step_of(cells: Cells) -> Step | None:
        label = cells.text("step_num")
        if label == "-" or not whole(label):
            return None
        own = (GAP, "fp") if "fp" in cells.row else (GAP, "fp_and_bp", "tail")
        phases = {phase: cells.required_time(phase, _TICK) for phase in own}
        total = cells.required_time("total", _TICK)
        return Step(whole(label), total, phases, _spans(cells, rounded))

    names = dict.fromkeys((*PHASES, "start_point"), ())
    steps = reading.rows(File.STEPS, names, ("step_num", "total", GAP), step_of)
    if rounded:
        reading.note(File.STEPS, "rounded_points", value=rounded[0])
    if not steps:
        return None
    first, last = reading.document(File.BOUNDARIES, _boundaries) or ("", "")
    return StepTrace(sorted(steps, key=lambda step: step.number or 0), first, last)


@lru_cache(16)
def _span_columns(columns: tuple[str, ...]) -> list[tuple[str, ...]]:
    """For each span its stream, its name, and the columns of its start, end and duration."""
    spelled = {_SEPARATOR.sub("_", column).lower(): column for column in columns}
    found = []
    for match in filter(None, (_SPAN.match(_SEPARATOR.sub("_", each)) for each in columns)):
        keys = [match[0].lower() + ending for ending in ("_start_point", "_end_point", "")]
        if all(key in spelled for key in keys):
            found.append((match[1], match[0], *(spelled[key] for key in keys)))
    return sorted(found, key=lambda span: natural_key(span[1]))


def _spans(cells: Cells, rounded: list[str]) -> list[Span]:
    """`rounded` gains the points that a spreadsheet has shortened."""
    spans = []
    for stream, name, *columns in _span_columns(tuple(cells.row)):
        start, end, duration = (whole(cells.row[column], _TICK) for column in columns)
        if start and end and duration:
            points = cells.text("start_point"), cells.row[columns[0]]
            if short := list(filter(is_shortened, points)):
                rounded += short
            else:
                spans.append(Span(stream, name, start - whole(points[0], _TICK), duration))
    return spans


def _boundaries(document: Any) -> tuple[str, str]:
    # Later versions keep them under each graph's name.
    graphs = [each for each in document.values() if isinstance(each, dict)] or [document]
    return str(graphs[0].get("fp_start") or ""), str(graphs[-1].get("bp_end") or "")
