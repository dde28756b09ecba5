"""Kernel Details: a row for each compute kernel and communication op."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.analysis import ACCELERATED, Analysis, Group
from lanescope.core.analysis.device_time.steps import with_steps
from lanescope.core.analysis.kernels.counters import is_time
from lanescope.core.analysis.kernels.listing import (
    in_scope,
    is_meaningful,
    kernel_listing,
    scope_notices,
)
from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.kernels.source import has_kernels, kernels_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.trace.arg_columns import arg_columns

_LAUNCH_SIZES = ("grid", "block")
_LAUNCH_NUMBERS = {
    "registers per thread": ("registers_per_thread", Unit.COUNT),
    "shared memory": ("shared_memory_bytes", Unit.BYTES),
}


def _counter_columns(kernels: Kernels, chosen: Array) -> list[Column]:
    """Their headings are the profiler's own names, in every language."""
    return [
        Column.of(
            counter,
            Unit.MICROSECONDS if is_time(counter) else Unit.REAL,
            values if len(chosen) == len(values) else values[chosen],
            heading=counter.removesuffix("_ns"),
        )
        for counter, values in kernels.read_counters(None).items()
    ]


def _launch_columns(request: Request, ids: Array) -> list[Column]:
    args = arg_columns(request.trace, ids, integers=list(_LAUNCH_NUMBERS), texts=_LAUNCH_SIZES)
    return [
        *(Column.text(key, args.texts[key]) for key in _LAUNCH_SIZES),
        *(Column.of(*column, args.integers[key]) for key, column in _LAUNCH_NUMBERS.items()),
    ]


def _kernels(request: Request) -> Table:
    kernels = kernels_of(request.subject)
    if is_meaningful(request, "step"):
        kernels = with_steps(request.subject, kernels)
    chosen, notices = np.flatnonzero(in_scope(request, kernels)), scope_notices(request, kernels)
    metrics = []
    if request.options["metrics"] == "with":
        if request.subject.platform == Platform.GPU:
            metrics = _launch_columns(request, kernels.slice[chosen])
        else:
            metrics = _counter_columns(kernels, chosen)
        notices += (request.translate("kernels.no_metrics"),) * (not metrics)
    return replace(kernel_listing(request, kernels, chosen, metrics), notices=notices)


ANALYSES = (
    Analysis(
        "kernels",
        Group.STATISTICS,
        40,
        _kernels,
        has_kernels,
        ACCELERATED,
        {"metrics": ("without", "with")},
    ),
)
