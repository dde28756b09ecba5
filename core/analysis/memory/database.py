"""Memory from the tables of a profiler's database, as a `Source`."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.database_rows import scanning, sql_list, whole_table
from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Kind, Notice, Rows
from lanescope.core.analysis.memory.pairing import ADDRESS, allocations_of
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.database.arg_fields import STRINGS
from lanescope.core.trace.database.cells import to_integer, to_text
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.details import SourceChangedError
from lanescope.core.trace.formats import DATABASE

_RECORDS, _PROCESS, _OPERATORS = "MEMORY_RECORD", "NPU_MEM", "OP_MEMORY"
# msprof has only the graph engine's events, which the framework turns into the tables above.
_EVENTS, _MODULES = "NPU_OP_MEM", "NPU_MODULE_MEM"
_TABLES = {
    Kind.RECORDS: (_RECORDS, _PROCESS, _EVENTS),
    Kind.ALLOCATIONS: (_OPERATORS, _EVENTS),
    Kind.MODULES: (_MODULES,),
}
_ALLOCATED, _RESERVED = m.total_id("allocated"), m.total_id("reserved")
_COLUMNS = {
    _RECORDS: {
        m.NAME: "component",
        m.TIME: "timestamp",
        **{m.total_id(total): f"total{total}" for total in m.TOTALS},
        m.STREAM: "streamPtr",
    },
    _PROCESS: {m.NAME: "type", "type": "type", m.TIME: "timestampNs", "ddr": "ddr", "hbm": "hbm"},
    _OPERATORS: {
        m.NAME: "name",
        m.SIZE: "size",
        m.ALLOCATION: "allocationTime",
        m.RELEASE: "releaseTime",
        m.ACTIVE_RELEASE: "activeReleaseTime",
        **{
            m.total_id(total, moment): f"{moment}Total{total}"
            for moment in m.MOMENTS
            for total in m.TOTALS
        },
        m.STREAM: "streamPtr",
    },
    _EVENTS: {
        m.NAME: "operatorName",
        m.TIME: "timestampNs",
        ADDRESS: "addr",
        m.SIZE: "size",
        _ALLOCATED: "totalAllocate",
        _RESERVED: "totalReserve",
        m.COMPONENT: "component",
        "type": "type",
    },
    _MODULES: {m.NAME: "moduleId", m.TIME: "timestampNs", _RESERVED: "totalReserved"},
}
_KEYS_AT_ONCE = 1 << 14


def has(subject: Subject, kind: Kind) -> bool:
    is_database = subject.trace.manifest.format == DATABASE
    return is_database and not _filled_tables(subject).isdisjoint(_TABLES.get(kind, ()))


def read(subject: Subject, kind: Kind) -> Rows:
    filled = _filled_tables(subject)
    with scanning(subject.trace) as scanner:
        if kind == Kind.MODULES:
            rows = _table(scanner, _MODULES, "ENUM_MODULE")
        elif kind == Kind.RECORDS:
            rows = _records(scanner, _RECORDS in filled)
        elif _OPERATORS in filled:
            rows = _table(scanner, _OPERATORS)
        else:
            rows = allocations_of(_events(scanner))
    damage = tuple(Notice("damaged", {"table": table}) for table in sorted(scanner.damaged))
    return replace(rows, path=subject.indexed.source.path, notices=rows.notices + damage)


@kept
def _filled_tables(subject: Subject) -> set[str]:
    try:
        with scanning(subject.trace) as scanner:
            found = {each for each in _COLUMNS if scanner.rows(each, "rowid", clause="LIMIT 1")}
            return found | scanner.damaged
    except SourceChangedError:
        return set(_COLUMNS)  # so that reading them gives the true cause


def _table(scanner: Scanner, table: str, names: str = STRINGS) -> Rows:
    # Older versions spell the columns in snake case.
    own = {column.replace("_", "").lower(): column for column in scanner.file.columns(table)}
    wanted = _COLUMNS[table] | {m.DEVICE: "deviceId"}
    columns = {key: own.get(column.lower(), column) for key, column in wanted.items()}
    found = whole_table(scanner, table, *columns.values())
    numbers = {key: found[column] for key, column in columns.items()}
    keyed = {m.NAME: names, m.COMPONENT: STRINGS, m.STREAM: ""}
    texts = {key: _named(scanner, numbers.pop(key), keyed[key]) for key in keyed if key in numbers}
    return Rows(scanner.file.path, texts, numbers)


def _named(scanner: Scanner, keys: Array, table: str) -> Coded:
    """A key that the table lacks stands for itself."""
    found, places = m.distinct(keys)
    names: dict[int, str | None] = {MISSING: None}
    for block in np.split(found, range(_KEYS_AT_ONCE, len(found), _KEYS_AT_ONCE)):
        clause = f"WHERE id IN {sql_list(block.tolist())}"
        rows = scanner.rows(table, "id", "value" if table == STRINGS else "name", clause=clause)
        names |= {to_integer(key): to_text(name) for key, name in rows}
    return Coded.of([names.get(key, str(key)) for key in found.tolist()]).at(places)


def _is_of_type(scanner: Scanner, keys: Array, name: str) -> Array:
    # Older versions have a table of their own for these words.
    types = _named(scanner, keys, "ENUM_MEMORY" if scanner.file.has("ENUM_MEMORY") else STRINGS)
    return types.texts.equal_to(name, match_case=False)[types.codes]


def _events(scanner: Scanner) -> Rows:
    rows = _table(scanner, _EVENTS)
    rows = rows.at(np.argsort(rows[m.TIME], kind="stable"))
    sizes, is_release = np.abs(rows[m.SIZE]), _is_of_type(scanner, rows["type"], "release")
    return rows.with_numbers({m.SIZE: np.where(is_release, -sizes, sizes)})


def _records(scanner: Scanner, has_records: bool) -> Rows:
    if has_records:
        own = _table(scanner, _RECORDS)
    else:
        events = _events(scanner)
        own = replace(events, texts={m.NAME: events.texts[m.COMPONENT]})
    process = _table(scanner, _PROCESS)
    process = process.where(_is_of_type(scanner, process["type"], "app"))
    ddr, hbm = process["ddr"], process["hbm"]
    reserved = np.where(np.minimum(ddr, hbm) == MISSING, np.maximum(ddr, hbm), ddr + hbm)
    process = process.with_numbers({_RESERVED: reserved})
    names = [*own.names.texts.strings(np.arange(len(own.names.texts))), "APP"]
    codes = np.append(own.names.codes, np.full(len(process), len(names) - 1))
    streams = own.text(m.STREAM)
    texts = {
        m.NAME: Coded.of([*names, None]).at(codes),
        m.STREAM: Coded(np.append(streams.codes, process.text(m.STREAM).codes), streams.texts),
    }
    columns = (m.TIME, m.DEVICE, *map(m.total_id, m.TOTALS))
    return Rows(own.path, texts, {each: np.append(own[each], process[each]) for each in columns})
