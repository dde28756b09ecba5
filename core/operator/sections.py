"""From the JSON of each type of record to the model. None if empty; ShapeError if misshapen."""

import re
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter, itemgetter

from lanescope.core.operator import values
from lanescope.core.operator.model import (
    CUBE,
    MIX,
    VECTOR,
    BlockMemory,
    BlockTables,
    BlockTime,
    CacheHits,
    Compute,
    ComputeFigure,
    Info,
    Measure,
    MemoryTable,
    Number,
    Occupancy,
    PipeUse,
    Roof,
    RoofChart,
    StoredRoofline,
    Traffic,
    UnitLoad,
    UnitOccupancy,
)
from lanescope.core.operator.shapes import (
    Fields,
    Rows,
    ShapeError,
    block_id,
    listed,
    name_of,
    required,
)
from lanescope.core.operator.values import advice, number, ratio, text, unit_name, whole

_UNITS = {CUBE: ["cube0"], VECTOR: ["vector0"], MIX: ["cube0", "vector0", "vector1"]}
_LOADS = {"Cube": "cube0", "Vector": "vector0", "Vector1": "vector1"}
_MEASURES = {measure.value: measure for measure in Measure}
_DURATION_HEADER = re.compile(r"(.*?)\s*duration.*")
# Headers of the early dialect.
_FRACTIONS = ("hit rate", "active rate")
_EARLY_PIPE = ["instructions", "cycle", "throughput", "active rate(%)"]


def info(record: Fields, rows: Rows) -> Info:
    op_type = values.op_type(record.get("op_type"))
    found = Info(
        text(record.get("name")),
        text(record.get("soc")),
        op_type,
        ratio(record.get("duration")),
        whole(record.get("block_dim")),
        whole(record.get("mix_block_dim")),
        whole(record.get("device_id")),
        whole(record.get("pid")),
        ratio(record.get("cur_freq")),
        ratio(record.get("rated_freq")),
        _block_times(record, op_type, rows),
        advice(record.get("advice")),
    )
    if all(value in (None, ()) for value in found):
        raise ShapeError
    return found


def _block_times(record: Fields, op_type: str | None, rows: Rows) -> tuple[BlockTime, ...]:
    def early(row: Fields) -> list[BlockTime]:
        block, durations = block_id(row.get("block_id")), listed(row.get("duration"))
        units = _UNITS[MIX] if len(durations) > 1 else _UNITS.get(op_type or "", [""])
        return [BlockTime(block, u, ratio(d)) for u, d in zip(units, durations, strict=False)]

    def headed(table: Fields) -> list[BlockTime]:
        headers = [unit_name(header) for header in listed(table.get("head_name"))]
        return [*chain(*rows.under(table, "row", lambda row: _row_times(headers, row)))]

    keys = ("mix_block_detail", "block_detail")
    for detail in map(record.get, keys if op_type == MIX else keys[::-1]):
        is_table = isinstance(detail, dict) and detail
        found = rows.each([detail], headed) if is_table else rows.beside(detail or None, early)
        if any(found):
            return tuple(chain(*found))
    return ()


def _row_times(headers: Sequence[str], row: Fields) -> list[BlockTime]:
    cells = dict(zip(headers, listed(row.get("value")), strict=False))
    block, own_unit = block_id(cells.get("block id")), unit_name(cells.get("core type"))
    times = [
        BlockTime(block, found[1] or own_unit, ratio(cell))
        for header, cell in cells.items()
        if (found := _DURATION_HEADER.fullmatch(header))
    ]
    return required(times or None)


def pipes(record: Fields, rows: Rows) -> Compute | None:
    def read(row: Fields) -> PipeUse:
        row = _flat(row)
        percent, cycles = ratio(row.get("value")), ratio(row.get("origin_value"))
        return PipeUse(*_place(row), percent, cycles)

    found = rows.under(record, "subblock_detail", read)
    return Compute(found, (), advice(record.get("advice"))) if found else None


def figures(record: Fields, rows: Rows) -> Compute | None:
    def read(row: Fields) -> ComputeFigure:
        row = _flat(row)
        measure = _MEASURES.get(whole(row.get("unit")))  # type: ignore[arg-type]
        value = ratio if measure == Measure.PERCENT else number
        return ComputeFigure(*_place(row), measure, value(row.get("value")))

    found = rows.under(record, "subblock_detail", read)
    return Compute((), found, advice(record.get("advice"))) if found else None


def _flat(row: Fields) -> Fields:
    nested = row.get("data_detail")
    return {**row, **nested} if isinstance(nested, dict) else row


def _place(row: Fields) -> tuple[int | None, str, str]:
    return block_id(row.get("block_id")), unit_name(row.get("block_type")), name_of(row, "name")


def memory(record: Fields, rows: Rows) -> tuple[BlockMemory, ...] | None:
    def read(block: Fields) -> BlockMemory:
        parts = {key: part for key, part in block.items() if isinstance(part, dict) and part}
        if not parts and "memory_unit" not in block:
            raise ShapeError
        return BlockMemory(
            block_id(block.get("core_no")),
            values.family(block.get("soc")),
            values.op_type(block.get("op_type")),
            _cache_hits(parts["L2cache"]) if "L2cache" in parts else None,
            {unit: _load(parts[key]) for key, unit in _LOADS.items() if key in parts},
            dict(rows.beside(block.get("memory_unit"), _traffic)),
            advice(block.get("advice")),
        )

    return rows.under(record, "core_memory_map", read) or None


