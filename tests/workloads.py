"""Synthetic compute and occupancy records, and operators made of them."""

from lanescope.core.operator.discovery import find_operators
from lanescope.core.operator.operator import Operator
from tests.operators import FIGURES, OCCUPANCY, PIPES, record, write_operator


def opened(path):
    [source] = find_operators(path)
    return Operator(source)


def made(folder, *records):
    return opened(write_operator(folder / "visualize_data.bin", *records))


def pipes(*rows, advice=()):
    """Each is block, unit, name, percent and cycles."""
    keys = "block_id", "block_type", "name", "value", "origin_value"
    detail = [dict(zip(keys, row, strict=True), unit=3) for row in rows]
    return record(PIPES, {"subblock_detail": detail, "advice": advice})


def figures(*rows):
    """Each is block, unit, name, the measure's number and value."""
    keys = "block_id", "block_type", "name", "unit", "value"
    return record(FIGURES, {"subblock_detail": [dict(zip(keys, r, strict=True)) for r in rows]})


def occupancy(cycles, op_type="mix", advice="", **shared):
    """`cycles` is by core and unit."""
    cores = {}
    for (core, unit), count in cycles.items():
        entry = {"subcore_type": unit[:-1], "subcore_id": unit[-1], "cycles": count, **shared}
        cores.setdefault(core, []).append(entry)
    detail = [{"core_id": core, "core_detail": units} for core, units in cores.items()]
    return record(OCCUPANCY, {"op_type": op_type, "advice": advice, "op_detail": detail})
