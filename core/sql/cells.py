"""Columns that show a result's values as DuckDB has them."""

from dataclasses import dataclass
from decimal import Decimal

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit


@dataclass(frozen=True)
class ResultColumn(Column):
    """With `texts` and a unit, it holds numbers that neither int64 nor float64 can."""

    # For a DECIMAL that is stored as a float.
    decimals: int | None = None

    def cells(self, rows: Array) -> list[object]:
        cells = super().cells(rows)
        if self.unit == Unit.TEXT or (self.texts is None and self.decimals is None):
            return cells
        form = "" if self.decimals is None else f".{self.decimals}f"
        return [None if cell is None else _number(format(cell, form)) for cell in cells]

    def shown(self, cell: object, grouped: bool = True) -> str:
        if cell is None:
            return "NULL"
        if isinstance(cell, str):
            return cell
        separator = "," * (grouped and self.unit != Unit.ID)
        return format(cell, separator + "f" * isinstance(cell, Decimal))


def _number(text: str) -> Decimal | float:
    """Only a float is ever written with an exponent, or as `nan` or `inf`."""
    return Decimal(text) if text.lstrip("-").replace(".", "").isdigit() else float(text)
