"""All that an operator and its baseline say about the memory of one block."""

from collections.abc import Sequence
from typing import TypeVar

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.diagram.figures import Figures
from lanescope.core.operator.model import Block, BlockMemory, BlockTables
from lanescope.core.operator.tables.memory import paths_table, stored_tables, units_table
from lanescope.core.tables.table import Table

_Part = TypeVar("_Part", BlockMemory, BlockTables)


def memory_blocks(request: OperatorRequest) -> list[Block]:
    """The operator's, then those that only the baseline has."""
    sides = filter(None, (request.operator, request.baseline))
    sections = [section or () for side in sides for section in (side.memory, side.memory_tables)]
    return list(dict.fromkeys(part.block for section in sections for part in section))


def block_figures(request: OperatorRequest, block: Block, shown_as: str) -> Figures | None:
    """None where neither side has a diagram for the block."""
    own, baseline = (
        next(iter(_of_block(side.memory, block)), None) if side else None
        for side in (request.operator, request.baseline)
    )
    if not (own or baseline):
        return None
    return Figures(own, baseline, bool(request.baseline), shown_as, request.translate)


def block_tables(request: OperatorRequest, block: Block) -> list[tuple[str, Table]]:
    """By name: the diagram's figures, then the file's own tables."""
    operator, baseline, translate = request.operator, request.baseline, request.translate
    other_memory = _of_block(baseline.memory, block) if baseline else None
    other_tables = _of_block(baseline.memory_tables, block) if baseline else None
    memory = _of_block(operator.memory, block), other_memory
    figures = [
        (translate("memory_workload.paths"), paths_table(*memory, translate)),
        (translate("memory_workload.units"), units_table(*memory, translate)),
    ]
    stored = stored_tables(_of_block(operator.memory_tables, block), other_tables, translate)
    return [(name, table) for name, table in figures if table.row_count] + stored


def block_advice(request: OperatorRequest, block: Block) -> list[str]:
    parts = _of_block(request.operator.memory_tables, block)
    return [line for part in parts for line in part.advice]


def _of_block(parts: Sequence[_Part] | None, block: Block) -> list[_Part]:
    return [part for part in parts or () if part.block == block]
