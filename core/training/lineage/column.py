"""A column of logged values, which may be numbers, NaN, text or a mix of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.texts import Coded
from lanescope.core.text import natural_key

Cell = int | float | str | None
Key = tuple[Any, ...]
# The kinds of cell, in their order.
BLANK, NAN, NUMBER, TEXT = range(4)
# As many as a float32 has. Exports have them all.
_DIGITS = 7
GROUPS = ("metric", "user_defined", "hyper", "steps", "other")


class Stage(NamedTuple):
    """A step of a data pipeline, or one operation of a map step."""

    name: str
    parameters: Mapping[str, Cell]


def order_key(cell: Cell) -> Key:
    """Orders any cells. Its first part is the kind."""
    if isinstance(cell, str):
        return TEXT, natural_key(cell), cell
    return (BLANK,) if cell is None else (NUMBER, cell) if cell == cell else (NAN,)


@dataclass(frozen=True)
class LineageColumn(Column):
    """It keeps the cells as they were logged, since an array cannot tell NaN from a blank."""

    logged: Sequence[Cell] = ()
    # One of GROUPS, for the column chooser. Without one, it always shows.
    group: str = ""
    is_mixed: bool = False
    # In data lineage, what each row's cell sums up.
    stages: Sequence[Stage | None] = ()
    # What an axis says in place of a long cell.
    labels: Mapping[Cell, str] = field(default_factory=dict)

    @classmethod
    def of_cells(
        cls, column_id: str, logged: Sequence[Cell], unit: Unit = Unit.REAL, **more: Any
    ) -> "LineageColumn":
        """With any text in it, it is a column of text, whatever `unit` says."""
        kinds = set(map(type, logged)) - {type(None)}
        if str not in kinds and unit != Unit.TEXT:
            blank, kind = (MISSING, np.int64) if kinds == {int} else (np.nan, np.float64)
            values = np.array([blank if cell is None else cell for cell in logged], kind)
            return cls(column_id, unit, values.__getitem__, logged=logged, **more)
        ordered = sorted(set(logged) - {None}, key=order_key)
        coded = Coded.of([None if cell is None else str(cell) for cell in (*ordered, *logged)])
        coded.texts.keep_order()
        codes = coded.codes[len(ordered) :]
        more |= {"logged": logged, "is_mixed": len(kinds) > 1}
        return cls(column_id, Unit.TEXT, codes.__getitem__, coded.texts, **more)

    def cells(self, rows: Array) -> list[object]:
        return [self.logged[row] for row in rows.tolist()]

    def shown(self, cell: object, grouped: bool = True) -> str:
        if isinstance(cell, float) and self.unit != Unit.MEBIBYTES:
            return f"{cell:.{_DIGITS}g}".replace("nan", "NaN").replace("inf", "Inf")
        is_plain = isinstance(cell, int) and self.unit not in (Unit.COUNT, Unit.MEBIBYTES)
        return str(cell) if is_plain else super().shown(cell, grouped)
