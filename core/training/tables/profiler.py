"""The tables of MindSpore's profiler, for every device of every run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.tables.column import NOTES
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.training.analysis import RunAnalysis, RunRequest
from lanescope.core.training.profiler import rows
from lanescope.core.training.profiler.advice import advice_for
from lanescope.core.training.profiler.profile import Part, Profile, profiles_of
from lanescope.core.training.profiler.rows import Row

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

_PLACE = "run", "folder", "device"


class _Listing(NamedTuple):
    columns: Sequence[str]
    parts: Callable[[Profile], Sequence[Part[Any]]]
    rows: Callable[[Profile, Translate], Iterable[Row]]
    is_tree: bool = False

    def has_data(self, run: "Run") -> bool:
        """Damaged data counts, so that asking for it names the damage."""
        parts = (part for profile in profiles_of(run) for part in self.parts(profile))
        return any(part.content or part.faults for part in parts)

    def compute(self, request: RunRequest) -> Table:
        found: list[Row] = []
        faults: list[RefusedError] = []
        for run, profile in _chosen(request):
            place = dict(zip(_PLACE, (run, profile.folder.name, profile.device), strict=True))
            found += ({**place, **row} for row in self.rows(profile, request.translate))
            faults += (fault for part in self.parts(profile) for fault in part.faults)
        if faults and not found:
            raise faults[0]
        table = rows.table_of(self.columns, found, request.translate)
        table = replace(table, notices=tuple(fault.text(request.translate) for fault in faults))
        return rows.as_tree(table, found) if self.is_tree else table


def _chosen(request: RunRequest) -> list[tuple[str, Profile]]:
    profiles = [(run.source.name, each) for run in request.runs for each in profiles_of(run)]
    chosen = [(name, each) for name, each in profiles if request.device in (None, each.device)]
    if profiles and not chosen:
        devices = ", ".join(map(str, sorted({each.device for _, each in profiles})))
        folder = profiles[0][1].folder
        raise RefusedError(folder, "no_such_rank", rank=request.device, ranks=devices)
    return chosen


def _steps(profile: Profile, _: Translate) -> Iterable[Row]:
    return rows.step_rows(trace) if (trace := profile.steps.content) else ()


def _operators(profile: Profile, _: Translate) -> Iterator[Row]:
    for processor in profile.operators.content or ():
        shared = {"processor": processor.key, "basis": "step" if processor.is_per_step else "all"}
        for row, operator in rows.operator_rows(processor):
            yield {**shared, **row, "op_info": (operator and operator.info) or None}


def _pipeline(profile: Profile, _: Translate) -> Iterable[Row]:
    return rows.pipeline_rows(pipeline) if (pipeline := profile.pipeline.content) else ()


def _advice(profile: Profile, translate: Translate) -> Iterator[Row]:
    for each in advice_for(profile):
        yield {"section": each.section, "key": each.key, NOTES: each.text(translate)}


def _is_profiled(run: "Run") -> bool:
    return bool(profiles_of(run))


_LISTINGS = {
    "step-trace": _Listing((*_PLACE, *rows.STEP_COLUMNS), lambda each: [each.steps], _steps),
    "step-operators": _Listing(
        ("name", *_PLACE, "processor", "basis", *rows.OPERATOR_COLUMNS[1:], "op_info"),
        lambda each: [each.operators],
        _operators,
        is_tree=True,
    ),
    "pipeline": _Listing(
        (*_PLACE, *rows.PIPELINE_COLUMNS), lambda each: [each.pipeline], _pipeline
    ),
    "advice": _Listing(
        (*_PLACE, "section", "key", NOTES),
        lambda each: [each.steps, each.queues, each.pipeline],
        _advice,
    ),
}
ANALYSES = [
    # Every profile gets some advice.
    RunAnalysis(key, place, each.compute, _is_profiled if key == "advice" else each.has_data)
    for place, (key, each) in enumerate(_LISTINGS.items(), 50)
]
