"""Kernels as the timeline shows them."""

import numpy as np

from lanescope.core.analysis.kernels.model import (
    COMMUNICATION_CORES,
    TENSORS,
    Kernels,
    no_texts,
    waits,
)
from lanescope.core.analysis.kernels.type_names import function_names, with_op_types
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import COLLECTIVES, Platform, Role
from lanescope.core.analysis.slice_table import by_start
from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded

KERNEL_ROLES = (Role.KERNEL, *COLLECTIVES)


def slice_kernels(subject: Subject, ids: Array | None = None) -> Kernels:
    """Of these slices; by default, of those whose role is a kernel's."""
    trace = subject.trace
    ids = by_start(trace, Request(subject).slices(*KERNEL_ROLES) if ids is None else ids)
    start, dur, roles = (
        trace.columns.start[ids],
        trace.columns.dur[ids],
        subject.roles.of_slice[ids],
    )
    name, is_op = Coded(trace.columns.name[ids], subject.texts), roles == Role.COLLECTIVE
    blank, unknown = no_texts(len(ids)), np.full(len(ids), MISSING)
    streams = Coded.of([lane.tid for lane in trace.lanes]).at(trace.lanes_of(ids))
    streams.codes[is_op] = NO_TEXT
    is_gpu = subject.platform == Platform.GPU
    return Kernels(
        start=start,
        dur=dur,
        slice=ids,
        communicates=is_op | (roles == Role.COLLECTIVE_KERNEL),
        name=name,
        type=function_names(name) if is_gpu else with_op_types(blank, name, is_op),
        core=Coded.of([None, COMMUNICATION_CORES[0]]).at(is_op.view(np.uint8)),
        stream=streams,
        step=unknown,
        wait=waits(start, dur),
        task_id=unknown,
        block_count=unknown,
        **dict.fromkeys(TENSORS, blank),  # type: ignore[arg-type]
    )
