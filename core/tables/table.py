"""A table: columns that compute their cells for the rows that are asked for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Texts

_BLOCK = 1 << 14


class Unit(Enum):
    TEXT = auto()
    COUNT = auto()
    # Whole nanoseconds, shown as such or as milliseconds.
    NANOSECONDS = auto()
    MILLISECONDS = auto()


@dataclass(frozen=True)
class Column:
    """`id` ends in its unit, and is not translated. The heading is the text `column.<id>`."""

    id: str
    unit: Unit
    # From row numbers to numbers or, for text, to codes of `texts`.
    values: Callable[[Array], Array]
    texts: Texts | None = None

    def cells(self, rows: Array) -> list[object]:
        values = self.values(rows).tolist()
        return values if self.texts is None else [self.texts[code] for code in values]

    def shown(self, cell: object, grouped: bool = True) -> str:
        if not isinstance(cell, int):
            return "" if cell is None else str(cell)
        separator = "," if grouped else ""
        if self.unit != Unit.MILLISECONDS:
            return format(cell, separator)
        whole, fraction = divmod(abs(cell), 10**6)
        return f"{'-' * (cell < 0)}{whole:{separator}}.{fraction:06}"


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    row_count: int
    totals: Mapping[str, int] = field(default_factory=dict)

    def arranged(self, sort_by: int | None, descending: bool, text: str) -> Array | None:
        """The rows whose text contains `text`, in order; None for all of them as they are."""
        if sort_by is None and not text:
            return None
        rows = np.arange(self.row_count, dtype=np.int32)
        if text:
            kept = np.zeros(self.row_count, np.bool_)
            for column in self.columns:
                if column.texts is not None:
                    kept |= column.texts.containing(text)[column.values(rows)]
            rows = rows[kept]
        if sort_by is not None:
            column = self.columns[sort_by]
            keys = (
                column.values(rows)
                if column.texts is None
                else column.texts.ranks[column.values(rows)]
            )
            rows = rows[np.argsort(~keys if descending else keys, kind="stable")]
        return rows

    def cells(self, rows: Array | None) -> Iterator[tuple[object, ...]]:
        for low in range(0, self.row_count if rows is None else len(rows), _BLOCK):
            high = low + _BLOCK
            block = np.arange(low, min(high, self.row_count)) if rows is None else rows[low:high]
            yield from zip(*(column.cells(block) for column in self.columns), strict=True)
