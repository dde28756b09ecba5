"""An operator's container and CSV files, and the peaks that a user has stored."""

import json
import tempfile
import warnings
from functools import cache
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.operator import findings
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.compute_workload import blocks_of, figure_tables, pipe_pairs
from lanescope.core.operator.core_grid import core_grid
from lanescope.core.operator.diagram.figures import BANDWIDTH
from lanescope.core.operator.discovery import find_operators
from lanescope.core.operator.hot_spots.cache_grid import FIGURES, OWN, CacheGrid
from lanescope.core.operator.hot_spots.source_view import Choice, source_view
from lanescope.core.operator.levels import METRICS
from lanescope.core.operator.memory_workload import block_figures, block_tables, memory_blocks
from lanescope.core.operator.model import Work
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.registry import operator_tables
from lanescope.core.operator.tables.occupancy import units_of
from lanescope.core.roofline.chips import EDITS, PEAKS, chip_named, chips
from lanescope.core.roofline.estimate import estimated_chart
from lanescope.core.roofline.operator_chart import plotted
from lanescope.core.roofline.operator_roofline import required_roofline
from lanescope.core.settings import Settings
from lanescope.core.text import english
from tests import hot_spots
from tests import operators as op
from tests.fuzzing.mutating import VALUES, damaged_bytes, damaged_text, damaged_value
from tests.operator_files import payloads, unit_row, write_basics, write_table

_VALUES = (*VALUES, 1e308, "1e308", -1e308, 5e-324, 1e-200, "\ud800", "mix", "0x10", [1e308] * 2)
_CELLS = (*(each for each in _VALUES if each != "\ud800"), "cube0", "vector1", "1.800", "nan")
# The tables that each type of record feeds.
_TABLES = {
    op.SOURCE: ("source-lines",),
    op.LINES: ("source-lines",),
    op.INSTRUCTIONS: ("instructions",),
    op.INFO: ("operator-info", "operator-blocks"),
    op.PIPES: ("compute-workload",),
    op.FIGURES: ("compute-workload",),
    op.PATHS: ("memory-paths", "memory-units"),
    op.TABLES: ("memory-tables",),
    op.OCCUPANCY: ("occupancy",),
    op.ROOFLINE: ("roofline",),
    op.CACHE_LINES: ("cache-lines",),
    op.STALLS: ("stall-reasons",),
}


@cache
def _payloads():
    stall = {"Percent": 10, "Details": {"Nop": 1}}
    row = hot_spots.instruction(0x10, f"{hot_spots.MAIN}:2") | {"Stalls": [stall, stall]}
    records = [
        hot_spots.lines({hot_spots.MAIN: [hot_spots.line(2, [1, 9], (0x10, 0x14), Rate="5%")]}),
        hot_spots.instructions([row, row | {"Address": 20}], codes={"Cycles": 1, "Stalls": 100}),
        hot_spots.cache_lines({0: (3, 1), 200: (0, 7)}),
        hot_spots.stalls(Empty=3, Others=1),
    ]
    found = payloads() | {each[8]: json.loads(each[12:].rstrip(b"\0")) for each in records}
    cores, times = found[op.OCCUPANCY]["op_detail"], found[op.INFO]["block_detail"]["row"]
    cores.append({"core_id": 1, "core_detail": [cores[0]["core_detail"][0] | {"cycles": 4}]})
    times.append({"value": [1, "cube0", 3]})
    found[op.INFO] |= {"cur_freq": 900, "rated_freq": 1800, "soc": "Ascend910B4"}
    return found | {op.SOURCE: hot_spots.TEXT}


@cache
def _record(kind):
    return op.record(kind, _payloads()[kind], hot_spots.MAIN if kind == op.SOURCE else "")


@cache
def _baseline():
    """With its folder, which goes when the process ends."""
    folder = tempfile.TemporaryDirectory()
    path = op.write_operator(Path(folder.name, "a.bin"), *map(_record, _TABLES))
    return Operator(*find_operators(path)), folder


