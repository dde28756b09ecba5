"""Rows of a table as CSV or JSON, with no Python object for a whole number or a repeated text."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from lanescope.core.native.compiler import I64, U8, Array, OutU8, inlined, kernel, reads
from lanescope.core.table_text import Spelling
from lanescope.core.tables.column import MISSING, Column

_Grid = Annotated[Array, reads(np.int64, 2)]
_ZERO, _MINUS = b"0-"
_LONGEST_NUMBER = 20
# Up to here, Python is done sooner than a kernel has loaded.
_FEW_CELLS = 10_000


def rows_text(spelling: Spelling, columns: Sequence[Column], rows: Array) -> str:
    if len(rows) * len(columns) <= _FEW_CELLS:
        return spelling.joined([column.cells(rows) for column in columns])
    # Each cell is one of the pieces and then, unless that is MISSING, a number.
    pieces: list[bytes] = []
    chosen = np.zeros((len(columns) + 1, len(rows)), np.int64)
    numbers = np.full_like(chosen, MISSING)
    leads = [spelling.separator + spelling.leads[0], *spelling.leads[1:]]
    for at, (lead, column) in enumerate(zip(leads, columns, strict=True)):
        # A subclass has cells of its own.
        values = column.values(rows) if type(column) is Column else rows
        if values is not rows and values.dtype.kind == "i" and column.texts is None:
            texts, chosen[at], numbers[at] = ["", spelling.spell(None)], values == MISSING, values
        else:
            bits = values.view(f"i{values.itemsize}")
            _, firsts, chosen[at] = np.unique(bits, return_index=True, return_inverse=True)
            texts = list(map(spelling.spell, column.cells(rows[firsts])))
        chosen[at] += len(pieces)
        pieces += [(lead + text).encode(errors="replace") for text in texts]
    chosen[-1] = len(pieces)
    pieces.append(spelling.row_end.encode())
    lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
    out = np.empty(lengths[chosen].sum() + _LONGEST_NUMBER * chosen.size, np.uint8)
    text, starts = np.frombuffer(b"".join(pieces), np.uint8), np.append(0, lengths.cumsum())
    return str(out[: _join(text, starts, chosen, numbers, out)].data, "utf-8")


@inlined
def _put_number(out: Array, at: int, number: int) -> int:
    out[at] = _MINUS
    first = at = at + (number < 0)
    rest, ten = np.uint64(abs(number)), np.uint64(10)
    while rest or at == first:
        out[at] = _ZERO + np.int64(rest % ten)
        rest, at = rest // ten, at + 1
    for step in range((at - first) // 2):
        out[first + step], out[at - 1 - step] = out[at - 1 - step], out[first + step]
    return at


@kernel
def _join(text: U8, starts: I64, chosen: _Grid, numbers: _Grid, out: OutU8) -> int:
    size = 0
    for row in range(chosen.shape[1]):
        for column in range(len(chosen)):
            piece = chosen[column, row]
            for at in range(np.uint64(starts[piece]), np.uint64(starts[piece + 1])):
                out[np.uint64(size)] = text[at]
                size += 1
            if numbers[column, row] != MISSING:
                size = _put_number(out, size, numbers[column, row])
    return size
