"""Synthetic operators for the readers' tests: whole containers, and CSV files."""

from lanescope.core.operator.discovery import find_operators
from lanescope.core.operator.operator import Operator
from tests import operators as op

SECTIONS = ("info", "compute", "memory", "memory_tables", "occupancy", "roofline", "work")
BASICS = "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Device Id,Pid,Current Freq"


def opened(path):
    [source] = find_operators(path)
    return Operator(source)


def stored(folder, *records):
    return opened(op.write_operator(folder / "visualize_data.bin", *records))


def sections_of(operator):
    return {name: getattr(operator, name) for name in SECTIONS}


def payloads():
    """One sound payload of each type that the model holds."""
    row = {"block_id": "0", "block_type": "cube0", "name": "Cube FP", "unit": 3, "value": 8.5}
    path = {"memory_path": 2, "request": "7", "bandwidth": "1.5", "peak_ratio": "NA", "display": 1}
    block = {
        "core_no": "0",
        "soc": "910B",
        "op_type": "cube",
        "L2cache": {"hit": "3", "miss": "1", "total_request": "4", "hit_ratio": "75"},
        "Cube": {"cycle": 1, "total_cycles": 4, "ratio": 25},
        "memory_unit": [path, {**path, "memory_path": 3}],
        "advice": ["slow"],
    }
    table = {
        "table_name": "L1",
        "header_name": ["", "requests", "peak(%)"],
        "row": [{"name": "L1 Read GM", "value": ["7", -1]}],
    }
    unit = {"subcore_type": "cube", "subcore_id": "0", "cycles": "9", "throughput": 64}
    roof = {"bw_name": "L2", "bw": 4, "computility": 300, "point": [2, 1], "ratio": "0.125"}
    times = {"head_name": ["Block ID", "Core Type", "Duration (μs)"]}
    return {
        op.INFO: {
            "name": "add",
            "op_type": "cube",
            "duration": 5,
            "block_detail": {**times, "row": [{"value": [0, "cube0", "4.5"]}]},
        },
        op.PIPES: {"subblock_detail": [{**row, "origin_value": 17}]},
        op.FIGURES: {"subblock_detail": [row, {**row, "block_id": 1}]},
        op.PATHS: {"core_memory_map": [block]},
        op.TABLES: {"table_per_block": [{"block_id": 0, "table_detail": [table]}]},
        op.OCCUPANCY: {"op_detail": [{"core_id": 0, "core_detail": [unit]}], "advice": "\t1) a\n"},
        op.ROOFLINE: {"multiple_rooflines": [{"title": "GM/L2", "rooflines": [roof]}]},
    }


def records():
    return [op.record(kind, payload) for kind, payload in payloads().items()]


def write_table(path, rows):
    """Rows are dicts. As the profiler writes them: `NA` for what a row lacks, and a last comma."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([row.get(column, "NA") for column in columns] for row in rows)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(",".join(map(str, line)) + ",\n" for line in lines))
    return path


def write_basics(folder, name="add", op_type="vector", suffix="", dim=2):
    cells = (name, op_type, 10, dim, "NA", 0, 77, 1800)
    row = dict(zip(BASICS.split(","), cells, strict=True))
    return write_table(folder / f"OpBasicInfo{suffix}.csv", [row])


def unit_row(block, unit, own=(), shared=()):
    """`own` columns get the unit's prefix."""
    prefix = "aic_" if unit == "cube0" else "aiv_"
    cells = {"time(us)": 2, "total_cycles": 3600, **dict(own)}
    prefixed = {prefix + column: cell for column, cell in cells.items()}
    return {"block_id": block, "sub_block_id": unit, **prefixed, **dict(shared)}


def write_launch(folder, name="add", suffix="", blocks=2):
    """A vector kernel. Each block does 100 operations and moves 3 KB."""
    moved = {"read_main_memory_datas(KB)": 2, "write_main_memory_datas(KB)": 1}
    tables = {
        "Memory": ({"main_mem_read_bw(GB/s)": 1.5, "gm_to_ub_bw(GB/s)": 1.25}, moved),
        "ArithmeticUtilization": ({"vec_ratio": 0.25, "vec_fops": 100}, {}),
    }
    for table, cells in tables.items():
        rows = [unit_row(block, "vector0", *cells) for block in range(blocks)]
        write_table(folder / f"{table}{suffix}.csv", rows)
    write_basics(folder, name, suffix=suffix, dim=blocks)
    return folder
