"""A table as a file, and as text for a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from lanescope.core.native.compiler import Array
from lanescope.core.stored import replacing
from lanescope.core.table_text import Spelling, inert, spelling_of, write_table
from lanescope.core.tables.rows_text import rows_text
from lanescope.core.tables.table import Table

_FEWEST_ROWS, _BLOCK_LENGTH = 256, 1 << 21


def write_tables(out: TextIO, format_name: str, tables: Sequence[Table]) -> None:
    """As one. They have the same columns."""
    ids = [column.id for column in tables[0].columns]
    if format_name == "text":
        write_table(out, format_name, ids, (row for table in tables for row in table.cells()))
        return
    spelling = spelling_of(format_name, ids)
    spelling.write(out, (text for each in tables for text in _blocks(spelling, each, each.rows)))


def export_table(
    table: Table, rows: Array | None, path: Path, progress: Callable[[float], None] = lambda _: None
) -> None:
    """CSV or JSON, by the suffix, with column ids and exact nanoseconds. Raises OSError.

    `progress` gets the fraction done, and may raise to leave the path as it was.
    """
    kind = path.suffix[1:].lower()
    spelling = spelling_of(kind, [column.id for column in table.columns])
    # Without the mark, spreadsheets read Chinese names in the system's code page.
    with replacing(path, "utf-8-sig" if kind == "csv" else "utf-8") as file:
        spelling.write(
            file, _blocks(spelling, table, table.rows if rows is None else rows, progress)
        )


def _blocks(
    spelling: Spelling, table: Table, rows: Array, progress: Callable[[float], None] | None = None
) -> Iterator[str]:
    """They grow until they are large, since a row may have anything from 10 bytes to 100 kB."""
    low, count = 0, _FEWEST_ROWS
    while low < len(rows):
        if progress:
            progress(low / len(rows))
        yield (text := rows_text(spelling, table.columns, rows[low : low + count]))
        low += count
        count = max(count // 2, _FEWEST_ROWS) if len(text) > _BLOCK_LENGTH else 2 * count


def as_clipboard_text(table: Table, rows: Array, headings: Sequence[str]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, "excel-tab")
    writer.writerow(map(inert, headings))
    for cells in table.cells(rows):
        pairs = zip(table.columns, cells, strict=True)
        writer.writerow(inert(column.shown(cell, grouped=False)) for column, cell in pairs)
    return out.getvalue()
