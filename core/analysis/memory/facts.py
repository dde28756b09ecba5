"""A subject's memory data of each kind, from the first source that has it."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.memory import csv_files, database, instants
from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Kind, Notice, Rows, Source
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.trace.devices import task_devices

_SOURCES: tuple[Source, ...] = (database, csv_files, instants)


def has(subject: Subject, kind: Kind) -> bool:
    return any(source.has(subject, kind) for source in _SOURCES)


@kept
def records(subject: Subject) -> Rows:
    return _timed(subject, Kind.RECORDS)


@kept
def records_by_time(subject: Subject) -> tuple[Array, Array]:
    """The order of the records, and their times in that order."""
    times = records(subject)[m.TIME]
    order = np.argsort(times, kind="stable")
    return order, times[order]


@kept
def modules(subject: Subject) -> Rows:
    return _timed(subject, Kind.MODULES)


@kept
def allocations(subject: Subject) -> Rows:
    """Largest first."""
    rows = _read(subject, Kind.ALLOCATIONS)
    rows = _by_size(_complete(rows, rows.knows(m.SIZE) & rows.knows(m.ALLOCATION, m.RELEASE)))
    if rows.is_rounded:
        return rows
    lifetimes = {m.LIFETIME: m.RELEASE, m.ACTIVE_LIFETIME: m.ACTIVE_RELEASE}
    return rows.with_numbers(
        {column: _elapsed(rows[m.ALLOCATION], rows[end]) for column, end in lifetimes.items()}
    )


@kept
def static(subject: Subject) -> Rows:
    """Largest first."""
    rows = _read(subject, Kind.STATIC)
    return _by_size(_complete(rows, rows.knows(m.SIZE) & (rows.names.codes != NO_TEXT)))


def _read(subject: Subject, kind: Kind) -> Rows:
    rows = next(source for source in _SOURCES if source.has(subject, kind)).read(subject, kind)
    devices = rows[m.DEVICE]
    present = [each for each in m.occurring(devices).tolist() if each != MISSING]
    working = [each for each in task_devices(subject.trace) if each in present]
    if subject.device is not None and subject.device.isdecimal():
        working = [int(subject.device)]
    if len(working) == 1:
        return rows.where((devices == working[0]) | (devices == MISSING))
    return _with_devices_named(rows, kind) if len(present) > 1 and not rows.names_device else rows


def _with_devices_named(rows: Rows, kind: Kind) -> Rows:
    """Where no timeline tells which device is meant, each keeps its own components."""
    column = m.NAME if kind in (Kind.RECORDS, Kind.MODULES) else m.COMPONENT
    codes, texts = rows.text(column)
    pairs, places = m.distinct_pairs(codes, rows[m.DEVICE])

    def name(code: int, device: int) -> str | None:
        parts = [texts[code]] if code != NO_TEXT else []
        return " ".join(parts + [f"NPU:{device}"] * (device != MISSING)) or None

    named = Coded.of([name(*pair) for pair in pairs]).at(places)
    return replace(rows, texts={**rows.texts, column: named})


def _timed(subject: Subject, kind: Kind) -> Rows:
    rows = _read(subject, kind)
    has_value = rows.knows(*map(m.total_id, m.TOTALS))
    return _complete(rows, has_value & rows.knows(m.TIME) & (rows.names.codes != NO_TEXT))


def _complete(rows: Rows, is_complete: Array) -> Rows:
    count = len(rows) - np.count_nonzero(is_complete)
    notices = rows.notices + (Notice("incomplete", {"count": count}),) * bool(count)
    return replace(rows.where(is_complete), notices=notices)


def _by_size(rows: Rows) -> Rows:
    # A block from before profiling has the negative size of its release.
    sizes = np.abs(rows[m.SIZE])
    return rows.with_numbers({m.SIZE: sizes}).at(stable_order(-sizes))


def _elapsed(starts: Array, ends: Array) -> Array:
    return np.where((starts == MISSING) | (ends == MISSING), MISSING, ends - starts)
