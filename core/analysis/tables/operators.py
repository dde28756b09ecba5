"""The Operator page: kernels summed in groups, largest total first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.kernels.listing import (
    in_scope,
    is_meaningful,
    kernel_listing,
    scope_notices,
)
from lanescope.core.analysis.kernels.source import has_kernels, kernels_of, may_communicate
from lanescope.core.analysis.request import Request
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.charts import TopBars
from lanescope.core.tables.column import Column, Unit, percent
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.sums import spread_columns, sums_by
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import NO_TEXT, Coded


def _grouped(keys: Sequence[Coded], chosen: Array) -> tuple[Array, Array]:
    """The chosen kernels with those of equal keys together, and where each group starts."""
    is_first = np.arange(len(chosen)) == 0
    telling = [key.codes for key in keys if len(key.texts)]
    for codes in telling:
        chosen = chosen[stable_order(codes[chosen])]
    for codes in telling:
        is_first[1:] |= np.diff(codes[chosen]) != 0
    return chosen, np.flatnonzero(is_first)


def _summed(request: Request, fields: Sequence[str], communicates: bool = False) -> Table:
    kernels = kernels_of(request.subject)
    keys = {field: getattr(kernels, field) for field in fields if is_meaningful(request, field)}
    is_chosen = in_scope(request, kernels) & (kernels.communicates == communicates)
    members, firsts = _grouped(list(keys.values()), np.flatnonzero(is_chosen))
    counts = np.diff(firsts, append=len(members))
    sums = sums_by(np.repeat(np.arange(len(firsts)), counts), kernels.dur[members], len(firsts))
    order = stable_order(~sums["total"])
    sums, firsts = sums[order], firsts[order]

    def details(row: int) -> Table:
        table = kernel_listing(request, kernels, members[firsts[row] :][: sums["count"][row]])
        times_first = sorted(table.columns, key=lambda each: each.id not in ("start_ns", "dur_ns"))
        return replace(table, columns=tuple(times_first))

    name, *more_keys = (Column.text(field, key.at(members[firsts])) for field, key in keys.items())
    columns = (
        name,
        Column.of("count", Unit.COUNT, sums["count"]),
        Column.of("percent", Unit.PERCENT, percent(sums["total"], sums["total"].sum(dtype=float))),
        Column.of("total_ns", Unit.MICROSECONDS, sums["total"]),
        *more_keys,
        *spread_columns(sums, Unit.MICROSECONDS),
    )
    chart, notices = TopBars(fields[0], "total_ns"), scope_notices(request, kernels)
    pairing = Pairing(tuple(keys), ("total_ns", "count"))
    return Table(columns, len(sums), details=details, chart=chart, notices=notices, pairing=pairing)


def _by_type(request: Request) -> Table:
    table = _summed(request, ("type", "core"))
    is_untyped = table.column("type").values(table.rows) == NO_TEXT
    if not is_untyped.any():
        return table
    # Bars without labels say nothing.
    chart = None if is_untyped.all() else table.chart
    return replace(table, caption=request.translate("kernels.untyped"), chart=chart)


ANALYSES = (
    Analysis("operator-types", Group.OPERATORS, 10, _by_type, has_kernels, ACCELERATED),
    Analysis(
        "operator-shapes",
        Group.OPERATORS,
        20,
        lambda request: _summed(request, ("name", "input_shapes", "core")),
        has_kernels,
        ACCELERATED,
    ),
    Analysis(
        "operator-communication",
        Group.OPERATORS,
        30,
        lambda request: _summed(request, ("type",), communicates=True),
        may_communicate,
        ACCELERATED,
    ),
)
