"""The compute kernels and communication ops of one device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded

# What ran a kernel, by its pipe counters.
UNCOUNTED, CUBE, VECTOR = range(3)
COMMUNICATION_CORES = ("HCCL", "COMMUNICATION")
# By field, the column of kernel_details.csv. A database's column has these words in camel case.
TENSORS = {
    f"{side.lower()}_{what.split()[-1].lower()}": f"{side} {what}"
    for side in ("Input", "Output")
    for what in ("Shapes", "Data Types", "Formats")
}
_PIPE_TIMES = ("aiv_vec_time_ns", "mac_time_ns")
_CUBE_TIMES = ("aicore_time_ns", "aic_mac_time_ns", "mac_time_ns")

# Gives, by column id, those of the named times that the source has; for None, all its counters.
# Ids that end in `_ns` have whole numbers, and the others real ones.
CounterReader = Callable[[Sequence[str] | None], dict[str, Array]]


@dataclass(frozen=True)
class Kernels:
    """Arrays of equal length, in start order. What a source does not say is missing."""

    start: Array
    dur: Array
    # Each one's slice, or NONE.
    slice: Array
    communicates: Array
    name: Coded
    type: Coded
    core: Coded
    stream: Coded
    step: Array
    # Since the end of the one before.
    wait: Array
    task_id: Array
    block_count: Array
    input_shapes: Coded
    input_types: Coded
    input_formats: Coded
    output_shapes: Coded
    output_types: Coded
    output_formats: Coded
    # Counters are most of a source, so they are read only on request.
    read_counters: CounterReader = lambda _: {}
    # If so, the order is the file's, and a start is MISSING unless a slice gave it.
    is_rounded: bool = False
    # The keys of texts, without placeholders, that say what was wrong with the source.
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def engine(self) -> Array:
        times = self.read_counters((*_PIPE_TIMES, *_CUBE_TIMES))
        is_counted, is_cube = np.zeros((2, len(self)), np.bool_)
        for name, values in times.items():
            is_counted |= (values != MISSING) & (name in _PIPE_TIMES)
            is_cube |= (values > 0) & (name in _CUBE_TIMES)
        return np.select([~is_counted, is_cube], [UNCOUNTED, CUBE], VECTOR).astype(np.uint8)

    def at(self, rows: Array) -> "Kernels":
        if len(rows) == len(self) and (np.diff(rows) == 1).all():
            return self
        picked: dict[str, Any] = {
            name: each.at(rows) if isinstance(each, Coded) else each[rows]
            for name in (field.name for field in fields(self))
            if isinstance(each := getattr(self, name), Coded | np.ndarray)
        }
        read = self.read_counters
        picked["read_counters"] = lambda ids: {key: each[rows] for key, each in read(ids).items()}
        return replace(self, **picked)

    def noting(self, *notices: str) -> "Kernels":
        return replace(self, notices=(*self.notices, *(f"kernels.{each}" for each in notices)))


def no_texts(count: int) -> Coded:
    return Coded(np.full(count, NO_TEXT, np.int32), Coded.of([]).texts)


def waits(start: Array, dur: Array) -> Array:
    """As the profiler has it: from the end of the row before, on whichever stream."""
    gaps = np.zeros(len(start), np.int64)
    gaps[1:] = start[1:] - start[:-1] - dur[:-1]
    return gaps.clip(0)
