"""Writes a table as aligned text, CSV or JSON."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from types import NoneType
from typing import NamedTuple, TextIO

Rows = Iterable[Sequence[object]]
FORMATS = ("text", "csv", "json")

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Column widths come from this many rows, so that a long result streams.
_MEASURED_ROWS = 1000
_BLOCK_ROWS = 4096


class Spelling(NamedTuple):
    """A format whose rows do not depend on each other."""

    spell: Callable[[object], str]
    head: str
    # What comes before each cell of a row.
    leads: list[str]
    row_end: str
    # After each row but the last. The text of a block of rows starts with one.
    separator: str
    foot: str

    def write(self, out: TextIO, blocks: Iterable[str]) -> None:
        out.write(self.head)
        skipped = len(self.separator)
        for block in blocks:
            out.write(block[skipped:])
            skipped = 0
        out.write("\n" * (skipped < len(self.separator)) + self.foot)

    def joined(self, columns: Sequence[Sequence[object]]) -> str:
        cells = (lead.replace("%", "%%") + "%s" for lead in self.leads)
        pattern = self.separator + "".join(cells) + self.row_end
        lines = zip(*(_spelled(column, self.spell) for column in columns), strict=True)
        return "".join(map(pattern.__mod__, lines))


def write_table(out: TextIO, format_name: str, columns: Sequence[str], rows: Rows) -> None:
    if format_name == "text":
        _write_text(out, columns, rows)
    else:
        spelling = spelling_of(format_name, columns)
        spelling.write(out, map(spelling.joined, _blocks(rows)))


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
    if type(value) is str:
        return _to_json(value)
    if isinstance(value, dict):
        items = (f"{json_text(str(key))}: {json_text(item)}" for key, item in value.items())
        return "{" + ", ".join(items) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(json_text, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return "null"
    if isinstance(value, Decimal) or type(value) in (int, float):
        return str(value)
    return _to_json(value)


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


def _csv_cell(cell: object) -> str:
    text = "" if cell is None else str(inert(cell))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _csv_spelling(columns: Sequence[str]) -> Spelling:
    def spell_alone(cell: object) -> str:
        return _csv_cell(cell) or '""'  # readers skip an empty line

    spell = _csv_cell if len(columns) > 1 else spell_alone
    head, leads = ",".join(map(spell, columns)), ["\n", *[","] * (len(columns) - 1)]
    return Spelling(spell, head, leads, "", "", "\n")


def _json_spelling(columns: Sequence[str]) -> Spelling:
    keys: list[str] = []
    for name in columns:  # a join can give one name twice
        unused = (f"{name}_{n}" for n in range(1, 2 * len(columns)) if f"{name}_{n}" not in columns)
        keys.append(next(key for key in chain([name], unused) if key not in keys))
    leads = [(", " if at else "\n{") + f"{json_text(key)}: " for at, key in enumerate(keys)]
    return Spelling(json_text, "[", leads, "}", ",", "]\n")


def spelling_of(format_name: str, columns: Sequence[str]) -> Spelling:
    return {"csv": _csv_spelling, "json": _json_spelling}[format_name](columns)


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
