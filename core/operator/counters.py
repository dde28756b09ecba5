"""The cells of an operator's CSV files, joined by block and unit."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lanescope.core.errors import RefusedError
from lanescope.core.operator.csv_files import BLOCK, NAME, UNIT, open_table
from lanescope.core.operator.model import CUBE, VECTOR, Block, Number
from lanescope.core.operator.values import is_missing, number, ratio, unit_name, whole
from lanescope.core.profile_csv import ProfileCsv, Row

# The one row of a 310P, whose cube and vector share a core.
WHOLE_CORE = "aicore"
_NO_NUMBER = re.compile(r"-?(nan|inf)", re.IGNORECASE)
_PREFIX = re.compile("^ai[cv]_")
_NUMERIC = re.compile("^ai[cv]_|_(us|kb|rate|dim|freq)$")
_COUNT = re.compile("(cycles|fops|number|instructions|hit|miss|allocate|victim|dim|freq|pid)$")
_GROUPED, _AMBIGUOUS = re.compile(r"\d{1,3}([.,\s])\d{3}(\1\d{3})*"), "?"
_UNIT_NAME = re.compile(rf"({CUBE}|{VECTOR})\d*")


class Unit(NamedTuple):
    block: Block
    name: str
    # By column, without `aic_` or `aiv_`, and spelt like `gm_to_ub_datas_kb`.
    values: dict[str, Number]

    def get(self, column: str, scale: float = 1) -> Number:
        value = self.values.get(column)
        return value if value is None or scale == 1 else ratio(value, scale)


class Loss(NamedTuple):
    path: Path
    rows: int = 0
    cells: int = 0
    is_cut: bool = False
    refusal: RefusedError | None = None


def column_key(column: str) -> str:
    key = re.sub(r"[^a-z0-9]+", "_", column.lower().replace("μ", "u").replace("µ", "u"))
    return key.strip("_").removesuffix("_estimate")


def total(numbers: Iterable[Number]) -> Number:
    """None if any is missing, or if there are none."""
    found = list(numbers)
    known = [each for each in found if each is not None]
    return number(sum(known)) if known and len(known) == len(found) else None


class Counters:
    def __init__(self, files: Sequence[Path], most_rows: int | None = None) -> None:
        # The row of OpBasicInfo, by the keys of its columns.
        self.basics: Row = {}
        self.losses: list[Loss] = []
        self.columns: set[str] = set()
        # Those of a file that is not whole: a sum over them would be too small.
        self.partial_columns: set[str] = set()
        self._values: dict[tuple[Block, str], dict[str, Number]] = {}
        for path in files:
            try:
                self._add(open_table(path), most_rows)
            except RefusedError as refusal:
                self.losses.append(Loss(path, refusal=refusal))
        idle = {None}
        units = (Unit(*at, own) for at, own in self._values.items() if set(own.values()) - idle)
        self.units = sorted(units, key=lambda unit: (unit.block or 0, unit.name))

    def _add(self, table: ProfileCsv, most_rows: int | None) -> None:
        keys = {column: column_key(column) for column in table.columns if column}
        rows = list(islice(table.rows(), most_rows))
        is_cut = bool(rows) and len(rows) != most_rows and table.ends_within_a_row()
        if is_cut:
            rows[-1].popitem()
        _ungroup_digits(rows, keys, table.delimiter)
        add = self._add_basics if NAME in table.columns else self._add_units
        lost_rows, lost_cells = add(rows, keys)
        if lost_rows or is_cut:
            self.partial_columns |= {_PREFIX.sub("", key) for key in keys.values()}
        if lost_rows or lost_cells or is_cut:
            self.losses.append(Loss(table.path, lost_rows, lost_cells, is_cut))

    def _add_basics(self, rows: list[Row], keys: dict[str, str]) -> tuple[int, int]:
        """Returns the rows and the cells that are lost."""
        with_numbers = (row for row in rows if any(map(number, row.values())))
        row = next(with_numbers, rows[0] if rows else {})
        self.basics = {keys[column]: cell for column, cell in row.items()}
        return 0, sum(_is_lost(key, cell) for key, cell in self.basics.items())

    def _add_units(self, rows: list[Row], keys: dict[str, str]) -> tuple[int, int]:
        self.columns |= {_PREFIX.sub("", key) for key in keys.values()}
        # Each row has the columns of both kinds of unit.
        cube_keys, vector_keys = (
            [
                (column, key, key.removeprefix(own))
                for column, key in keys.items()
                if column not in (BLOCK, UNIT) and not key.startswith(other)
            ]
            for own, other in (("aic_", "aiv_"), ("aiv_", "aic_"))
        )
        seen: dict[tuple[Block, str], Row] = {}
        lost_rows = lost_cells = 0
        for row in rows:
            block, name = None, WHOLE_CORE
            if BLOCK in keys or UNIT in keys:
                block, name = whole(row.get(BLOCK)), unit_name(row.get(UNIT))
                known = (block is not None) + bool(_UNIT_NAME.fullmatch(name))
                if known < 2:
                    lost_rows += known  # with neither, it is a header, a total or a note
                    continue
            if seen.setdefault((block, name), row) != row:
                lost_rows += 1
                continue
            values = self._values.setdefault((block, name), {})
            for column, key, own_key in vector_keys if name.startswith(VECTOR) else cube_keys:
                value = ratio(cell := row.get(column))
                lost_cells += value is None and _is_lost(key, cell)
                if values.get(own_key) is None:
                    values[own_key] = value
        return lost_rows, lost_cells


def _ungroup_digits(rows: list[Row], keys: dict[str, str], delimiter: str) -> None:
    """A spreadsheet may group a count's digits. Beside decimal commas, `1.800` cannot be told."""
    for column in (column for column, key in keys.items() if _COUNT.search(key)):
        for row in rows:
            if found := _GROUPED.fullmatch(cell := row.get(column, "")):
                if found[1] != ".":
                    row[column] = cell.replace(found[1], "")
                elif delimiter != ",":
                    row[column] = _AMBIGUOUS


def _is_lost(key: str, cell: str | None) -> bool:
    """The profiler's own `nan` or `inf` is a missing value, and a user's column is no number."""
    if is_missing(cell) or number(cell) is not None or _NO_NUMBER.fullmatch(cell or ""):
        return False
    return bool(_NUMERIC.search(key))
