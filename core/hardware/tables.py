"""The monitor's tables."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lanescope.core.hardware.chips import Chips, Reading
from lanescope.core.hardware.host import CpuTimes
from lanescope.core.hardware.npu_smi import ABSENT, HEALTHY, Chip, ChipKey
from lanescope.core.tables.column import MISSING, NOTES, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import Translate

_HEALTHS = (HEALTHY, "Warning", "Alarm", "Critical", ABSENT)
_EXPLAINED = (
    *("user", "nice", "system", "idle", "iowait", "irq", "softirq", "steal", "guest"),
    *("guest_nice", "interrupt", "dpc"),
)
_Cells = Mapping[str, tuple[Unit, Sequence[Any]]]


def cpu_table(times: CpuTimes, core: int, translate: Translate) -> Table:
    """What each state means is its note."""
    meanings = [
        f"{state}: " + translate(f"hardware.cpu_state.{state}") if state in _EXPLAINED else None
        for state in times.states
    ]
    cells: _Cells = {
        "cpu_state": (Unit.TEXT, times.states),
        "all_cores_percent": (Unit.PERCENT, times.percent().round(2).tolist()),
        "core_percent": (Unit.PERCENT, times.percent(core).round(2).tolist()),
    }
    notes = Column.text(NOTES, Coded.of(meanings), is_hidden=True)
    return Table((*_columns(cells, translate, core=core), notes), len(times.states))


def chip_table(chips: Chips, addresses: Mapping[ChipKey, str], translate: Translate) -> Table:
    readings = chips.readings.values()
    rows = [each.chip for each in readings]
    cells: _Cells = {
        "npu": (Unit.ID, [each.npu for each in rows]),
        "chip": (Unit.ID, [each.chip for each in rows]),
        "physical_id": (Unit.ID, [each.physical_id for each in rows]),
        "name": (Unit.TEXT, [each.name for each in rows]),
        "state": (Unit.TEXT, [translate(f"hardware.state.{_state(each)}") for each in rows]),
        "health": (Unit.TEXT, [_health(each, translate) for each in rows]),
        "ip_address": (Unit.TEXT, [addresses.get(each.key) for each in rows]),
        "bus_id": (Unit.TEXT, [each.bus_id for each in rows]),
        "ai_core_percent": (Unit.PERCENT, [each.ai_core_percent for each in rows]),
        "memory_percent": (Unit.PERCENT, [_memory_percent(each) for each in rows]),
        "used_mb": (Unit.COUNT, [each.used_mb for each in rows]),
        "total_mb": (Unit.COUNT, [each.total_mb for each in rows]),
        "power_w": (Unit.REAL, [each.power_w for each in rows]),
        "temperature_c": (Unit.REAL, [each.temperature_c for each in rows]),
        "query": (Unit.TEXT, [_query(each, translate) for each in readings]),
    }
    columns = [
        replace(each, is_hidden=each.id in ("physical_id", "bus_id"))
        for each in _columns(cells, translate)
    ]
    return Table(tuple(columns), len(rows), notices=_notices(chips, translate))


def process_table(chips: Chips, translate: Translate) -> Table:
    rows = [(each, process) for each in chips.readings.values() for process in each.chip.processes]
    cells: _Cells = {
        "npu": (Unit.ID, [each.chip.npu for each, _ in rows]),
        "chip": (Unit.ID, [each.chip.chip for each, _ in rows]),
        "pid": (Unit.ID, [process.pid for _, process in rows]),
        "process": (Unit.TEXT, [process.name for _, process in rows]),
        "memory_mb": (Unit.COUNT, [process.memory_mb for _, process in rows]),
        "query": (Unit.TEXT, [_query(each, translate) for each, _ in rows]),
    }
    return Table(_columns(cells, translate), len(rows), notices=_notices(chips, translate))


def clock(seconds: float) -> str:
    return time.strftime("%H:%M:%S", time.localtime(seconds))


def _columns(cells: _Cells, translate: Translate, **values: object) -> tuple[Column, ...]:
    def column(key: str, unit: Unit, found: Sequence[Any]) -> Column:
        heading, tip = (
            translate(f"hardware.{part}.{key}", **values) for part in ("heading", "tip")
        )
        if unit == Unit.TEXT:
            return Column.text(key, Coded.of(found), heading=heading, tip=tip)
        if unit in (Unit.ID, Unit.COUNT):
            numbers = np.array([MISSING if each is None else round(each) for each in found], int)
        else:
            numbers = np.array(found, float)
        return Column.of(key, unit, numbers, heading=heading, tip=tip)

    return tuple(column(key, *each) for key, each in cells.items())


def _state(chip: Chip) -> str:
    return "busy" if chip.processes else "unavailable" if chip.health == ABSENT else "free"


def _health(chip: Chip, translate: Translate) -> str:
    is_known = chip.health in _HEALTHS
    return translate(f"hardware.health.{chip.health.lower()}") if is_known else chip.health


def _memory_percent(chip: Chip) -> float | None:
    if chip.used_mb is None or not chip.total_mb:
        return None
    return round(100 * chip.used_mb / chip.total_mb, 2)


def _query(reading: Reading, translate: Translate) -> str:
    key = "hardware.query.stale" if reading.is_stale else "hardware.query.fresh"
    return translate(key, time=clock(reading.read_at))


def _notices(chips: Chips, translate: Translate) -> tuple[str, ...]:
    readings, failure = chips.readings.values(), chips.failure
    stale = sum(each.is_stale for each in readings)
    unwell = [each.chip for each in readings if each.chip.health != HEALTHY]
    named = ", ".join(f"{chip.npu}/{chip.chip} ({_health(chip, translate)})" for chip in unwell)
    lines = (
        failure and translate(f"hardware.failure.{failure.code}", **failure.details),
        stale and translate("hardware.stale", count=stale, total=len(readings)),
        unwell and translate("hardware.unwell", chips=named),
    )
    return tuple(line for line in lines if isinstance(line, str))
