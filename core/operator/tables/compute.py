"""How busy each pipe was, and what each unit executed."""

from typing import Any

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.comparing import Field, compared_table
from lanescope.core.operator.compute_workload import figures_of, measure_id, pipes_of
from lanescope.core.operator.model import Measure
from lanescope.core.operator.operator import Operator
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table


def _rows(operator: Operator) -> list[tuple[object, ...]]:
    percent = measure_id(Measure.PERCENT)
    pipes = [(p.block, p.unit, p.name, percent, p.percent, p.cycles) for p in pipes_of(operator)]
    figures = [
        (f.block, f.unit, f.name, measure_id(f.measure), f.value, None)
        for f in figures_of(operator)
    ]
    rows: list[tuple[Any, ...]] = [*pipes, *figures]
    return sorted(rows, key=lambda row: row[0] or 0)


def compute_table(request: OperatorRequest) -> Table:
    translate, baseline = request.translate, request.baseline
    keys = [
        Field("block_id", Unit.ID),
        Field("unit", Unit.TEXT),
        Field("name", Unit.TEXT),
        Field("measure", Unit.TEXT, translate("compute.measured_in")),
    ]
    values = [
        Field("value", Unit.REAL, translate("compute.value")),
        Field("cycles", Unit.COUNT, translate("compute.cycles")),
    ]
    own = _rows(request.operator)
    return compared_table(keys, values, own, _rows(baseline) if baseline else None, translate)


ANALYSES = (
    OperatorAnalysis(
        "compute-workload", 40, compute_table, lambda operator: operator.has("compute")
    ),
)
