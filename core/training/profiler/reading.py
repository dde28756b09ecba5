"""Reads a device's files. Damage costs the damaged row or file, and is noted."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from lanescope.core.errors import RefusedError
from lanescope.core.plain_file import opened
from lanescope.core.profile_csv import ProfileCsv, Row
from lanescope.core.training.json_values import parsed
from lanescope.core.training.profiler.files import DeviceFiles, File

T = TypeVar("T")
S = TypeVar("S")

# In nanoseconds.
MICROSECOND, MILLISECOND = 10**3, 10**6
# A heading may state its unit, which then beats the file's usual one.
_UNITS = {"(us)": MICROSECOND, "(ms)": MILLISECOND}
_NUMBER = re.compile(r"\+?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")
_LARGEST = 2**62
_TOTALS = {"total", "totals", "grand total", "合计", "总计"}
_SHOWN_LENGTH, _SHORT = 60, 19

# One cell holds every sample of a queue.
csv.field_size_limit(2**31 - 1)


class UnreadableError(Exception):
    """Its argument shows the value that is at fault or absent."""


# What a record of another shape raises.
_SHAPE_ERRORS = UnreadableError, LookupError, TypeError, AttributeError


def exact(value: object, factor: int = 1) -> Decimal:
    """A number of either sign, from text or JSON."""
    text = str(value)
    if not _NUMBER.fullmatch(text.removeprefix("-")) or abs(Decimal(text)) * factor >= _LARGEST:
        raise UnreadableError(text)
    return Decimal(text) * factor


def whole(value: object, factor: int = 1) -> int:
    if isinstance(value, str) and value.isdecimal() and len(value) < _SHORT:  # ten times faster
        number = int(value) * factor
        if number < _LARGEST:
            return number
    return round(exact(value, factor))


def is_shortened(point: str) -> bool:
    """Whether a number lost digits, as 1.54908E+13 did in a spreadsheet."""
    mantissa, _, exponent = point.lower().partition("e")
    return int(exponent or 0) > len(mantissa.partition(".")[2])


class Cells:
    """A row of a CSV file. What is required and absent raises UnreadableError."""

    def __init__(self, row: Row) -> None:
        self.row = row

    def text(self, name: str) -> str:
        if name not in self.row:
            raise UnreadableError(
                f"{next(iter(self.row.values()))[-_SHOWN_LENGTH // 2 :]} … {name}="
            )
        return self.row[name]

    def count(self, name: str) -> int | None:
        return whole(self.row[name]) if name in self.row else None

    def time(self, name: str, usual_unit: int) -> int | None:
        """In nanoseconds."""
        for suffix, unit in (*_UNITS.items(), ("", usual_unit)):
            if name + suffix in self.row:
                return whole(self.row[name + suffix], unit)
        return None

    def required_time(self, name: str, usual_unit: int) -> int:
        time = self.time(name, usual_unit)
        return whole(self.text(name)) if time is None else time


class Reading:
    """Of the files that one part of a profile needs. A file that is absent has no rows."""

    def __init__(self, files: DeviceFiles) -> None:
        self.paths = {kind: path for kind, path, _ in files.entries}
        self.faults: list[RefusedError] = []

    def rows(
        self,
        kind: File,
        names: Mapping[str, Sequence[str]],
        required: Sequence[str],
        make: Callable[[Cells], T | None],
    ) -> list[T]:
        """`names` has other names of columns. The first required one is no time."""
        made: list[T] = []
        if path := self.paths.get(kind):
            with self._noting():
                table = _table(path, names, required)
                rows = list(table.rows())
                if rows and table.ends_within_a_row():
                    rows.pop()
                    self.note(kind, "cut_row")
                rows = [row for row in rows if not _is_total(row)]
                made = self.each(kind, map(Cells, rows), make)
        return made

    def lines(self, kind: File, make: Callable[[list[str]], T | None]) -> list[T]:
        lines = self._bytes(kind).decode("utf-8-sig", "replace").splitlines()
        return self.each(kind, filter(None, map(str.split, lines)), make)

    def document(self, kind: File, make: Callable[[Any], T]) -> T | None:
        """`make` may take the shape of the JSON for granted."""
        with self._noting():
            try:
                text = self._bytes(kind)
                return make(parsed(text)) if text else None
            except ValueError as error:
                raise RefusedError(self.paths[kind], "unreadable", cause=str(error)) from error
            except _SHAPE_ERRORS as error:
                raise RefusedError(self.paths[kind], "other_json", value=_shown(error)) from error
        return None

    def each(self, kind: File, records: Iterable[S], make: Callable[[S], T | None]) -> list[T]:
        """`make` gives None for a record that is sound and of no interest."""
        made, damaged = [], []
        for record in records:
            try:
                if (item := make(record)) is not None:
                    made.append(item)
            except _SHAPE_ERRORS as error:
                damaged.append(_shown(error))
        if damaged:
            self.note(kind, "damaged_rows", count=f"{len(damaged):,}", value=damaged[0])
        return made

    def note(self, kind: File, code: str, **details: object) -> None:
        self.faults.append(RefusedError(self.paths[kind], code, **details))

    def _bytes(self, kind: File) -> bytes:
        if path := self.paths.get(kind):
            with self._noting(), opened(path) as file:
                return file.read()
        return b""

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as refusal:
            self.faults.append(refusal.detached())


def _table(path: Path, names: Mapping[str, Sequence[str]], required: Sequence[str]) -> ProfileCsv:
    """Only the first column finds the header, since the others may carry a unit."""
    with_units = {
        name + suffix: [other + suffix for other in names.get(name, ())]
        for name in (*required, *names)
        for suffix in ("", *_UNITS)
    }
    table = ProfileCsv(path, with_units, required[:1])
    if not set(required) <= {column.partition("(")[0] for column in table.columns}:
        raise RefusedError(path, "no_columns", columns=", ".join(required))
    return table


def _is_total(row: Row) -> bool:
    return next(iter(row.values())).casefold().rstrip(":") in _TOTALS


def _shown(error: Exception) -> str:
    return " ".join(str(error)[:_SHOWN_LENGTH].split())
