"""Which table row a slice stands for. The index keeps that where JSON has a byte offset."""

from enum import IntEnum

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import NONE, PART_SIZE


class Origin(IntEnum):
    PYTORCH_API = 0
    CANN_API = 1
    TASK = 2
    PLANE_TASK = 3  # a row of TASK too
    COMMUNICATION_OP = 4
    MSTX_EVENTS = 5
    GC_RECORD = 6
    OSRT_API = 7
    SLICE = 8

    @property
    def table(self) -> str:
        return "TASK" if self == Origin.PLANE_TASK else self.name


ORIGIN_SIZE = PART_SIZE // 16
_ROW_ZERO = ORIGIN_SIZE // 2


def offsets_of(part: int, origin: Origin, rowids: Array) -> Array:
    """A rowid too large to keep costs the slice its args."""
    fits = (rowids >= -_ROW_ZERO) & (rowids < _ROW_ZERO)
    return np.where(fits, part * PART_SIZE + origin * ORIGIN_SIZE + _ROW_ZERO + rowids, NONE)


def row_at(offset: int) -> tuple[int, Origin, int]:
    """The part, origin and rowid."""
    part, rest = divmod(offset, PART_SIZE)
    return part, Origin(rest // ORIGIN_SIZE), rest % ORIGIN_SIZE - _ROW_ZERO
