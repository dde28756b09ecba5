"""One block's pipes and figures, beside those of the baseline."""

from collections.abc import Sequence
from typing import NamedTuple

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.by_unit import in_order, side_by_side
from lanescope.core.operator.comparing import Field, compared_table, paired
from lanescope.core.operator.model import Block, ComputeFigure, Measure, PipeUse
from lanescope.core.operator.operator import Operator
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate

# The profiler tags it as bytes.
_COUNTS_OPERATIONS = "compute data size"
_MEASURES = (
    *(Measure.INSTRUCTIONS, Measure.OPERATIONS, Measure.BYTES),
    *(Measure.DURATION_US, Measure.PERCENT, None),
)


class PipePair(NamedTuple):
    unit: str
    name: str
    own: PipeUse | None
    baseline: PipeUse | None


def measure_id(measure: Measure | None) -> str | None:
    return measure.name.lower() if measure else None


def pipes_of(operator: Operator | None) -> tuple[PipeUse, ...]:
    return operator.compute.pipes if operator and operator.compute else ()


def figures_of(operator: Operator | None) -> list[ComputeFigure]:
    return [
        each._replace(measure=Measure.OPERATIONS)
        if each.measure == Measure.BYTES and each.name.lower().endswith(_COUNTS_OPERATIONS)
        else each
        for each in (operator.compute.figures if operator and operator.compute else ())
    ]


def blocks_of(*sides: Operator | None) -> list[Block]:
    found = {pipe.block for side in sides for pipe in pipes_of(side)}
    found |= {figure.block for side in sides for figure in figures_of(side)}
    return sorted(found, key=lambda block: -1 if block is None else block)


def pipe_pairs(request: OperatorRequest, block: Block) -> list[PipePair]:
    """The busiest first; last, those without a value of the operator's own."""

    def load(pair: PipePair) -> list[float]:
        sides = pair.own, pair.baseline
        return [side.percent if side and side.percent is not None else -1 for side in sides]

    own, other = (
        [pipe for pipe in pipes_of(side) if pipe.block == block]
        for side in (request.operator, request.baseline)
    )
    pairs = [
        PipePair(either.unit, either.name, *sides)
        for sides in paired(own, other, lambda pipe: (pipe.unit, pipe.name))
        if (either := sides[0] or sides[1])
    ]
    return sorted(pairs, key=load, reverse=True)


def figure_tables(request: OperatorRequest, block: Block) -> dict[str, Table]:
    """By unit."""
    own, other = (
        [figure for figure in figures_of(side) if figure.block == block]
        for side in (request.operator, request.baseline)
    )
    tables = {}
    for unit in in_order(figure.unit for figure in own + other):
        sides = [[figure for figure in side if figure.unit == unit] for side in (own, other)]
        tables[unit] = (
            _compared(sides, request.translate)
            if request.baseline
            else _by_measure(sides[0], request.translate)
        )
    return tables


def advice_for(operator: Operator, block: Block) -> list[str]:
    """The profiler files its advice on idle units under the block's memory."""
    stored = [line for each in operator.memory or () if each.block == block for line in each.advice]
    return [*stored, *(operator.compute.advice if operator.compute else ())]


def _title(measure: Measure | None, translate: Translate) -> str:
    return translate(f"compute.measure.{measure_id(measure)}" if measure else "compute.value")


def _by_measure(figures: Sequence[ComputeFigure], translate: Translate) -> Table:
    measures = sorted({figure.measure for figure in figures}, key=_MEASURES.index)
    fields = [Field(measure_id(m) or "value", Unit.REAL, _title(m, translate)) for m in measures]
    rows = [(f.name, *(f.value if f.measure == m else None for m in measures)) for f in figures]
    return compared_table([Field("name", Unit.TEXT)], fields, rows, None, translate)


def _compared(sides: Sequence[Sequence[ComputeFigure]], translate: Translate) -> Table:
    """Three columns for each measure would not fit, so each row names its own."""
    own, other = ([(f.name, _title(f.measure, translate), f.value) for f in side] for side in sides)
    keys = [Field("name", Unit.TEXT), Field("measure", Unit.TEXT, translate("compute.measured_in"))]
    return side_by_side(keys, "value", own, other, translate)
