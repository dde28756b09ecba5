"""From the CSV files' counters to an operator's info, compute, occupancy and work."""

import re
from collections.abc import Iterator

from lanescope.core.operator import values
from lanescope.core.operator.counters import WHOLE_CORE, Counters, Unit, total
from lanescope.core.operator.model import (
    CUBE,
    MIX,
    VECTOR,
    BlockTime,
    Compute,
    ComputeFigure,
    Info,
    Measure,
    Number,
    Occupancy,
    PipeUse,
    UnitOccupancy,
    Work,
)
from lanescope.core.operator.sections import in_pair
from lanescope.core.operator.values import number, ratio, text, whole

KB = 1024
MOVERS = {"mte1": "MTE1", "mte2": "MTE2", "mte3": "MTE3", "fixpipe": "FIXP", "scalar": "Scalar"}
# Named as the container names them, so that the two forms can be compared.
_PIPES = {"cube": "Cube All Active", "vec": "Vector All Active", **MOVERS}
_COUNTS = {
    "cube_total_instr_number": ("Cube All Active", Measure.INSTRUCTIONS),
    "cube_fp_instr_number": ("Cube FP", Measure.INSTRUCTIONS),
    "cube_int_instr_number": ("Cube INT", Measure.INSTRUCTIONS),
    "cube_fops": ("Cube Compute Data Size", Measure.OPERATIONS),
    "vec_fops": ("Vector Compute Data Size", Measure.OPERATIONS),
    "cube_time_us": ("Cube Active Time", Measure.DURATION_US),
    "vec_time_us": ("Vector Active Time", Measure.DURATION_US),
}
_WORDS = {
    "vec": "Vector",
    "cflt": "Conflict",
    "bankgroup": "Bank Group",
    "resc": "Resource",
    "fixpipe": "FIXP",
}
_ABBREVIATION = re.compile(r".*\d|mte|ub|ib|vf|sim[td]")
_MOVED = ("read_main_memory_datas_kb", "write_main_memory_datas_kb")


def readable(key: str) -> str:
    return " ".join(
        _WORDS.get(word) or (word.upper() if _ABBREVIATION.fullmatch(word) else word.capitalize())
        for word in key.split("_")
    )


def op_type(counters: Counters) -> str | None:
    """Without OpBasicInfo, the units that ran tell it."""
    if stated := values.op_type(counters.basics.get("op_type")):
        return stated
    kinds = [k for k in (CUBE, VECTOR) if any(unit.name.startswith(k) for unit in counters.units)]
    return MIX if len(kinds) > 1 else next(iter(kinds), None)


def duration_us(counters: Counters) -> Number:
    return ratio(counters.basics.get("task_duration_us"))


def cycles(unit: Unit, time_column: str) -> Number:
    """From a time, since the ratios of a mix kernel are not of the unit's own cycles."""
    busy, time, count = map(unit.get, (time_column, "time_us", "total_cycles"))
    found = None if busy is None or count is None or not time else number(busy / time * count)
    return found and float(round(found))


def info(counters: Counters) -> Info | None:
    basics = counters.basics
    if not basics and not counters.units:
        return None
    ids = ("block_dim", "mix_block_dim", "device_id", "pid")
    dim, mix_dim, device, pid = (whole(basics.get(key)) for key in ids)
    return Info(
        text(basics.get("op_name")),
        None,
        op_type(counters),
        duration_us(counters),
        dim,
        mix_dim,
        device,
        pid,
        ratio(basics.get("current_freq")),
        ratio(basics.get("rated_freq")),
        tuple(BlockTime(unit.block, unit.name, unit.get("time_us")) for unit in counters.units),
        (),
    )


def compute(counters: Counters) -> Compute | None:
    shares = {
        key: readable(key)
        for key in sorted(counters.columns)
        if key.endswith("_ratio") and key.removesuffix("_ratio") not in _PIPES
    }
    pipes = tuple(pipe for unit in counters.units for pipe in _pipes(unit))
    figures = tuple(figure for unit in counters.units for figure in _figures(unit, shares))
    return Compute(pipes, figures, ()) if pipes or figures else None


def _pipes(unit: Unit) -> Iterator[PipeUse]:
    for pipe, name in _PIPES.items():
        percent, busy = unit.get(f"{pipe}_ratio", 100), cycles(unit, f"{pipe}_time_us")
        index = unit.name.removeprefix(VECTOR) if pipe == "vec" and unit.name != WHOLE_CORE else ""
        if percent is not None or busy is not None:
            yield PipeUse(unit.block, unit.name, name + index, percent, busy)


def _figures(unit: Unit, shares: dict[str, str]) -> Iterator[ComputeFigure]:
    for key, (name, measure) in _COUNTS.items():
        if key in unit.values:
            yield ComputeFigure(unit.block, unit.name, name, measure, unit.get(key))
    for key in unit.values:
        if key in shares:
            percent = unit.get(key, 100)
            yield ComputeFigure(unit.block, unit.name, shares[key], Measure.PERCENT, percent)


def _moved_bytes(unit: Unit) -> Number:
    return total(unit.get(key, KB) for key in _MOVED)


def occupancy(counters: Counters) -> Occupancy | None:
    units = [
        UnitOccupancy(
            unit.block,
            unit.name,
            unit.get("total_cycles"),
            _moved_bytes(unit),
            unit.get("total_hit_rate"),
        )
        for unit in counters.units
        if unit.block is not None
    ]
    if op_type(counters) == VECTOR and len({unit.core for unit in units}) == len(units):
        units = [in_pair(unit.core, unit) for unit in units]
    return Occupancy(tuple(units), ()) if units else None


def work(counters: Counters) -> Work | None:
    """A sum that lacks a part is missing. So are both kinds of operations if one is."""
    units = counters.units
    is_average = any(unit.block is None for unit in units)
    copies = whole(counters.basics.get("block_dim")) if is_average else 1
    if not copies:
        return None
    cube = [unit.get("cube_fops", copies) for unit in units if not unit.name.startswith(VECTOR)]
    vector = [unit.get("vec_fops", copies) for unit in units if not unit.name.startswith(CUBE)]
    if None in cube + vector or counters.partial_columns & {"cube_fops", "vec_fops"}:
        cube = vector = []
    moved = [unit.get(key, KB * copies) for unit in units for key in _MOVED]
    is_whole = counters.partial_columns.isdisjoint(_MOVED)
    found = Work(total(cube), total(vector), total(moved) if is_whole else None)
    return found if any(each is not None for each in found) else None
