"""Writes a table as aligned text, CSV or JSON."""

import csv
import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from types import NoneType, SimpleNamespace
from typing import TextIO

Rows = Iterable[Sequence[object]]
FORMATS = ("text", "csv", "json")

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Column widths come from this many rows, so that a long result streams.
_MEASURED_ROWS = 1000
_BLOCK_ROWS = 4096


def write_table(out: TextIO, format_name: str, columns: Sequence[str], rows: Rows) -> None:
    {"text": _write_text, "csv": _write_csv, "json": _write_json}[format_name](out, columns, rows)


def inert(value: object) -> object:
    """Keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def printable(text: str) -> str:
    """Keeps text from a file on one line, and from steering the terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def json_text(value: object) -> str:
    """Like json.dumps, with decimals exact and null for what is not finite."""
    if isinstance(value, dict):
        items = (f"{json_text(str(key))}: {json_text(item)}" for key, item in value.items())
        return "{" + ", ".join(items) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(json_text, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return "null"
    if isinstance(value, Decimal) or type(value) is int:
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def _blocks(rows: Rows) -> Iterator[list[tuple[object, ...]]]:
    """Some rows at a time, as columns."""
    rest = iter(rows)
    while block := list(islice(rest, _BLOCK_ROWS)):
        yield list(zip(*block, strict=True))


def _spelled(column: Sequence[object], spell: Callable[[object], str]) -> Iterable[str]:
    """Whole numbers are the same in every format, and texts repeat."""
    kinds = set(map(type, column))
    if kinds == {int}:
        return map(str, column)
    if kinds <= {int, str, NoneType}:
        return map({cell: spell(cell) for cell in set(column)}.__getitem__, column)
    return map(spell, column)


def _write_csv(out: TextIO, columns: Sequence[str], rows: Rows) -> None:
    # With "\n" as its terminator, csv would leave a cell's "\r" unquoted, to start a new row.
    writer = csv.writer(SimpleNamespace(write=lambda line: line.removesuffix(",\r\n")))

    def spell(cell: object) -> str:
        return writer.writerow((inert(cell), None))

    for block in _blocks(chain([columns], rows)):
        lines = zip(*(_spelled(column, spell) for column in block), strict=True)
        out.write("".join((",".join(line) or '""') + "\n" for line in lines))


def _write_json(out: TextIO, columns: Sequence[str], rows: Rows) -> None:
    keys: list[str] = []
    for name in columns:  # a join can give one name twice
        unused = (f"{name}_{n}" for n in range(1, 2 * len(columns)) if f"{name}_{n}" not in columns)
        keys.append(next(key for key in chain([name], unused) if key not in keys))
    pattern = "\n{" + ", ".join(json_text(key).replace("%", "%%") + ": %s" for key in keys) + "}"
    separator = "["
    for block in _blocks(rows):
        lines = zip(*(_spelled(column, json_text) for column in block), strict=True)
        out.write(separator + ",".join(map(pattern.__mod__, lines)))
        separator = ","
    out.write("[]\n" if separator == "[" else "\n]\n")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _write_text(out: TextIO, columns: Sequence[str], rows: Rows) -> None:
    def shown(cell: object) -> str:
        return "" if cell is None else printable(str(cell))

    rest = iter(rows)
    head = list(islice(rest, _MEASURED_ROWS))
    widths = [max(map(_width, map(shown, cells))) for cells in zip(columns, *head, strict=True)]
    numeric = [
        any(isinstance(row[index], int | float | Decimal) for row in head)
        for index in range(len(columns))
    ]

    def padded(column: Sequence[object], width: int, is_number: bool) -> list[str]:
        pad = str.rjust if is_number else str.ljust
        return [
            pad(text, width if text.isascii() else width + len(text) - _width(text))
            for text in _spelled(column, shown)
        ]

    for block in _blocks(chain([columns], head, rest)):
        lines = zip(*map(padded, block, widths, numeric), strict=True)
        out.write("".join("  ".join(line).rstrip() + "\n" for line in lines))
