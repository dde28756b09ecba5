"""A column: it computes its cells for the rows that are asked for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts

# A whole number without a value. Real numbers have NaN, and text has NO_TEXT.
MISSING = -(2**63)
# The id of a column of whole sentences: what a row means, or what to do about it.
NOTES = "notes"
# How the id starts of a column that holds a change from a baseline.
DIFFERENCE = "difference_"


class Unit(Enum):
    """The sign in a heading, what the stored number is divided by, and the decimals shown."""

    TEXT = "", 1, None
    COUNT = "", 1, 0
    # A number that names something, shown without separators.
    ID = "", 1, -1
    # Times are stored as whole nanoseconds, and sizes as whole bytes.
    NANOSECONDS = "ns", 1, 0
    MICROSECONDS = "µs", 10**3, 3
    MILLISECONDS = "ms", 10**6, 6
    BYTES = "B", 1, 0
    KIBIBYTES = "KiB", 2**10, 1
    MEBIBYTES = "MiB", 2**20, 2
    # From 0 to 100, with a bar in its cell.
    PERCENT = "%", 1, 2
    REAL = "", 1.0, 6

    def __init__(self, sign: str, scale: float, decimals: int | None) -> None:
        self.sign, self.scale, self.decimals = sign, scale, decimals


@dataclass(frozen=True)
class Column:
    """`id` ends in its unit, and is not translated."""

    id: str
    unit: Unit
    # From row numbers to numbers or, for text, to codes of `texts`.
    values: Callable[[Array], Array]
    texts: Texts | None = None
    # In place of the text `column.<id>`.
    heading: str = ""
    tip: str = ""
    # A point in time is stored as the file has it, and shown from here.
    zero: int = 0
    # Out of sight until someone chooses it.
    is_hidden: bool = False
    # A point in time, which means nothing in another run.
    is_moment: bool = False
    # In a difference, the sign that is bad news; 0 if neither is. None colours by the sign alone.
    bad_sign: int | None = None

    @classmethod
    def of(cls, column_id: str, unit: Unit, values: Array, **more: Any) -> "Column":
        return cls(column_id, unit, values.__getitem__, **more)

    @classmethod
    def text(cls, column_id: str, coded: Coded, **more: Any) -> "Column":
        return cls(column_id, Unit.TEXT, coded.codes.__getitem__, coded.texts, **more)

    def holding(self, values: Array | Coded) -> "Column":
        if isinstance(values, Coded):
            return replace(self, values=values.codes.__getitem__, texts=values.texts)
        return replace(self, values=values.__getitem__)

    def at(self, chosen: Array) -> "Column":
        return replace(self, values=lambda rows: self.values(chosen[rows]))

    @property
    def blank(self) -> float:
        """What a cell without a value holds."""
        if self.texts is not None:
            return NO_TEXT
        return np.nan if self.values(np.arange(0)).dtype.kind == "f" else MISSING

    def is_missing(self, values: Array) -> Array:
        if self.texts is not None:
            return values == NO_TEXT
        return np.isnan(values) if values.dtype.kind == "f" else values == MISSING

    def cells(self, rows: Array) -> list[object]:
        """None where there is no value."""
        values = self.values(rows)
        if self.texts is not None:
            return self.texts.strings(values).tolist()
        cells = values.astype(object)
        cells[self.is_missing(values)] = None
        return cells.tolist()

    def shown(self, cell: object, grouped: bool = True) -> str:
        if not isinstance(cell, int | float):
            return "" if cell is None else str(cell)
        unit, separator = self.unit, "," if grouped and self.unit != Unit.ID else ""
        if unit == Unit.REAL:
            return format(cell, f"{separator}.15g")
        if unit in (Unit.MICROSECONDS, Unit.MILLISECONDS):  # exact, where a float is not
            whole, fraction = divmod(abs(int(cell) - self.zero), int(unit.scale))
            return f"{'-' * (cell < self.zero)}{whole:{separator}}.{fraction:0{unit.decimals}}"
        if unit in (Unit.PERCENT, Unit.KIBIBYTES, Unit.MEBIBYTES):
            return format(cell / unit.scale, f"{separator}.{unit.decimals}f")
        return format(cell, separator)


def percent(parts: Array, whole: Array | float) -> Array:
    """To two decimals. A share of nothing is 0."""
    shares = np.zeros(len(parts))
    np.divide(100.0 * parts, whole, out=shares, where=np.not_equal(whole, 0))
    return np.where(parts == MISSING, np.nan, shares.round(2))
