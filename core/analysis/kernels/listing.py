"""Tables with a row for each of some kernels."""

from collections.abc import Sequence

import numpy as np

from lanescope.core.analysis.kernels.model import TENSORS, Kernels
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.slice_table import link_to
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import events_by
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded

# All that a GPU trace says about a kernel.
_GPU_COLUMNS = ("name", "type", "start_ns", "dur_ns", "wait_ns", "stream")


def in_scope(request: Request, kernels: Kernels) -> Array:
    """A flag for each kernel."""
    if request.span is None or kernels.is_rounded:
        return np.ones(len(kernels), np.bool_)
    return request.touching(kernels.start, kernels.start + kernels.dur)


def scope_notices(request: Request, kernels: Kernels) -> tuple[str, ...]:
    is_untimed = request.span is not None and kernels.is_rounded
    return tuple(map(request.translate, (*kernels.notices, *["kernels.untimed"] * is_untimed)))


def is_meaningful(request: Request, column_id: str) -> bool:
    return request.subject.platform != Platform.GPU or column_id in _GPU_COLUMNS


def kernel_listing(
    request: Request, kernels: Kernels, chosen: Array, more: Sequence[Column] = ()
) -> Table:
    """In the order of `chosen`."""

    def text(column_id: str, coded: Coded) -> Column:
        return Column(column_id, Unit.TEXT, lambda rows: coded.codes[chosen[rows]], coded.texts)

    def number(column_id: str, unit: Unit, values: Array, is_hidden: bool = False) -> Column:
        return Column(column_id, unit, lambda rows: values[chosen[rows]], is_hidden=is_hidden)

    def link(row: int) -> Link | None:
        own = chosen[row]
        start = int(kernels.start[own])
        return link_to(request.trace, kernels.slice[[own]], start, start + int(kernels.dur[own]))

    columns = (
        text("name", kernels.name),
        text("type", kernels.type),
        text("core", kernels.core),
        request.time_column("start_ns", lambda rows: kernels.start[chosen[rows]]),
        number("dur_ns", Unit.MICROSECONDS, kernels.dur),
        number("wait_ns", Unit.MICROSECONDS, kernels.wait),
        text("stream", kernels.stream),
        number("task_id", Unit.ID, kernels.task_id),
        number("block_num", Unit.COUNT, kernels.block_count),
        *(
            text(heading.lower().replace(" ", "_"), getattr(kernels, field))
            for field, heading in TENSORS.items()
        ),
        number("step", Unit.ID, kernels.step, is_hidden=True),
    )
    shown = (column for column in columns if is_meaningful(request, column.id))
    return Table(
        (*shown, *more),
        len(chosen),
        link=link,
        slices=lambda rows: kernels.slice[chosen[rows]],
        pairing=events_by("name", adds_up=("dur_ns", "wait_ns")),
    )
