"""A profile's parts as rows, for the page and for the registered tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lanescope.core.operator.comparing import in_unit
from lanescope.core.tables.column import NOTES, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.core.text import Translate
from lanescope.core.training.profiler.advice import suspects
from lanescope.core.training.profiler.operators import Operator, Processor
from lanescope.core.training.profiler.pipeline import Pipeline
from lanescope.core.training.profiler.steps import PHASES, StepTrace

# Cells by column id.
Row = Mapping[str, Any]

STEP_COLUMNS = (
    *("kind", "step", "total_ns"),
    *(f"{phase}_{unit}" for unit in ("ns", "percent") for phase in PHASES),
    *("all_reduce_ns", "all_reduce_count"),
)
OPERATOR_COLUMNS = (
    *("name", "type", "time_ns", "percent", "operator_count", "calls", "mean_ns", "max_ns"),
    *("min_ns", "cuda_ns", "cuda_calls", "dispatch_ns", "execution_ns", "index", "run_start_us"),
    *("run_end_us", "launch_side", "subgraph", "stream", "task_id", "block_num", "grid", "block"),
    "full_name",
)
PIPELINE_COLUMNS = (
    *("name", "op_id", "type", "workers", "usage_percent", "mean_size", "capacity", "samples"),
    *("interval_ns", "parent", "children", "suspect"),
)
_UNITS = {
    **dict.fromkeys(("device", "step", "index", "op_id", "run_start_us", "run_end_us"), Unit.ID),
    **dict.fromkeys(("calls", "cuda_calls", "workers", "capacity", "samples"), Unit.COUNT),
    "suspect": Unit.COUNT,
    "mean_size": Unit.REAL,
}
_UNITS_BY_ENDING = {"ns": Unit.MILLISECONDS, "percent": Unit.PERCENT, "count": Unit.COUNT}
_MOSTLY_NUMBERS, _ID = ("stream", "task_id", "block_num"), re.compile("[0-9]{1,15}")
# These have their heading in common with other tables.
_COMMON = {
    *("name", "type", "kind", "step", "device", "total_ns", "time_ns", "mean_ns", "max_ns"),
    *("min_ns", "percent", "calls", "index", "stream", "task_id", "block_num", "grid", "block"),
    NOTES,
}


def table_of(columns: Sequence[str], rows: Sequence[Row], translate: Translate) -> Table:
    def column(key: str) -> Column:
        cells = [row.get(key) for row in rows]
        heading = "" if key in _COMMON else translate(f"profiler.column.{key}")
        unit = _UNITS.get(key) or _UNITS_BY_ENDING.get(key.rpartition("_")[2], Unit.TEXT)
        if key in _MOSTLY_NUMBERS and all(_ID.fullmatch(f"{cell or 0}") for cell in set(cells)):
            unit = Unit.ID
        if unit == Unit.TEXT:
            return Column.text(key, Coded.of(cells), heading=heading)
        return Column.of(key, unit, in_unit(np.array(cells, float), unit), heading=heading)

    return Table(tuple(map(column, columns)), len(rows))


def as_tree(table: Table, rows: Sequence[Row]) -> Table:
    """A row with a full name is an operator, and lies under the type before it."""
    places = np.arange(len(rows))
    is_type = np.array(["full_name" not in row for row in rows], np.bool_)
    parents = np.where(is_type, ROOT, np.maximum.accumulate(places * is_type))
    return replace(table, tree=Tree(parents, open_levels=0))


def step_rows(trace: StepTrace) -> Iterator[Row]:
    for step in (*trace.steps, trace.average):
        yield {
            "kind": "average" if step.number is None else "step",
            "step": step.number,
            "total_ns": step.total,
            **{f"{phase}_ns": time for phase, time in step.phases.items()},
            **{f"{phase}_percent": round(step.share(phase), 2) for phase in step.phases},
            "all_reduce_ns": sum(span.duration for span in step.spans),
            "all_reduce_count": len(step.spans),
        }


def operator_rows(processor: Processor) -> Iterator[tuple[Row, Operator | None]]:
    """Each type is followed by its operators."""
    total = processor.time

    def timed(time: int, calls: int | None) -> Row:
        share, mean = round(100 * time / (total or 1), 2), time / calls if calls else None
        return {"time_ns": time, "percent": share, "calls": calls, "mean_ns": mean}

    for kind in processor.types:
        row = {"name": kind.name, "type": kind.name, "operator_count": kind.operator_count}
        yield {**row, **timed(kind.time, kind.calls)}, None
        for each in kind.operators:
            names = {"name": each.name, "type": each.type, "full_name": each.full_name}
            yield {**names, **timed(each.time, each.calls), **each.facts}, each


def pipeline_rows(pipeline: Pipeline) -> Iterator[Row]:
    suspected = suspects(pipeline)
    for stage in pipeline.stages.values():
        parent = pipeline.parents.get(stage.id)
        yield {
            "name": stage.name,
            "op_id": stage.id,
            "type": stage.type,
            "workers": stage.workers,
            "usage_percent": None if stage.usage is None else round(100 * stage.usage, 4),
            "mean_size": None if stage.mean_size is None else round(stage.mean_size, 4),
            "capacity": stage.capacity,
            "samples": len(stage.sizes),
            "interval_ns": stage.interval,
            "parent": parent and parent.name,
            "children": ", ".join(each.name for each in pipeline.feeding(stage)) or None,
            "suspect": stage in suspected,
        }
