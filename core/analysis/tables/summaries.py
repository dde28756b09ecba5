"""Slices summed by name: one table for each layer of the stack, and one for any trace."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.api_statistic import api_statistic, has_api_statistic
from lanescope.core.analysis.name_sums import sum_by_name
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import ANY_ROLE, COLLECTIVES, FRAMEWORK, ON_STREAMS, Role
from lanescope.core.analysis.slice_table import by_start, lane_name_column, slice_table
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit, percent
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import spread_columns
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded

_PYTHON = (*FRAMEWORK, Role.STACK_FRAME)
_PAIRING = Pairing(("name", "kind"), ("total_ns", "self_ns", "calls"))
_COMMUNICATION = {"op": COLLECTIVES, "task": (Role.PLANE_TASK,)}


def _columns(names: Coded, sums: Array, shares: Array, has_self: bool) -> tuple[Column, ...]:
    own = Column.of("self_ns", Unit.MICROSECONDS, sums["own"])
    return (
        Column.text("name", names),
        Column.of("percent", Unit.PERCENT, shares),
        Column.of("total_ns", Unit.MICROSECONDS, sums["total"]),
        *[own] * has_self,
        Column.of("calls", Unit.COUNT, sums["count"]),
        *spread_columns(sums, Unit.MICROSECONDS),
    )


def _shares(sums: Array) -> Array:
    return percent(sums["total"], sums["total"].sum(dtype=np.float64))


def _summary(request: Request, *parts: tuple[Role, ...], has_self: bool = True) -> Table:
    """A row's share is of its own part."""
    found, texts = [sum_by_name(request, *roles) for roles in parts], request.subject.texts
    names = np.concatenate([each.names for each in found])
    part_of_row = np.repeat(np.arange(len(parts)), [len(each.names) for each in found])
    sums = np.concatenate([each.sums for each in found])
    shares = np.concatenate([_shares(each.sums) for each in found])

    def instances(row: int) -> Table:
        is_wanted = np.arange(len(texts)) == names[row]
        ids = request.slices(*parts[part_of_row[row]], names=is_wanted)
        ids = by_start(request.trace, ids[ids < request.trace.manifest.slices])
        table = slice_table(request, ids, [lane_name_column("lane", request.trace, ids)])
        return replace(table, columns=table.columns[1:])

    columns = _columns(Coded(names, texts), sums, shares, has_self)
    if len(parts) > 1:
        kinds = Coded.of([request.translate(f"summary.{kind}") for kind in _COMMUNICATION])
        columns = (columns[0], Column.text("kind", kinds.at(part_of_row)), *columns[1:])
    return Table(columns, len(names), details=instances, pairing=_PAIRING)


def _python(request: Request) -> Table:
    return _summary(request, _PYTHON if request.options["stacks"] == "with" else FRAMEWORK)


def _runtime(request: Request) -> Table:
    if request.subject.has(Role.RUNTIME):
        return _summary(request, (Role.RUNTIME,))
    names, sums = api_statistic(request.subject)
    table = Table(_columns(names, sums, _shares(sums), has_self=False), len(sums), pairing=_PAIRING)
    return replace(table, notices=(request.translate("summary.untimed"),) * bool(request.span))


ANALYSES = (
    Analysis(
        "python-summary",
        Group.STATISTICS,
        30,
        _python,
        lambda subject: subject.has(*_PYTHON),
        ACCELERATED,
        {"stacks": ("with", "without")},
        is_per_device=False,
    ),
    Analysis(
        "cann-summary",
        Group.STATISTICS,
        31,
        _runtime,
        lambda subject: subject.has(Role.RUNTIME) or has_api_statistic(subject),
        ACCELERATED,
        is_per_device=False,
    ),
    Analysis(
        "hardware-summary",
        Group.STATISTICS,
        32,
        lambda request: _summary(request, ON_STREAMS, has_self=False),
        lambda subject: subject.has(*ON_STREAMS),
        ACCELERATED,
    ),
    Analysis(
        "communication-summary",
        Group.STATISTICS,
        33,
        lambda request: _summary(request, *_COMMUNICATION.values(), has_self=False),
        lambda subject: subject.has(*COLLECTIVES, Role.PLANE_TASK),
        ACCELERATED,
    ),
    Analysis(
        "slice-summary",
        Group.STATISTICS,
        80,
        lambda request: _summary(request, ANY_ROLE),
        lambda subject: subject.trace.manifest.slices > 0,
        is_per_device=False,
    ),
)
