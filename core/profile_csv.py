"""Reads the profiler's CSV files by column name, as it writes them or a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from lanescope.core.csv_notation import Notation, not_a_number
from lanescope.core.errors import RefusedError
from lanescope.core.plain_file import opened

# Cells by column name. Those without a value are left out.
Row = dict[str, str]

_DELIMITERS = ",;\t|"
_HEAD_BYTES = 1 << 16
_SCANNED_BLOCK = 1 << 20
_PROBED_BLOCK = 1 << 13
_LONGEST_LINE = 64_000_000
# The sum of two still fits in 64 bits.
_LARGEST = 2**62 - 1
_NO_VALUE = {"", "N/A", "n/a"}
_NUMBER = re.compile(r"[-+]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")


def nanoseconds(microseconds: str | None) -> int | None:
    """Exact, rounded half up. None if the cell is absent or not a number."""
    if microseconds is None or not _NUMBER.fullmatch(microseconds):
        return None
    return int(Decimal(microseconds).scaleb(3).to_integral_value(ROUND_HALF_UP))


def thousandths(path: Path, row: Row, column: str) -> int | None:
    """None if the row has no such cell. Raises RefusedError if it is no usable number."""
    number = nanoseconds(row.get(column))
    if column in row and (number is None or abs(number) > _LARGEST):
        raise not_a_number(path, column, row[column])
    return number


def shows_nanoseconds(microseconds: str) -> bool:
    """False for a time whose last digits may be lost, such as a spreadsheet's `1.69512E+15`."""
    if not _NUMBER.fullmatch(microseconds):
        return False
    return int(Decimal(microseconds).as_tuple().exponent) <= -3


def _header_key(name: str) -> str:
    return re.sub(r"[^a-z0-9%]", "", name.casefold().replace("μ", "u"))


def _lines(text: TextIO) -> Iterator[str]:
    """A crash can leave gigabytes of zeros, which are one line."""
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise csv.Error(f"a line exceeds the limit of {_LONGEST_LINE:,} characters")
        yield line


def _is_shape(column: str) -> bool:
    return "shape" in column.lower()


def _first_cells(head: bytes, body: int, delimiter: str, columns: Sequence[str]) -> Iterator[str]:
    """Those that may be numbers."""
    lines = head[body:].decode(errors="replace").splitlines()
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
        pairs = zip(columns, cells, strict=False)
        yield from (cell.strip() for column, cell in pairs if not _is_shape(column))


class ProfileCsv:
    """`names` maps each column that the caller knows to its other names; the rest keep their own.

    The header is the first line with all the `required` columns. Faults raise RefusedError.
    """

    def __init__(
        self, path: Path, names: Mapping[str, Sequence[str]], required: Sequence[str]
    ) -> None:
        self.path = path
        known = {_header_key(each): name for name in names for each in (name, *names[name])}
        self._body = 0
        with self._open() as file:
            head = file.read(_HEAD_BYTES)
        for line in head.splitlines(keepends=True):
            self._body += len(line)
            self._newline = b"\r" if line.endswith(b"\r") else b"\n"
            for self.delimiter in _DELIMITERS:
                text = line.decode("utf-8-sig", "replace")
                cells = next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))
                self.columns = [known.get(_header_key(cell), cell.strip()) for cell in cells]
                if set(required) <= set(self.columns):
                    cells_of = partial(_first_cells, head, self._body, self.delimiter, self.columns)
                    self.notation = Notation(self.delimiter, cells_of)
                    return
        raise RefusedError(path, "no_columns", columns=", ".join(required))

    def rows(self) -> Iterator[Row]:
        with self._open() as file:
            file.seek(self._body)
            yield from self._parse(_lines(io.TextIOWrapper(file, "utf-8", "replace", newline="")))

    def ends_within_a_row(self) -> bool:
        """Whether the last line lacks both its end and some cells, so that its last may be cut."""
        with self._open() as file:
            size, lines = file.seek(0, io.SEEK_END), [b""]
            for reach in (_HEAD_BYTES, _LONGEST_LINE):
                if len(lines) == 1:
                    file.seek(max(self._body, size - reach))
                    lines = re.split(rb"[\r\n]", file.read())
            cells = next(csv.reader([lines[-1].decode(errors="replace")], delimiter=self.delimiter))
            return any(map(str.strip, cells)) and len(cells) < len(self.columns)

    def blocks(self) -> Iterator[bytes]:
        """All that follows the header, cut after a line where a block has one."""
        with self._open() as file:
            yield from self._blocks(file, self._body, _SCANNED_BLOCK)

    def rows_containing(self, text: str) -> Iterator[Row]:
        """Parses only the lines with this text. For tables that have one line for each row."""
        wanted = text.encode()
        for block in self.blocks():
            end = 0
            while end < len(block) and (at := block.find(wanted, end)) >= 0:
                start = block.rfind(self._newline, 0, at) + 1
                end = block.find(self._newline, at) + 1 or len(block)
                yield from self._parse_bytes(block[start:end])

    def rows_between(self, key: Callable[[Row], int | None], low: int, high: int) -> Iterator[Row]:
        """Bisects a table of one-line rows. It misses some unless they are sorted by `key`."""
        with self._open() as file:

            def keyed_after(offset: int) -> Iterator[tuple[int, Row]]:
                for block in self._blocks(file, offset, _PROBED_BLOCK):
                    for row in self._parse_bytes(block):
                        if (value := key(row)) is not None:
                            yield value, row

            before, after = self._body, file.seek(0, io.SEEK_END)
            while after - before > _PROBED_BLOCK:
                middle = (before + after) // 2
                value = next(keyed_after(middle), (low,))[0]
                before, after = (middle, after) if value < low else (before, middle)
            previous = None
            for value, row in keyed_after(before):
                if value > high or (previous is not None and value < previous):
                    return
                if value >= low:
                    yield row
                previous = value

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        try:
            with opened(self.path) as file:
                yield file
        except csv.Error as error:
            raise RefusedError(self.path, "unreadable", cause=str(error)) from error

    def _blocks(self, file: BinaryIO, offset: int, size: int) -> Iterator[bytes]:
        """Whole lines, from the first that starts at the offset or after it."""
        file.seek(offset - 1)
        offset += max(file.read(_PROBED_BLOCK).find(self._newline), 0)
        while True:
            file.seek(offset)
            block = file.read(size)
            if len(block) < size:
                yield block
                return
            length = block.rfind(self._newline) + 1 or size
            yield block[:length]
            offset += length

    def _parse_bytes(self, lines: bytes) -> Iterator[Row]:
        return self._parse(io.StringIO(lines.decode(errors="replace"), newline=""))

    def _parse(self, lines: Iterable[str]) -> Iterator[Row]:
        for cells in csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True):
            pairs = zip(self.columns, cells, strict=False)
            cleaned = ((column, self._clean(column, cell)) for column, cell in pairs if column)
            if row := {column: cell for column, cell in cleaned if cell not in _NO_VALUE}:
                yield row

    def _clean(self, column: str, cell: str) -> str:
        cell = cell.strip()
        if len(cell) > 1 and cell[0] == cell[-1] == '"':  # shapes are quoted twice
            return cell[1:-1].strip()
        return cell if _is_shape(column) else self.notation.plain(cell)
