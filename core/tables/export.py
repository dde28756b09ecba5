"""A table as a file, and as text for a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lanescope.core.native.compiler import Array
from lanescope.core.stored import replacing
from lanescope.core.table_text import inert, write_table
from lanescope.core.tables.table import Table

_STEP = 1 << 14


def export_table(
    table: Table, rows: Array | None, path: Path, progress: Callable[[float], None] = lambda _: None
) -> None:
    """CSV or JSON, by the suffix, with column ids and exact nanoseconds. Raises OSError.

    `progress` gets the fraction done, and may raise to leave the path as it was.
    """
    order = table.rows if rows is None else rows

    def cells() -> Iterator[tuple[object, ...]]:
        for low in range(0, len(order), _STEP):
            progress(low / len(order))
            yield from table.cells(order[low : low + _STEP])

    kind = path.suffix[1:].lower()
    # Without the mark, spreadsheets read Chinese names in the system's code page.
    with replacing(path, "utf-8-sig" if kind == "csv" else "utf-8") as file:
        write_table(file, kind, [column.id for column in table.columns], cells())


def as_clipboard_text(table: Table, rows: Array, headings: Sequence[str]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, "excel-tab")
    writer.writerow(headings)
    for cells in table.cells(rows):
        pairs = zip(table.columns, cells, strict=True)
        writer.writerow(inert(column.shown(cell, grouped=False)) for column, cell in pairs)
    return out.getvalue()