def _view(name, request, table, rng):
    """What the table's panel works out besides."""
    operator, baseline = request.operator, request.baseline
    if name == "operator-info":
        findings.advice(operator.info, english)
        findings.imbalance(operator.info, english)
    elif name == "compute-workload":
        for block in blocks_of(operator)[:1]:
            pipe_pairs(request, block)
            figure_tables(request, block)
    elif name in ("memory-paths", "memory-tables"):
        for block in memory_blocks(request)[:1]:
            block_tables(request, block)
            name == "memory-paths" and block_figures(request, block, BANDWIDTH)
    elif name == "occupancy":
        core_grid(rng.choice(METRICS), units_of(operator), baseline and units_of(baseline), 4)
    elif name == "roofline":
        roofline = required_roofline(request)
        for chart in (plotted(roofline, each, english) for each in roofline.charts):
            chart.decades()
            list(map(chart.describe, range(len(chart.tops_s))))
    elif name in ("source-lines", "instructions"):
        view = source_view(request, Choice(core=rng.choice([None, hot_spots.CORES[0]])))
        if view.links and len(view.links.keys):
            list(map(view.links.instructions_of, view.links.places_of(0)))
    elif name == "cache-lines":
        CacheGrid.of(table).shades(rng.choice(FIGURES), OWN, rng.random() < 0.5)


def _look(path, names, rng):
    if not (sources := find_operators(path)):
        raise RefusedError(path, "no_operator")
    sides = [Operator(sources[0]), None]
    sides[0].notices()
    if rng.random() < 0.3:
        sides = rng.choice([[sides[0], _baseline()[0]], [_baseline()[0], sides[0]]])
    request, name = OperatorRequest(*sides, chip_named("910B4")), rng.choice(names)
    with warnings.catch_warnings(action="error"):
        table = operator_tables()[name].table(request)
        # As an export would write it.
        json.dumps([*table.cells(), table.notices], allow_nan=False, ensure_ascii=False).encode()
        _view(name, request, table, rng)


def fuzz_operator_container(rng, folder):
    kind, way = rng.choice(list(_TABLES)), rng.random()
    code = [op.SOURCE, op.LINES, op.INSTRUCTIONS]
    others = [_record(each) for each in (code if kind in code else [op.INFO]) if each != kind]
    payload, version = _payloads()[kind], rng.choice([0, 0x5A])
    if kind == op.SOURCE:
        record = op.record(kind, damaged_text(payload, rng), hot_spots.MAIN)
    elif way < 0.7:
        record = op.record(kind, damaged_value(payload, rng, _VALUES), version=version)
    else:
        record = op.record(kind, damaged_text(json.dumps(payload).encode(), rng), version=version)
    data = b"".join([record, *others])
    if way > 0.85:
        data = damaged_bytes(data[:12], rng) + damaged_bytes(data[12:], rng)
    _look(op.write_operator(folder / "a.bin", data), _TABLES[kind], rng)


def _counters():
    moved = {"read_main_memory_datas(KB)": 2, "write_main_memory_datas(KB)": 1}
    own = {"mte2_time(us)": 1, "mte2_ratio": 0.5, "main_mem_read_bw(GB/s)": 1.5}
    own |= {"r0_read_cache_hit": 3, "r0_read_cache_miss_allocate": 1, "total_hit_rate(%)": 75}
    cube = own | {"cube_fops": 9, "cube_time(us)": 1, "cube_ratio": 0.5}
    vector = own | {"vec_fops": 100, "vec_time(us)": 1, "vec_bank_cflt_ratio": 0.1}
    return [
        unit_row(0, "cube0", cube, moved | {"GM_to_L1_datas(KB)": 2}),
        *(unit_row(0, f"vector{n}", vector, moved) for n in range(2)),
    ]


def fuzz_operator_csv(rng, folder):
    rows = rng.sample(_counters(), rng.randint(1, 3))
    if rng.random() < 0.1:  # a 310P
        rows = [{key: cell for key, cell in _counters()[0].items() if "block" not in key}]
    for row in rng.choices(rows, k=rng.choice([0, 1, 1, 3, 8])):
        row[rng.choice(list(row))] = rng.choice(_CELLS)
    paths = write_basics(folder, op_type="NA"), write_table(folder / "Memory.csv", rows)
    if rng.random() < 0.6:
        path = rng.choice(paths)
        path.write_bytes(damaged_text(path.read_bytes(), rng))
    _look(folder, [name for kind in range(op.INFO, 14) for name in _TABLES.get(kind, ())], rng)


_settings = cache(Settings)


def fuzz_chip_peaks(rng, _):
    name = rng.choice(list(chips()))
    settings = _settings()
    stored = damaged_value({name: dict.fromkeys(PEAKS, 2.5)}, rng, _VALUES)
    settings.values = {EDITS: stored}
    chip = chips()[name].edited(settings)
    chip_named(damaged_text(name.encode(), rng).decode(errors="replace"))
    chart = estimated_chart(Work(1e9, 1e6, 1e7), 10, chip.clocked(rng.choice([None, 1800])))
    json.dumps(chart, allow_nan=False)
