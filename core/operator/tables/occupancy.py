"""Each unit of each core: its cycles, traffic and hit rate, and their levels."""

from collections.abc import Iterable

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.by_unit import Reading, table_by_unit
from lanescope.core.operator.comparing import Field, compared_table
from lanescope.core.operator.levels import (
    CYCLES,
    HIT_RATE,
    METRICS,
    SIMT,
    THROUGHPUT,
    Metric,
    levels,
)
from lanescope.core.operator.model import UnitOccupancy
from lanescope.core.operator.operator import Operator
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, natural_key

_COLUMNS = {
    CYCLES: ("cycles", Unit.COUNT),
    THROUGHPUT: ("throughput_bytes", Unit.BYTES),
    HIT_RATE: ("l2cache_hit_rate_percent", Unit.PERCENT),
    SIMT: ("simt_instructions", Unit.COUNT),
}
_ISSUE_RATE = "instructions_per_cycle"


def units_of(operator: Operator) -> list[UnitOccupancy]:
    units = operator.occupancy.units if operator.occupancy else ()
    return sorted(units, key=lambda each: (each.core, natural_key(each.unit)))


def metrics_of(request: OperatorRequest) -> list[Metric]:
    """Few chips have SIMT, so it is left out unless a side has it."""
    sides = filter(None, (request.operator, request.baseline))
    has_simt = any(
        (each.simt_instructions, each.instructions_per_cycle) != (None, None)
        for side in sides
        for each in units_of(side)
    )
    return [metric for metric in METRICS if metric != SIMT or has_simt]


def occupancy_table(request: OperatorRequest, only: Metric | None = None) -> Table:
    metrics, translate = [only] if only else metrics_of(request), request.translate
    has_issue_rate = SIMT in metrics and not only

    def rows(operator: Operator) -> list[tuple[object, ...]]:
        units = units_of(operator)
        columns: list[Iterable[object]] = [
            [each.core for each in units],
            [each.unit for each in units],
        ]
        for metric in metrics:
            columns += [map(metric.of, units), levels(units, metric)]
        if has_issue_rate:
            columns.append([each.instructions_per_cycle for each in units])
        return list(zip(*columns, strict=True))

    fields = [field for metric in metrics for field in _fields(metric, translate)]
    if has_issue_rate:
        fields.append(Field(_ISSUE_RATE, Unit.REAL, translate("occupancy.issue_rate")))
    keys, baseline = [_core(translate), Field("unit", Unit.TEXT)], request.baseline
    return compared_table(
        keys, fields, rows(request.operator), rows(baseline) if baseline else None, translate
    )


def issue_rate_table(request: OperatorRequest) -> Table:
    """Instructions per cycle, with a column for each unit that has them."""

    def readings(operator: Operator) -> list[Reading]:
        found = ((each.core, each.unit, each.instructions_per_cycle) for each in units_of(operator))
        return [reading for reading in found if reading[2] is not None]

    own, baseline, translate = readings(request.operator), request.baseline, request.translate
    rate = Field(_ISSUE_RATE, Unit.REAL)
    return table_by_unit(
        _core(translate), rate, own, readings(baseline) if baseline else None, translate
    )


def _core(translate: Translate) -> Field:
    return Field("core", Unit.ID, translate("occupancy.core_id"))


def _fields(metric: Metric, translate: Translate) -> tuple[Field, Field]:
    name = translate(f"occupancy.metric.{metric.name}")
    level = translate("occupancy.level_of", name=name), translate("occupancy.level_tip")
    return (
        Field(*_COLUMNS[metric], name, translate(f"occupancy.tip.{metric.name}")),
        # Each side has its own scale, so levels have no difference.
        Field(f"{metric.name}_level", Unit.ID, *level),
    )


ANALYSES = (
    OperatorAnalysis("occupancy", 20, occupancy_table, lambda operator: operator.has("occupancy")),
)
