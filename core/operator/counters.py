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
        # Those of a file that lost rows: a sum over them would be too small.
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
        rows = list(islice(table.rows(), most_rows))
        keys = {column: column_key(column) for column in table.columns}
        is_cut = bool(rows) and len(rows) != most_rows and _is_cut(table)
        if NAME in table.columns:
            cells = list(rows[0].items()) if rows else []
            kept = cells[:-1] if is_cut and len(rows) == 1 else cells
            self.basics = self.basics or {keys[column]: cell for column, cell in kept}
            numeric = (
                cell for key, cell in self.basics.items() if re.search("_(us|dim|freq)$", key)
            )
            loss = Loss(table.path, int(not rows), is_cut + sum(map(_is_unreadable, numeric)))
        else:
            loss = self._add_units(table, rows[: len(rows) - is_cut], keys)
            loss = loss._replace(rows=loss.rows + is_cut)
            own = {re.sub("^ai[cv]_", "", key) for key in keys.values()}
            self.columns |= own
            self.partial_columns |= own if loss.rows else set()
        if loss.rows or loss.cells:
            self.losses.append(loss)

    def _add_units(self, table: ProfileCsv, rows: list[Row], keys: dict[str, str]) -> Loss:
        # Each row has the columns of both kinds of unit.
        own_keys = {
            is_vector: {
                column: key.removeprefix(own)
                for column, key in keys.items()
                if column not in (BLOCK, UNIT, "") and not key.startswith(other)
            }
            for is_vector, own, other in ((False, "aic_", "aiv_"), (True, "aiv_", "aic_"))
        }
        seen: dict[tuple[Block, str], Row] = {}
        lost_rows = lost_cells = 0
        for row in rows:
            place = _place(row, BLOCK in table.columns or UNIT in table.columns)
            if place is None or seen.setdefault(place, row) != row:
                lost_rows += any(column != cell for column, cell in row.items())  # or a header
                continue
            values = self._values.setdefault(place, {})
            for column, key in own_keys[place[1].startswith(VECTOR)].items():
                value = ratio(cell := row.get(column))
                lost_cells += value is None and _is_unreadable(cell)
                if values.get(key) is None:
                    values[key] = value
        return Loss(table.path, lost_rows, lost_cells)


def _place(row: Row, has_blocks: bool) -> tuple[Block, str] | None:
    if not has_blocks:
        return None, WHOLE_CORE
    block, unit = whole(row.get(BLOCK)), unit_name(row.get(UNIT))
    return (block, unit) if block is not None and _UNIT_NAME.fullmatch(unit) else None


def _is_unreadable(cell: str | None) -> bool:
    """The profiler writes `nan` or `inf` where it divided by zero."""
    return not is_missing(cell) and number(cell) is None and not _NO_NUMBER.fullmatch(cell or "")


def _is_cut(table: ProfileCsv) -> bool:
    """A last line with too few cells, whose last number may have lost digits."""
    *_, tail = table.blocks()
    last_line = re.split(rb"[\r\n]", tail)[-1].strip()
    return bool(last_line) and last_line.count(table.delimiter.encode()) < len(table.columns) - 1
