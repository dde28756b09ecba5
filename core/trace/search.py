"""Finds slices by name: first the names that match, then the slices that bear them."""

from functools import cached_property

import numpy as np

from lanescope.core.native.bits import byte_at
from lanescope.core.native.compiler import I32, I64, U8, Array, OutI32, OutU8, inlined, kernel
from lanescope.core.trace.model import Trace

_UPPER_A, _UPPER_Z = b"AZ"


class Matches:
    def __init__(self, trace: Trace, ids: Array) -> None:
        self.trace = trace
        # Ascending, which is row by row.
        self.ids = ids

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def in_time_order(self) -> Array:
        return self.ids[np.argsort(self.trace.columns.start[self.ids], kind="stable")]

    def nth(self, position: int) -> int:
        """Counting in time order."""
        if position == 0:  # spares the sort
            return int(self.ids[self.trace.columns.start[self.ids].argmin()])
        return int(self.in_time_order[position])


def find_by_name(trace: Trace, text: str) -> Matches:
    """Names that contain the text, in any letter case."""
    columns = trace.columns
    if any(not char.isascii() and char.lower() != char.upper() for char in text):
        wanted = text.casefold()
        names = np.array([wanted in name.casefold() for name in trace.all_text()], np.uint8)
    else:
        names = np.zeros(len(columns.text_hash), np.uint8)
        needle = np.frombuffer(text.lower().encode(errors="replace"), np.uint8)
        _mark_containing(columns.text, columns.text_starts, needle, names)
    return with_names(trace, names)


def with_names(trace: Trace, names: Array) -> Matches:
    """`names` has a 1 for each wanted entry of the string table."""
    if not names.any():
        return Matches(trace, np.empty(0, np.int32))
    ids = np.empty(len(trace.columns.name) + 1, np.int32)  # only what is filled costs memory
    return Matches(trace, ids[: _collect(trace.columns.name, names, ids)])


@inlined
def _lower(text: Array, at: int) -> int:
    byte = byte_at(text, at)
    return byte + 32 if _UPPER_A <= byte <= _UPPER_Z else byte


@kernel
def _mark_containing(text: U8, starts: I64, needle: U8, found: OutU8) -> None:
    for index in range(len(found)):
        for at in range(starts[index], starts[index + 1] - len(needle) + 1):
            same = 0
            while same < len(needle) and _lower(text, at + same) == byte_at(needle, same):
                same += 1
            if same == len(needle):
                found[index] = 1
                break


@kernel
def _collect(name: I32, wanted: U8, ids: OutI32) -> int:
    count, last = 0, np.uint32(len(wanted) - 1)
    for index in range(len(name)):
        ids[np.uint64(count)] = index
        count += wanted[min(np.uint32(name[index]), last)]
    return count
