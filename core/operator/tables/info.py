"""What was launched, and how long each of its blocks took."""

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.by_unit import table_by_unit
from lanescope.core.operator.comparing import Field, compared_table
from lanescope.core.operator.model import BlockTime
from lanescope.core.operator.operator import Operator
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table

# Attributes of Info, whose headings are `base_info.field.<id>`.
FIELDS = {
    "name": Unit.TEXT,
    "soc": Unit.TEXT,
    "op_type": Unit.TEXT,
    "duration_us": Unit.REAL,
    "block_dim": Unit.COUNT,
    "mix_block_dim": Unit.COUNT,
    "device_id": Unit.ID,
    "pid": Unit.ID,
    "frequency_mhz": Unit.REAL,
    "rated_mhz": Unit.REAL,
}
BLOCK = Field("block_id", Unit.ID)


def info_table(request: OperatorRequest) -> Table:
    def rows(operator: Operator) -> list[list[object]]:
        return [[getattr(operator.info, name) for name in FIELDS]] if operator.info else []

    translate, baseline = request.translate, request.baseline
    fields = [
        Field(name, unit, translate(f"base_info.field.{name}")) for name, unit in FIELDS.items()
    ]
    return compared_table(
        [], fields, rows(request.operator), rows(baseline) if baseline else None, translate
    )


def block_times(operator: Operator) -> tuple[BlockTime, ...]:
    return operator.info.blocks if operator.info else ()


def blocks_table(request: OperatorRequest) -> Table:
    own, baseline = block_times(request.operator), request.baseline
    duration = Field("duration_us", Unit.REAL, "(µs)")
    return table_by_unit(
        BLOCK, duration, own, block_times(baseline) if baseline else None, request.translate
    )


ANALYSES = (
    OperatorAnalysis("operator-info", 10, info_table, lambda operator: bool(operator.info)),
    OperatorAnalysis(
        "operator-blocks", 15, blocks_table, lambda operator: bool(block_times(operator))
    ),
)
