"""From the CSV files' counters to the memory diagram and its tables."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from lanescope.core.operator.counters import WHOLE_CORE, Counters, Unit, total
from lanescope.core.operator.csv_sections import KB, MOVERS, cycles, duration_us, op_type, readable
from lanescope.core.operator.model import (
    MIX,
    Block,
    BlockMemory,
    BlockTables,
    CacheHits,
    MemoryTable,
    Number,
    Traffic,
    UnitLoad,
)
from lanescope.core.operator.values import number

Row = tuple[str, tuple[Number, ...]]

# A flow is the start of its columns' keys.
_READ, _WRITE = "main_mem_read_bw", "main_mem_write_bw"
_VOLUMES = {_READ: "read_main_memory", _WRITE: "write_main_memory"}
_INTO_CUBE = {6: "l0a_read_bw", 7: "l0b_read_bw", 8: "l0c_write_bw_cube"}
_VECTOR_PATHS = {
    12: "gm_to_ub",
    13: "ub_to_gm",
    14: "ub_read_bw_vector",
    15: "ub_write_bw_vector",
}
_CUBE_PATHS = {
    "910B": {
        2: "gm_to_l1",
        3: "l1_to_gm",
        4: "l0a_write_bw",
        5: "l0b_write_bw",
        **_INTO_CUBE,
        9: "l0c_to_l1",
        10: "l0c_to_gm",
        11: "l0c_read_bw_cube",
    },
    "910A5": {
        2: "gm_to_l1",
        **_INTO_CUBE,
        37: "l0a_write_bw",
        38: "l0b_write_bw",
        40: "l0c_to_gm",
        41: "l0c_to_l1",
    },
}
_WHOLE_CORE_PATHS = {
    **_INTO_CUBE,
    **{path: _VECTOR_PATHS[path] for path in (13, 14, 15)},
    20: "l1_write_bw",
    21: "l0a_write_bw",
    22: "l0b_write_bw",
    23: "l0c_write_bw",
    24: "l0c_read_bw",
    25: "gm_to_ub",
}
_SECOND_VECTOR = 4
# As in the container, a row's name starts with its subject: `L1 Read GM` flows into L1.
_FLOW_TABLES = {
    "GM": {"Read Main Memory": _READ, "Write Main Memory": _WRITE},
    "L1": {
        "L1 Read MTE": "l1_write_bw",
        "L1 Write MTE": "l1_read_bw",
        "L1 Read GM": "gm_to_l1",
        "L1 Write GM": "l1_to_gm",
    },
    "L0A": {"L0A Read L1/GM": "l0a_write_bw", "L0A Write Cube": "l0a_read_bw"},
    "L0B": {"L0B Read L1/GM": "l0b_write_bw", "L0B Write Cube": "l0b_read_bw"},
    "L0C": {
        "L0C Read Cube": "l0c_write_bw_cube",
        "L0C Write Cube": "l0c_read_bw_cube",
        "L0C Write GM": "l0c_to_gm",
        "L0C Write L1": "l0c_to_l1",
        "L0C Read UB": "l0c_write_bw",
        "L0C Write UB": "l0c_read_bw",
    },
    "UB": {
        "UB Read GM": "gm_to_ub",
        "UB Write GM": "ub_to_gm",
        "UB Write Vector": "ub_read_bw_vector",
        "UB Read Vector": "ub_write_bw_vector",
        "UB Write Scalar": "ub_read_bw_scalar",
        "UB Read Scalar": "ub_write_bw_scalar",
    },
}
_FLOW_HEADERS = ("throughput(GB/s)", "data volume(KB)", "peak(%)")
_CACHE_HEADERS = ("hit", "miss", "total", "hit rate(%)")
_PIPE_HEADERS = ("instructions", "cycle", "time(us)", "active rate(%)", "active bw(GB/s)")
_L2_COUNT = re.compile(r"(?:r\d_)?(read|write)_(cache|close|far)_(hit|miss|victim)(?:_allocate)?")
_SCALAR_TIME = re.compile(r"(scalar_.+)_time_us")
_GB_S_OF_KB_US = KB * 1e6 / 2**30


@cache
def _l2_count(key: str) -> tuple[str, ...]:
    """Direction, cache and outcome; empty for another column."""
    found = _L2_COUNT.fullmatch(key)
    return found.groups() if found else ()


def _family(counters: Counters) -> str:
    """No file names the chip, but each family has columns of its own."""
    if any(unit.name == WHOLE_CORE for unit in counters.units):
        return "310P"
    return "910A5" if any("close" in _l2_count(key) for key in counters.columns) else "910B"


def _blocks(counters: Counters) -> Iterator[tuple[Block, list[Unit]]]:
    return ((block, list(own)) for block, own in groupby(counters.units, lambda unit: unit.block))


class _Flows:
    def __init__(self, counters: Counters) -> None:
        self.op_type, self._duration_us = op_type(counters), duration_us(counters)

    def figures(self, unit: Unit, flow: str) -> tuple[Number, Number, Number]:
        """Under `_FLOW_HEADERS`."""
        volume = unit.get(f"{_VOLUMES.get(flow, flow)}_datas_kb")
        bandwidth = unit.get(f"{flow}_gb_s" if "_bw" in flow else f"{flow}_bw_gb_s")
        time = self._duration_us if self.op_type == MIX else unit.get("time_us")
        if bandwidth is None and volume is not None and time:
            bandwidth = number(volume / time * _GB_S_OF_KB_US)
        return bandwidth, volume, unit.get(f"{flow}_bw_usage_rate")

    def paths(self, units: Sequence[Unit], family: str) -> dict[int, Traffic]:
        found = {
            path: Traffic(None, total(self.figures(unit, flow)[0] for unit in units), None)
            for path, flow in enumerate((_READ, _WRITE))
        }
        for unit in units:
            for path, flow in _paths_of(unit, family).items():
                bandwidth, _, peak = self.figures(unit, flow)
                found[path] = Traffic(None, bandwidth, peak)
        return {path: each for path, each in found.items() if each != Traffic(None, None, None)}


def _paths_of(unit: Unit, family: str) -> dict[int, str]:
    if unit.name == WHOLE_CORE:
        return _WHOLE_CORE_PATHS
    if unit.name.startswith("cube"):
        return _CUBE_PATHS.get(family, _CUBE_PATHS["910B"])
    shift = _SECOND_VECTOR * (unit.name == "vector1")
    return {path + shift: flow for path, flow in _VECTOR_PATHS.items()}


def memory(counters: Counters, family: str | None = None) -> tuple[BlockMemory, ...] | None:
    """`family` is that of the container beside the files."""
    flows, family = _Flows(counters), family or _family(counters)
    found = tuple(
        BlockMemory(
            block,
            family,
            flows.op_type,
            _l2(units, "total"),
            dict(load for unit in units for load in _loads(unit, flows.op_type == MIX)),
            flows.paths(units, family),
            (),
        )
        for block, units in _blocks(counters)
    )
    return found if any(each.paths or each.l2 for each in found) else None


def _loads(unit: Unit, is_mix: bool) -> Iterator[tuple[str, UnitLoad]]:
    for pipe, first in (("cube", "cube0"), ("vec", "vector0")):
        busy, count = cycles(unit, f"{pipe}_time_us"), unit.get("total_cycles")
        percent = unit.get(f"{pipe}_ratio", 100)
        # The diagram's ratio is of the unit's own cycles, and a mix kernel's stored one is not.
        if is_mix or percent is None:
            percent = number(100 * busy / count) if busy is not None and count else None
        if percent is not None:
            yield first if unit.name == WHOLE_CORE else unit.name, UnitLoad(busy, count, percent)


def _l2(units: Sequence[Unit], direction: str) -> CacheHits | None:
    """`direction` is `read`, `write` or `total`. The stored rates are weighted by requests."""
    each = [_unit_l2(unit, direction) for unit in units]
    found = each[0]
    if len(each) > 1:
        hits, misses, requests = (total(one[field] for one in each) for field in range(3))
        weighted = total((one.percent or 0) * (one.requests or 0) for one in each)
        rate = weighted / requests if requests and weighted is not None else None
        found = CacheHits(hits, misses, requests, rate)
    return found if any(value is not None for value in found) else None


def _unit_l2(unit: Unit, direction: str) -> CacheHits:
    counts = [
        (kind[2] == "hit", unit.get(key))
        for key in unit.values
        if (kind := _l2_count(key)) and direction in (kind[0], "total")
    ]
    hits = total(count for is_hit, count in counts if is_hit)
    misses = total(count for is_hit, count in counts if not is_hit)
    requests, rate = total((hits, misses)), unit.get(f"{direction}_hit_rate")
    if rate is None and direction == "total":
        rate = unit.get("l2_cache_hit_rate")
    if rate is None and requests and hits is not None:
        rate = hits / requests * 100
    return CacheHits(hits, misses, requests, rate)


def memory_tables(counters: Counters) -> tuple[BlockTables, ...] | None:
    flows = _Flows(counters)
    found = tuple(
        BlockTables(block, tuple(table for table in _tables(units, flows) if table.rows), ())
        for block, units in _blocks(counters)
    )
    return found if any(each.tables for each in found) else None


def _tables(units: Sequence[Unit], flows: _Flows) -> Iterator[MemoryTable]:
    is_split = flows.op_type == MIX or len(units) > 1
    if is_split:
        yield _table("Cache", _CACHE_HEADERS, _cache_rows(units))
    for unit in units:
        core = f"Core{unit.name.removeprefix('vector')}"
        owner = " Cube" if unit.name.startswith("cube") else f" Vector {core}"
        owner, core = (owner, f" {core}") if is_split else ("", "")
        yield _table(f"Cache{owner}", _CACHE_HEADERS, _cache_rows([unit]))
        for name, named in _FLOW_TABLES.items():
            rows = [(row, flows.figures(unit, flow)) for row, flow in named.items()]
            yield _table(name + {"GM": owner, "UB": core}.get(name, ""), _FLOW_HEADERS, rows)
        yield _table(f"Pipe{owner}", _PIPE_HEADERS, _pipe_rows(unit))
        yield _table(f"Scalar{owner}", ("cycle", "time(us)"), _scalar_rows(unit))


def _table(name: str, headers: Sequence[str], rows: Sequence[Row]) -> MemoryTable:
    """Without the rows and columns that have no value."""
    rows = [row for row in rows if row[1].count(None) < len(row[1])]
    kept = [i for i in range(len(headers)) if any(cells[i] is not None for _, cells in rows)]
    return MemoryTable(
        name,
        tuple(headers[i] for i in kept),
        tuple((row, tuple(cells[i] for i in kept)) for row, cells in rows),
    )


def _cache_rows(units: Sequence[Unit]) -> list[Row]:
    rows: list[Row] = [
        (f"L2 Cache {direction.capitalize()}", tuple(_l2(units, direction) or ()))
        for direction in ("write", "read", "total")
    ]
    if len(units) == 1 and (missed := units[0].get("icache_miss_rate", 100)) is not None:
        rows.append(("iCache Total", (None, None, None, 100 - missed)))
    return rows


def _pipe_rows(unit: Unit) -> list[Row]:
    return [
        (
            name,
            (
                unit.get(f"{pipe}_instructions"),
                cycles(unit, f"{pipe}_time_us"),
                unit.get(f"{pipe}_time_us"),
                unit.get(f"{pipe}_ratio", 100),
                unit.get(f"{pipe}_active_bw_gb_s"),
            ),
        )
        for pipe, name in MOVERS.items()
    ]


def _scalar_rows(unit: Unit) -> list[Row]:
    times = filter(None, map(_SCALAR_TIME.fullmatch, sorted(unit.values)))
    return [(readable(key[1]), (cycles(unit, key[0]), unit.get(key[0]))) for key in times]