def _cache_hits(cache: Fields) -> CacheHits:
    hits, misses, requests, rate = (
        ratio(cache.get(key)) for key in ("hit", "miss", "total_request", "hit_ratio")
    )
    # Nothing marks the early dialect here, but the counts tell a fraction from a percentage.
    total = requests if hits is None or misses is None else hits + misses
    if rate and hits and total and rate <= 1 and rate < 10 * hits / total:
        rate *= 100
    return CacheHits(hits, misses, requests, rate)


def _load(unit: Fields) -> UnitLoad:
    return UnitLoad(*(ratio(unit.get(key)) for key in ("cycle", "total_cycles", "ratio")))


def _traffic(path: Fields) -> tuple[int, Traffic]:
    suffixes = ("bandwidth_suffix", "request_suffix", "requests_suffix")
    return required(whole(path.get("memory_path"))), Traffic(
        ratio(path.get("request")),
        ratio(path.get("bandwidth")),
        ratio(path.get("peak_ratio")),
        is_shown=path.get("display") not in (0, "0"),
        is_theoretical=any(text(path.get(key)) for key in suffixes),
    )


def memory_tables(record: Fields, rows: Rows) -> tuple[BlockTables, ...] | None:
    def read(block: Fields) -> BlockTables:
        return BlockTables(
            block_id(block.get("block_id")),
            rows.under(block, "table_detail", lambda table: _table(table, rows)),
            advice(block.get("advice")),
        )

    return rows.under(record, "table_per_block", read) or None


def _table(table: Fields, rows: Rows) -> MemoryTable:
    name = name_of(table, "table_name")
    headers = [text(header) or "" for header in listed(table.get("header_name"))[1:]]
    found = rows.under(table, "row", lambda row: (name_of(row, "name"), listed(row.get("value"))))
    width = max([len(headers), *(len(cells) for _, cells in found)])
    if headers == _EARLY_PIPE and width == len(headers) + 1:
        # The value without a header is not the last: it is the divisor of the rate.
        headers[-1:] = "total cycles", "active rate"
    headers += [""] * (width - len(headers))
    return MemoryTable(
        name,
        tuple(f"{header}(%)" if header in _FRACTIONS else header for header in headers),
        tuple((row, tuple(map(_cell, headers, cells + [None] * width))) for row, cells in found),
    )


def _cell(header: str, value: object) -> Number:
    if header in _FRACTIONS:
        return ratio(value, 100)
    return ratio(value) if header.endswith("(%)") else number(value)


def occupancy(record: Fields, rows: Rows) -> Occupancy | None:
    def read(entry: Fields) -> tuple[int, tuple[UnitOccupancy, ...]]:
        core = required(whole(entry.get("core_id")))
        return core, rows.beside(entry.get("core_detail"), lambda unit: _unit_occupancy(core, unit))

    cores = [own for _, own in sorted(rows.under(record, "op_detail", read), key=itemgetter(0))]
    if values.op_type(record.get("op_type")) == VECTOR and all(len(own) <= 1 for own in cores):
        units = [in_pair(place, unit) for place, own in enumerate(cores) for unit in own]
    else:
        units = [unit for own in cores for unit in sorted(own, key=attrgetter("unit"))]
    return Occupancy(tuple(units), advice(record.get("advice"))) if units else None


def in_pair(place: int, unit: UnitOccupancy) -> UnitOccupancy:
    """A vector kernel lists single units, of which a core has two."""
    return unit._replace(core=place // 2, unit=f"vector{place % 2}")


def _unit_occupancy(core: int, unit: Fields) -> UnitOccupancy:
    simt = unit.get("simt_vf_instructions")
    simt = simt if isinstance(simt, dict) else {}
    return UnitOccupancy(
        core,
        f"{unit_name(name_of(unit, 'subcore_type'))}{whole(unit.get('subcore_id')) or 0}",
        *(ratio(unit.get(key)) for key in ("cycles", "throughput", "L2cache_hit_rate")),
        *(ratio(simt.get(key)) for key in ("instructions", "instruction_per_cycle")),
    )


def roofline(record: Fields, rows: Rows) -> StoredRoofline | None:
    def read(chart: Fields) -> RoofChart:
        return RoofChart(name_of(chart, "title"), rows.under(chart, "rooflines", _roof))

    charts = rows.under(record, "multiple_rooflines", read)
    verdict = "\n".join(advice(record.get("advice")))
    return StoredRoofline(charts, verdict) if charts or verdict else None


def _roof(roof: Fields) -> Roof:
    x, y, *_ = *listed(roof.get("point")), None, None
    return Roof(
        name_of(roof, "bw_name"),
        text(roof.get("computility_name")) or "",
        *map(ratio, (roof.get("bw"), roof.get("computility"), x, y, roof.get("ratio"))),
    )
