"""SQLite, as one of `formats`."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.arg_values import ArgValues
from lanescope.core.trace.database.arg_reader import fill_rows
from lanescope.core.trace.database.args import read_args
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile
from lanescope.core.trace.database.narrowing import rows_with, telling_word
from lanescope.core.trace.database.rows import ORIGIN_SIZE, Origin, row_at
from lanescope.core.trace.model import Trace
from lanescope.core.trace.schema import NO_CORRELATION

if TYPE_CHECKING:
    from lanescope.core.trace.indexer.builder import IndexBuilder
    from lanescope.core.trace.indexer.inputs import Inputs

DISK_SHARE = 1.5
_BLOCK = 1 << 16
# With a greater share of its rows in question, a table is read whole.
_MOST_KEPT = 0.3


def read(inputs: "Inputs", builder: "IndexBuilder", progress: Callable[[float], None]) -> str:
    from lanescope.core.trace.database.reader import read_files  # the window needs only args

    return read_files(inputs, builder, progress)


def slice_args(trace: Trace, index: int, files: list[Path]) -> dict[str, Any]:
    part, origin, rowid = row_at(int(trace.columns.offset[index]))
    with _open(files[part]) as file:
        args = dict(read_args(file, origin, rowid)).get(rowid, {})
    args |= _correlation(origin, int(trace.columns.correlation[index]))
    return {label: _exact(cell) for label, cell in args.items()}


def all_args(trace: Trace, files: list[Path], text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    offsets, correlations = trace.columns.offset, trace.columns.correlation
    word = telling_word(text)
    for part, origin, places, row_zero in _by_table(offsets):
        with _open(files[part]) as file:
            among = None
            if (found := rows_with(file, origin, word)) is not None:
                is_kept = np.isin(offsets[places] - row_zero, found)
                if set(word) <= set("-0123456789"):  # correlations are in the index
                    is_kept |= np.strings.find(correlations[places].astype("S"), word.encode()) >= 0
                if is_kept.mean() < _MOST_KEPT:
                    places = places[is_kept]
                    among = (offsets[places] - row_zero).tolist()
            rows = read_args(file, origin, among=among)
            row = next(rows, None)
            for start in range(0, len(places), _BLOCK):
                ids = places[start : start + _BLOCK]
                block = ids, offsets[ids] - row_zero, correlations[ids]
                for index, rowid, link in zip(*(each.tolist() for each in block), strict=True):
                    while row and row[0] < rowid:
                        row = next(rows, None)
                    args = (row[1] if row and row[0] == rowid else {}) | _correlation(origin, link)
                    if args:
                        yield index, args


def fill_args(trace: Trace, ids: Array, files: list[Path], values: ArgValues) -> None:
    offsets = trace.columns.offset[ids]
    for part, origin, rows, row_zero in _by_table(offsets):
        with _open(files[part]) as file:
            fill_rows(file, origin, offsets[rows] - row_zero, rows, values)
        if (key := _correlation_key(origin)) in values.keys:
            correlations = trace.columns.correlation[ids[rows]]
            is_known = correlations != NO_CORRELATION
            values.put_integers(key, rows[is_known], correlations[is_known])


def _by_table(offsets: Array) -> Iterator[tuple[int, Origin, Array, int]]:
    """A part, an origin, the places of its offsets in rowid order, and the offset of rowid 0."""
    order = np.argsort(offsets, kind="stable")
    low = int(np.searchsorted(offsets, 0, sorter=order))
    while low < len(order):
        first = int(offsets[order[low]])
        part, origin, first_rowid = row_at(first)
        high = int(np.searchsorted(offsets, (first | ORIGIN_SIZE - 1) + 1, sorter=order))
        yield part, origin, order[low:high], first - first_rowid
        low = high


def _exact(cell: Any) -> Any:
    if type(cell) in (int, float):
        return Decimal(repr(cell))
    return cell.decode(errors="replace") if isinstance(cell, bytes) else cell


def _open(path: Path) -> DatabaseFile:
    try:
        return DatabaseFile(path)
    except DAMAGE as error:
        raise OSError(error) from error


def _correlation(origin: Origin, value: int) -> dict[str, Any]:
    return {} if value == NO_CORRELATION else {_correlation_key(origin): value}


def _correlation_key(origin: Origin) -> str:
    return "correlation_id" if origin == Origin.PYTORCH_API else "connection_id"
