"""Synthetic memory records, for each chip family and operator type."""

import random

from lanescope.core.operator.discovery import find_operators
from lanescope.core.operator.operator import Operator
from tests.operators import PATHS, TABLES, info, record, write_operator

_CUBE, _DIRECT = [*range(2, 12)], [35, 36, 37, 38]
_CUBE_950, _VECTOR_950 = [2, 6, 7, 8, 37, 38, 39, 40, 41], [12, 13, 14, 15, 48, 52, 54]
_MIX_950 = [*_CUBE_950, *range(12, 20), 42, 43, 44, 46, 48, 49, 52, 53, 54, 55]
# The family, the type, and the paths beyond 0 and 1.
VARIANTS = {
    "910B vector": ("910B", "vector", [12, 13, 14, 15]),
    "910B cube": ("910B", "cube", _CUBE),
    "910B cube direct": ("910B", "cube", _CUBE + _DIRECT),
    "910B mix": ("910B", "mix", [*range(2, 20)]),
    "910B mix direct": ("910B", "mix", [*range(2, 20), *_DIRECT]),
    "310P": ("310P", "AiCore", [6, 7, 8, 13, 14, 15, *range(20, 26)]),
    "910A5 cube": ("910A5", "cube", _CUBE_950),
    "910A5 vector": ("910A5", "vector", _VECTOR_950),
    "910A5 vector detail": ("910A5", "vector", [*_VECTOR_950, 50]),
    "910A5 mix": ("910A5", "mix", _MIX_950),
    "910A5 mix detail": ("910A5", "mix", [*_MIX_950, 45, 47, 50, 51]),
}


def path(path_id, request=10, bandwidth=1.5, peak="NA", **more):
    figures = {"request": request, "bandwidth": bandwidth, "peak_ratio": peak}
    return {"memory_path": path_id, **figures, "display": 1, **more}


def diagram(paths, block=0, soc="910B", op_type="vector", **more):
    return {"core_no": block, "soc": soc, "op_type": op_type, "memory_unit": paths, **more}


def random_diagram(variant, seed=0, largest=100, block=0):
    soc, op_type, ids = VARIANTS[variant]
    draw = random.Random(seed)
    paths = [
        path(
            each,
            draw.randrange(largest * 1000),
            draw.uniform(0, largest),
            draw.choice(["NA", draw.uniform(0, 100), draw.uniform(0, 100)]),
            bandwidth_suffix="(theoretical value)" * (each == 1),
        )
        for each in (0, 1, *ids)
    ]
    units = {"cube": ["Cube"], "vector": ["Vector"]}.get(op_type, ["Cube", "Vector", "Vector1"])
    busy = {unit: draw.randrange(70_000) for unit in units}
    loads = {u: {"cycle": n, "total_cycles": 70_000, "ratio": n / 700} for u, n in busy.items()}
    hits = draw.randrange(700)
    l2 = {"hit": hits, "miss": 700 - hits, "total_request": 700, "hit_ratio": hits / 7}
    return diagram(paths, block, soc, op_type, L2cache=l2, **loads)


def table(name, headers, **rows):
    listed = [{"name": row.replace("_", " "), "value": values} for row, values in rows.items()]
    return {"table_name": name, "header_name": ["", *headers], "row": listed}


def tables(*details, block=0, advice=()):
    return {"block_id": block, "advice": list(advice), "table_detail": list(details)}


def opened(path):
    [source] = find_operators(path)
    return Operator(source)


def operator(folder, diagrams=(), blocks=(), name="add", op_type="vector"):
    records = [info(name, op_type)]
    records += [record(PATHS, {"core_memory_map": list(diagrams)})] * bool(diagrams)
    records += [record(TABLES, {"table_per_block": list(blocks)})] * bool(blocks)
    return opened(write_operator(folder / "visualize_data.bin", *records))
