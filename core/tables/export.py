"""A table as a file, and as text for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from lanescope.core.native.compiler import Array
from lanescope.core.stored import replacing
from lanescope.core.table_text import inert, write_table
from lanescope.core.tables.table import Table


def export_table(table: Table, rows: Array | None, path: Path) -> None:
    """CSV or JSON, by the suffix, with column ids and exact nanoseconds. Raises OSError."""
    kind = path.suffix[1:].lower()
    # Without the mark, spreadsheets read Chinese names in the system's code page.
    with replacing(path, "utf-8-sig" if kind == "csv" else "utf-8") as file:
        write_table(file, kind, [column.id for column in table.columns], table.cells(rows))


def as_clipboard_text(table: Table, rows: Array, headings: Sequence[str]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, "excel-tab")
    writer.writerow(headings)
    for cells in table.cells(rows):
        pairs = zip(table.columns, cells, strict=True)
        writer.writerow(inert(column.shown(cell, grouped=False)) for column, cell in pairs)
    return out.getvalue()
