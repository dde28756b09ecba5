"""Memory from the CSV files of an Ascend profile, as a `Source`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Kind, Notice, Rows
from lanescope.core.analysis.memory.timing import doubts
from lanescope.core.analysis.subject import Subject
from lanescope.core.csv_columns import as_whole_numbers, read_columns
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.profile_csv import ProfileCsv
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.profile_folder import table_files
from lanescope.core.trace.rank_numbers import NO_ID

_TIME_UNITS = {"(us)": 10**3, "(ns)": 1, "(ms)": 10**6}
_SIZE_UNITS = {"(MB)": 2**20, "(KB)": 2**10, "(B)": 1, "(GB)": 2**30}
# Best first.
_DEVICE_COLUMNS = ("Device_id", "Device Type", "Device")
_DEVICE_NUMBER = re.compile(r"(?:\w+:)?(\d{1,9})")


class _Layout(NamedTuple):
    """Headings by column id. Those of numbers go without their unit."""

    stem: str
    texts: Mapping[str, str]
    numbers: Mapping[str, str]
    # Besides the name.
    required: tuple[str, ...]


_OVER_TIME = {
    m.TIME: "Timestamp",
    **{m.total_id(each): f"Total {each.title()}" for each in m.TOTALS},
}
_RECORD_NEEDS = m.TIME, m.total_id("reserved")
_LAYOUTS = {
    Kind.RECORDS: _Layout(
        "memory_record", {m.NAME: "Component", m.STREAM: "Stream Ptr"}, _OVER_TIME, _RECORD_NEEDS
    ),
    Kind.MODULES: _Layout("npu_module_mem", {m.NAME: "Component"}, _OVER_TIME, _RECORD_NEEDS),
    Kind.ALLOCATIONS: _Layout(
        "operator_memory",
        {m.NAME: "Name", m.STREAM: "Stream Ptr"},
        {
            m.SIZE: "Size",
            m.ALLOCATION: "Allocation Time",
            m.RELEASE: "Release Time",
            m.ACTIVE_RELEASE: "Active Release Time",
            m.LIFETIME: "Duration",
            m.ACTIVE_LIFETIME: "Active Duration",
            **{
                m.total_id(total, moment): f"{moment} Total {total}".title()
                for moment in m.MOMENTS
                for total in m.TOTALS
            },
        },
        (m.SIZE, m.ALLOCATION),
    ),
    Kind.STATIC: _Layout(
        "static_op_mem",
        {m.NAME: "Op Name", m.MODEL: "Model Name"},
        {
            m.SIZE: "Size",
            **dict(
                zip(
                    m.GRAPH_NUMBERS, ("Graph ID", "Node Index Start", "Node Index End"), strict=True
                )
            ),
        },
        (m.SIZE,),
    ),
}


def has(subject: Subject, kind: Kind) -> bool:
    return bool(_files(subject, kind))


def read(subject: Subject, kind: Kind) -> Rows:
    paths, layout = _files(subject, kind), _LAYOUTS[kind]
    spellings = {
        column: {heading + unit: factor for unit, factor in _units(column).items()}
        for column, heading in layout.numbers.items()
    }
    known = [
        *layout.texts.values(),
        *_DEVICE_COLUMNS,
        *(each for of in spellings.values() for each in of),
    ]
    names = dict.fromkeys(known, ())
    present = ProfileCsv(paths[0], names, [layout.texts[m.NAME]]).columns

    def heading_of(column: str) -> str | None:
        return next((each for each in spellings[column] if each in present), None)

    headings = {column: heading for column in spellings if (heading := heading_of(column))}
    needed = layout.required
    if kind == Kind.ALLOCATIONS and m.LIFETIME not in headings:
        needed += (m.RELEASE,)
    if lacking := [next(iter(spellings[column])) for column in needed if column not in headings]:
        raise RefusedError(paths[0], "no_columns", columns=", ".join(lacking))
    texts = {column: each for column, each in layout.texts.items() if each in present}
    devices = [each for each in _DEVICE_COLUMNS if each in present][:1]
    found = read_columns(
        paths,
        names,
        [*texts.values(), *headings.values()],
        texts=[*texts.values(), *devices],
        scaled={each: spellings[column][each] for column, each in headings.items()},
    )
    numbers = {column: found.scaled[each] for column, each in headings.items()}
    if devices:
        numbers[m.DEVICE] = _device_numbers(found.texts[devices[0]])
    is_rounded = any(headings.get(column) in found.rounded for column in m.POINTS_IN_TIME)
    coded = {column: found.texts[each] for column, each in texts.items()}
    if m.STREAM in coded:
        coded[m.STREAM] = as_whole_numbers(coded[m.STREAM])
    notices = (Notice("cut", {}),) * found.is_cut
    return _completed(Rows(paths[0], coded, numbers, is_rounded, notices=notices))


def _files(subject: Subject, kind: Kind) -> list[Path]:
    return table_files(subject.folder, _LAYOUTS[kind].stem) if subject.folder else []


def _units(column: str) -> Mapping[str, int]:
    if column.endswith("_bytes"):
        return _SIZE_UNITS
    return _TIME_UNITS if column.endswith("_ns") else {"": 1}


def _device_numbers(devices: Coded) -> Array:
    found = (_DEVICE_NUMBER.fullmatch(devices.texts[code]) for code in range(len(devices.texts)))
    return np.array([*(int(each[1]) if each else MISSING for each in found), MISSING])[
        devices.codes
    ]


def _completed(rows: Rows) -> Rows:
    more = {
        column: np.where(rows[column] == NO_ID, MISSING, rows[column])
        for column in m.GRAPH_NUMBERS
        if column in rows.numbers
    }
    if m.LIFETIME in rows.numbers and m.RELEASE not in rows.numbers:  # as msprof writes it
        starts, lifetimes = rows[m.ALLOCATION], rows[m.LIFETIME]
        is_known = (starts != MISSING) & (lifetimes != MISSING)
        # An end must not look more exact than the start that it comes from.
        step = np.maximum(doubts(rows, starts), 1)
        ends = (starts + lifetimes + step // 2) // step * step
        more[m.RELEASE] = np.where(is_known, ends, MISSING)
    return rows.with_numbers(more)
