"""Writes a table as aligned text, CSV or JSON."""

import csv
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice
from types import SimpleNamespace
from typing import TextIO

Rows = Iterable[Sequence[object]]
FORMATS = ("text", "csv", "json")

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Column widths come from this many rows, so that a long result streams.
_MEASURED_ROWS = 1000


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


def _write_csv(out: TextIO, columns: Sequence[str], rows: Rows) -> None:
    # With "\n" as its terminator, csv would leave a cell's "\r" unquoted, to start a new row.
    lines = SimpleNamespace(write=lambda line: out.write(line.removesuffix("\r\n") + "\n"))
    csv.writer(lines).writerows(map(inert, row) for row in chain([columns], rows))


def _write_json(out: TextIO, columns: Sequence[str], rows: Rows) -> None:
    keys: list[str] = []
    for name in columns:  # a join can give one name twice
        unused = (f"{name}_{n}" for n in range(1, 2 * len(columns)) if f"{name}_{n}" not in columns)
        keys.append(next(key for key in chain([name], unused) if key not in keys))
    prefixes = [f"{json_text(key)}: " for key in keys]
    separator = "["
    for row in rows:
        out.write(f"{separator}\n{{{', '.join(map(str.__add__, prefixes, map(json_text, row)))}}}")
        separator = ","
    out.write("[]\n" if separator == "[" else "\n]\n")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _write_text(out: TextIO, columns: Sequence[str], rows: Rows) -> None:
    def cells(row: Sequence[object]) -> list[str]:
        return ["" if value is None else printable(str(value)) for value in row]

    rest = iter(rows)
    head = list(islice(rest, _MEASURED_ROWS))
    widths = [max(map(_width, texts)) for texts in zip(*map(cells, [columns, *head]), strict=True)]
    numeric = [
        any(isinstance(row[index], int | float | Decimal) for row in head)
        for index in range(len(columns))
    ]
    for row in chain([columns], head, rest):
        padded = []
        for text, width, is_number in zip(cells(row), widths, numeric, strict=True):
            padding = " " * (width - _width(text))
            padded.append(padding + text if is_number else text + padding)
        out.write("  ".join(padded).rstrip() + "\n")
