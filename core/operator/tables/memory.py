"""The memory workload: the paths between buffers, the units' ratios, and the file's own tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.comparing import Field, compared_table, paired
from lanescope.core.operator.diagram.topology import known_paths
from lanescope.core.operator.memory_names import header_title, headers_of, respelt
from lanescope.core.operator.model import BlockMemory, BlockTables, MemoryTable
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate

T = TypeVar("T")
_Row = tuple[object, ...]
_BLOCK, _UNIT, _NAME = (
    Field("block_id", Unit.ID),
    Field("unit", Unit.TEXT),
    Field("name", Unit.TEXT),
)


def paths_table(
    own: Sequence[BlockMemory], baseline: Sequence[BlockMemory] | None, translate: Translate
) -> Table:
    keys = _fields(translate, path_id=Unit.ID, source=Unit.TEXT, target=Unit.TEXT)
    values = _fields(translate, requests=Unit.COUNT, bandwidth_gb_s=Unit.REAL)
    values += _fields(translate, peak_percent=Unit.PERCENT, remark=Unit.TEXT)
    rows = _both(_path_rows, own, baseline)
    table = compared_table([_BLOCK, *keys, _UNIT], values, *rows, translate)
    blocks = (*own, *(baseline or ()))
    has_remarks = any(path.is_theoretical for block in blocks for path in block.paths.values())
    columns = (
        replace(each, is_hidden=each.id.endswith("remark") and not has_remarks)
        for each in table.columns
    )
    return replace(table, columns=tuple(columns))


def units_table(
    own: Sequence[BlockMemory], baseline: Sequence[BlockMemory] | None, translate: Translate
) -> Table:
    counts = dict.fromkeys(("cycles", "total_cycles", "hits", "misses", "requests"), Unit.COUNT)
    values = _fields(translate, percent=Unit.PERCENT, **counts)
    return compared_table([_BLOCK, _UNIT], values, *_both(_unit_rows, own, baseline), translate)


def stored_tables(
    own: Sequence[BlockTables], baseline: Sequence[BlockTables] | None, translate: Translate
) -> list[tuple[str, Table]]:
    """Each table of one block in the shape that the file gives it, and its name."""
    sides = (
        [table for block in side for table in block.tables]
        for side in (own, respelt(baseline or (), own))
    )
    found = []
    for table, other in paired(next(sides), next(sides), lambda table: table.name):
        name = next(each.name for each in (table, other) if each)
        absent = MemoryTable(name, (), ())
        other_side = None if baseline is None else other or absent
        found.append((name, _stored_table(table or absent, other_side, translate)))
    return found


def _stored_table(own: MemoryTable, baseline: MemoryTable | None, translate: Translate) -> Table:
    sides = (enumerate(headers_of(side) if side else ()) for side in (own, baseline))
    columns = paired(next(sides), next(sides), lambda column: column[1])

    def rows(table: MemoryTable, side: int) -> list[_Row]:
        places = [pair[side] for pair in columns]
        return [
            (name, *(place and values[place[0]] for place in places)) for name, values in table.rows
        ]

    fields = [_NAME]
    for pair in columns:
        header = next(column[1] for column in pair if column)
        column_id = _column_id(header)
        while any(field.id == column_id for field in fields):
            column_id += "_"
        fields.append(Field(column_id, Unit.REAL, header_title(header, translate)))
    other_rows = None if baseline is None else rows(baseline, 1)
    return compared_table(fields[:1], fields[1:], rows(own, 0), other_rows, translate)


def _column_id(header: str) -> str:
    return "_".join(re.findall(r"\w+", header.casefold().replace("%", " percent")))


def _fields(translate: Translate, **units: Unit) -> list[Field]:
    return [
        Field(column_id, unit, translate(f"memory_workload.column.{column_id}"))
        for column_id, unit in units.items()
    ]


def _both(
    rows: Callable[[T], Iterable[_Row]], own: Sequence[T], baseline: Sequence[T] | None
) -> tuple[list[_Row], list[_Row] | None]:
    def of(blocks: Sequence[T]) -> list[_Row]:
        return [row for block in blocks for row in rows(block)]

    return of(own), None if baseline is None else of(baseline)


def _path_rows(memory: BlockMemory) -> Iterator[_Row]:
    for path, traffic in sorted(memory.paths.items()):
        ends = known_paths().get(path)
        places = ("/".join(ends.sources), ends.target, ends.unit) if ends else (None,) * 3
        figures = traffic.requests, traffic.bandwidth_gb_s, traffic.peak_percent
        yield (
            memory.block,
            path,
            *places,
            *figures,
            "theoretical" if traffic.is_theoretical else None,
        )


def _unit_rows(memory: BlockMemory) -> Iterator[_Row]:
    if l2 := memory.l2:
        yield memory.block, "L2", l2.percent, None, None, l2.hits, l2.misses, l2.requests
    for unit, load in memory.loads.items():
        yield memory.block, unit, load.percent, load.cycles, load.total_cycles, None, None, None


def _cell_rows(block: BlockTables) -> Iterator[_Row]:
    for table in block.tables:
        headers = headers_of(table)
        for name, values in table.rows:
            for header, value in zip(headers, values, strict=True):
                yield block.block, table.name, name, header, value


def _all_cells(request: OperatorRequest) -> Table:
    own, translate = request.operator.memory_tables or (), request.translate
    baseline = respelt(request.baseline.memory_tables or (), own) if request.baseline else None
    table, header = _fields(translate, table=Unit.TEXT, header=Unit.TEXT)
    keys, values = [_BLOCK, table, _NAME, header], _fields(translate, value=Unit.REAL)
    return compared_table(keys, values, *_both(_cell_rows, own, baseline), translate)


def _of_diagram(
    table_id: str,
    place: int,
    table: Callable[[Sequence[BlockMemory], Sequence[BlockMemory] | None, Translate], Table],
) -> OperatorAnalysis:
    def compute(request: OperatorRequest) -> Table:
        baseline = request.baseline.memory or () if request.baseline else None
        return table(request.operator.memory or (), baseline, request.translate)

    return OperatorAnalysis(table_id, place, compute, lambda operator: operator.has("memory"))


ANALYSES = (
    _of_diagram("memory-paths", 50, paths_table),
    _of_diagram("memory-units", 55, units_table),
    OperatorAnalysis("memory-tables", 60, _all_cells, lambda each: each.has("memory_tables")),
)
