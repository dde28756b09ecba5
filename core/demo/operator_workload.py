"""The demo operator's base info, compute and memory workload, and occupancy."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from lanescope.core.demo.hardware import NOMINAL_MHZ
from lanescope.core.demo.operator_run import (
    CORES,
    L0A_PEAK,
    L0B_PEAK,
    L2_REQUEST_BYTES,
    LOAD_PEAK,
    SOC,
    STEP_K,
    STORE_PEAK,
    VECTOR_OPS_PER_CYCLE,
    CoreRun,
    K,
    Run,
    UnitRun,
)
from lanescope.core.operator.model import Measure

Json = dict[str, Any]
_LOW_USE_PERCENT, _GOOD_EFFICIENCY, _SLOW_SHARE = 20, 0.8, 1.2
_STEPS = K // STEP_K


class Flow(NamedTuple):
    """The traffic on one path of a core."""

    size: int
    request_bytes: int
    # Bytes in a cycle, where the path has a known peak.
    peak: int | None = None


def flows(run: Run, core: CoreRun) -> dict[int, Flow]:
    """By path id."""
    cube = core.cube
    a, b = cube.tiles * run.a_bytes, cube.tiles * run.b_bytes
    found = {
        0: Flow(sum(unit.read_bytes for unit in core), L2_REQUEST_BYTES),
        1: Flow(sum(unit.written_bytes for unit in core), L2_REQUEST_BYTES),
        2: Flow(cube.read_bytes, 256, LOAD_PEAK),
        3: Flow(0, 128, STORE_PEAK),
        4: Flow(a, 256, L0A_PEAK),
        5: Flow(b, 128, L0B_PEAK),
        6: Flow(a, 512),
        7: Flow(b, 512),
        # Each step adds to the sum that the one before left.
        8: Flow(cube.written_bytes * _STEPS, 1024),
        9: Flow(0, 128, STORE_PEAK),
        10: Flow(cube.written_bytes, 128, STORE_PEAK),
        11: Flow(cube.written_bytes * (_STEPS - 1), 1024),
    }
    for first, unit in ((12, core.vector0), (16, core.vector1)):
        found[first] = Flow(unit.read_bytes, 128, LOAD_PEAK)
        found[first + 1] = Flow(unit.written_bytes, 128, STORE_PEAK)
        found[first + 2] = Flow(3 * unit.read_bytes, 256)
        found[first + 3] = Flow(2 * unit.written_bytes, 256)
    return found


def base_info(run: Run) -> Json:
    units = [f"{unit.name.title()} Duration (μs)" for unit in run.cores[0]]
    rows = [
        {"value": [block, *(round(unit.cycles / NOMINAL_MHZ, 3) for unit in core)]}
        for block, core in enumerate(run.cores)
    ]
    return {
        "name": f"Synthetic_MatmulLeakyRelu_{run.version.name}",
        "soc": SOC,
        "op_type": "mix",
        "duration": run.duration_us,
        "block_dim": CORES,
        "mix_block_dim": 2 * CORES,
        "device_id": 0,
        "pid": 4242,
        "cur_freq": NOMINAL_MHZ,
        "rated_freq": NOMINAL_MHZ,
        "advice": [],
        "mix_block_detail": {"head_name": ["Block ID", *units], "row": rows},
    }


def compute_chart(run: Run) -> Json:
    def shares(unit: UnitRun) -> Iterator[Json]:
        cycles = {f"Vector All Active{unit.name[-1]}": unit.computing}
        if unit.is_cube:
            waiting = unit.cycles - unit.computing
            names = "Cube All Active", "Cube FP", "Cube Wait"
            cycles = dict(zip(names, (unit.computing, unit.computing, waiting), strict=True))
        for name, count in cycles.items():
            share = _percent(count, unit.cycles)
            yield _figure(name, Measure.PERCENT, share) | {"origin_value": count}

    return _by_unit(run, shares)


def compute_table(run: Run) -> Json:
    def figures(unit: UnitRun) -> Iterator[Json]:
        kind, data_type = ("Cube", "FP") if unit.is_cube else ("Vector", "FP32")
        count = unit.tiles * _STEPS if unit.is_cube else unit.operations // VECTOR_OPS_PER_CYCLE
        for name in ("All Active", data_type):
            yield _figure(f"{kind} {name}", Measure.INSTRUCTIONS, count)
        yield _figure(f"{kind} Compute Data Size", Measure.BYTES, unit.operations)

    return _by_unit(run, figures)


def memory_paths(run: Run) -> Json:
    return {"core_memory_map": [_memory_map(run, *each) for each in enumerate(run.cores)]}


def memory_tables(run: Run) -> Json:
    is_slow = run.version.efficiency < _GOOD_EFFICIENCY
    advice = ["MTE2 reaches under 80% of its peak bandwidth while it copies."] * is_slow
    blocks = [
        {
            "block_id": n,
            "table_op_type": "mix",
            "advice": advice,
            "table_detail": _tables(run, core),
        }
        for n, core in enumerate(run.cores)
    ]
    return {"table_per_block": blocks}


def occupancy(run: Run) -> Json:
    def detail(unit: UnitRun) -> Json:
        return {
            "subcore_type": unit.name[:-1],
            "subcore_id": unit.name[-1],
            "cycles": unit.cycles,
            "throughput": unit.moved_bytes,
            "L2cache_hit_rate": round(unit.hit_percent, 3),
        }

    limit = _SLOW_SHARE * min(core.cube.cycles for core in run.cores)
    slow = ", ".join(f"{n}" for n, core in enumerate(run.cores) if core.cube.cycles > limit)
    cores = [{"core_id": n, "core_detail": [*map(detail, c)]} for n, c in enumerate(run.cores)]
    advice = f"\t1) Cores {slow} run much longer than the others.\n" if slow else ""
    return {"soc": SOC, "op_type": "mix", "advice": advice, "op_detail": cores}


def _figure(name: str, measure: Measure, value: float) -> Json:
    return {"name": name, "unit": measure.value, "value": value}


def _by_unit(run: Run, rows_of: Callable[[UnitRun], Iterator[Json]]) -> Json:
    rows = [
        {"block_id": block, "block_type": unit.name, **row}
        for block, core in enumerate(run.cores)
        for unit in core
        for row in rows_of(unit)
    ]
    return {"advice": [], "subblock_detail": rows}


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 3)


def _rates(run: Run, flow: Flow) -> list[Any]:
    """Requests, GB/s and the share of the peak, over the whole kernel's duration."""
    bandwidth = round(flow.size / 2**30 / run.duration_us * 1e6, 3)
    most = (flow.peak or 0) * run.duration_us * NOMINAL_MHZ
    return [flow.size // flow.request_bytes, bandwidth, _percent(flow.size, most) if most else "NA"]


def _hits(size: int, misses: int) -> list[float]:
    total = size // L2_REQUEST_BYTES
    return [total - misses, misses, total, _percent(total - misses, total)]


def _memory_map(run: Run, block: int, core: CoreRun) -> Json:
    hits = _hits(sum(unit.moved_bytes for unit in core), sum(unit.misses for unit in core))
    loads = {
        name: {
            "cycle": unit.computing,
            "total_cycles": unit.cycles,
            "ratio": _percent(unit.computing, unit.cycles),
        }
        for name, unit in zip(("Cube", "Vector", "Vector1"), core, strict=True)
    }
    keys = "request", "bandwidth", "peak_ratio"
    paths = [
        {"memory_path": path, "display": 1, **dict(zip(keys, _rates(run, flow), strict=True))}
        for path, flow in flows(run, core).items()
    ]
    idle = [name for name, load in loads.items() if load["ratio"] < _LOW_USE_PERCENT]
    return {
        "core_no": block,
        "op_type": "mix",
        "soc": "910B",
        "L2cache": dict(zip(("hit", "miss", "total_request", "hit_ratio"), hits, strict=True)),
        **loads,
        "memory_unit": paths,
        "advice": [f"{name.rstrip('1')} computes for under 20% of its time." for name in idle],
    }


def _table(name: str, headers: Sequence[str], rows: dict[str, list[Any]]) -> Json:
    listed = [{"name": row, "value": values[: len(headers)]} for row, values in rows.items()]
    return {"table_name": name, "header_name": ["", *headers], "row": listed}


def _tables(run: Run, core: CoreRun) -> list[Json]:
    read = sum(unit.read_bytes for unit in core), sum(unit.read_misses for unit in core)
    written = sum(unit.written_bytes for unit in core), sum(unit.write_misses for unit in core)
    cache = {
        "L2 Cache Write": _hits(*written),
        "L2 Cache Read": _hits(*read),
        "L2 Cache Total": _hits(read[0] + written[0], read[1] + written[1]),
    }
    tables = [_table("Cache", ("hit", "miss", "total", "hit rate(%)"), cache)]
    by_path, headers = flows(run, core), ("requests", "throughput(GB/s)", "peak(%)")
    for name, paths in {
        "GM": {"Read Main Memory": 0, "Write Main Memory": 1},
        "L1": {"L1 Read GM": 2, "L1 Write L0A": 4, "L1 Write L0B": 5},
        "L0C": {"L0C Read Cube": 8, "L0C Write Cube": 11, "L0C Write GM": 10},
        "UB Core0": {"UB Read GM": 12, "UB Write GM": 13},
        "UB Core1": {"UB Read GM": 16, "UB Write GM": 17},
    }.items():
        rows = {row: _rates(run, by_path[path]) for row, path in paths.items()}
        tables.append(_table(name, headers[: 2 if name == "GM" else 3], rows))
    for name, unit in zip(("Cube", "Vector Core0", "Vector Core1"), core, strict=True):
        pipes = (pipe for pipe in unit.busy if pipe not in ("CUBE", "VECTOR"))
        rows = {pipe: [unit.busy[pipe], _percent(unit.busy[pipe], unit.cycles)] for pipe in pipes}
        tables.append(_table(f"Pipe {name}", ("cycle", "active rate(%)"), rows))
    return tables
