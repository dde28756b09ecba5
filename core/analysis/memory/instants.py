"""Memory from the `[memory]` instants of PyTorch's own profiler, as a `Source`."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.dispatch.containment import around
from lanescope.core.analysis.dispatch.names import names_of
from lanescope.core.analysis.memory import model as m
from lanescope.core.analysis.memory.model import Kind, Rows
from lanescope.core.analysis.memory.pairing import ADDRESS, allocations_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.arg_columns import arg_columns
from lanescope.core.trace.schema import NONE

_RESERVED, _TYPE = m.total_id("reserved"), "type"
_ARGS = {
    m.SIZE: "Bytes",
    ADDRESS: "Addr",
    m.total_id("allocated"): "Total Allocated",
    _RESERVED: "Total Reserved",
    _TYPE: "Device Type",
    m.DEVICE: "Device Id",
}
# PyTorch's DeviceType.
_CPU = 0
_TYPE_NAMES = {_CPU: "CPU", 1: "GPU", 6: "GPU", 9: "XLA", 12: "XPU", 13: "MPS", 15: "HPU"}


def has(subject: Subject, kind: Kind) -> bool:
    return kind in (Kind.RECORDS, Kind.ALLOCATIONS) and len(_ids(replace(subject, device=None))) > 0


def read(subject: Subject, kind: Kind) -> Rows:
    whole = replace(subject, device=None)
    return _events(whole) if kind == Kind.RECORDS else _allocations(whole)


@kept
def _ids(subject: Subject) -> Array:
    trace = subject.trace
    first, name = (
        trace.manifest.slices,
        trace.text_id("[memory]") if trace.manifest.instants else None,
    )
    names = trace.columns.name[first:]
    return first + np.flatnonzero(names == (NONE if name is None else name))


@kept
def _events(subject: Subject) -> Rows:
    """OPERATOR is still the instant itself."""
    columns, ids = subject.trace.columns, _ids(subject)
    ids = ids[stable_order(columns.offset[ids])]
    ids = by_start(subject.trace, ids)
    found = arg_columns(subject.trace, ids, integers=list(_ARGS.values())).integers
    numbers = {column: found[key] for column, key in _ARGS.items()}
    types = numbers.pop(_TYPE)
    # The host's allocator keeps no pool, and writes 0 for it.
    numbers[_RESERVED][(types == _CPU) & (numbers[_RESERVED] == 0)] = MISSING
    numbers[m.DEVICE][(types == _CPU) | (numbers[m.DEVICE] < 0)] = MISSING
    pairs, places = m.distinct_pairs(types, numbers[m.DEVICE])
    components = Coded.of([_component(*pair) for pair in pairs]).at(places)
    numbers |= {m.TIME: columns.start[ids], m.OPERATOR: ids}
    return Rows(subject.indexed.source.path, {m.NAME: components}, numbers, names_device=True)


def _component(device_type: int, device: int) -> str:
    name = _TYPE_NAMES.get(device_type, "Device")
    return name if device == MISSING else f"{name} {device}"


def _allocations(subject: Subject) -> Rows:
    trace, rows = subject.trace, allocations_of(_events(subject))
    instants = np.where(rows[m.ALLOCATION] == MISSING, NONE, rows[m.OPERATOR])
    operators = around(trace, Request(subject).slices(Role.OPERATOR), instants)

    texts = {
        m.NAME: Coded(names_of(subject, operators), subject.texts),
        m.OUTER_OPERATOR: Coded(names_of(subject, _outermost(subject, operators)), subject.texts),
        m.COMPONENT: rows.names,
    }
    return replace(rows, texts=texts).with_numbers({m.OPERATOR: operators})


def _outermost(subject: Subject, operators: Array) -> Array:
    """The innermost operator is mostly `aten::empty`, which says little."""
    found, rows = operators.copy(), np.flatnonzero(operators != NONE)
    while len(rows):
        parents = subject.trace.columns.parent[found[rows]]
        is_inside = (parents != NONE) & (subject.roles.of_slice[parents] == Role.OPERATOR)
        rows = rows[is_inside]
        found[rows] = parents[is_inside]
    return found
