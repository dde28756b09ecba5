"""Cache lines laid out as cells, and where each cell's figure lies on a scale."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.hot_spots.source_file import NONE
from lanescope.core.tables.column import DIFFERENCE
from lanescope.core.tables.table import Table

CELLS_IN_A_ROW = 128
_MOST_ROWS_WITH_GAPS = 4096
FIGURES = ("cache_hits", "cache_misses")
OWN, BASELINE = "", "baseline_"


class Shades(NamedTuple):
    # By cell: from 0, or for differences from -1, to 1. NaN without a value.
    levels: Array
    # What 1 stands for.
    peak: int


class CacheGrid(NamedTuple):
    table: Table
    # The id of each row's first cell.
    first_ids: Array
    # By cell: the row of the table, or NONE.
    cells: Array

    @classmethod
    def of(cls, table: Table) -> "CacheGrid":
        """Rows of cells without any line are left out where there would be very many."""
        lines = np.arange(table.row_count)
        rows, columns = np.divmod(table.columns[0].values(lines), CELLS_IN_A_ROW)
        shown = np.unique(rows)
        if len(shown) and shown[-1] - shown[0] < _MOST_ROWS_WITH_GAPS:
            shown = np.arange(shown[0], shown[-1] + 1)
        cells = np.full((len(shown), CELLS_IN_A_ROW), NONE)
        cells[np.searchsorted(shown, rows)[::-1], columns[::-1]] = lines[::-1]
        return cls(table, shown * CELLS_IN_A_ROW, cells)

    @property
    def is_compared(self) -> bool:
        return any(column.id.startswith(BASELINE) for column in self.table.columns)

    def shades(self, figure: str, side: str, is_logarithmic: bool) -> Shades:
        """An operator and its baseline share one scale."""
        sides = (OWN, BASELINE) if self.is_compared and side != DIFFERENCE else (side,)
        values = {each: self._values(each + figure) for each in sides}
        peak = max(np.fmax.reduce(np.abs(each), initial=1) for each in values.values())
        own = np.append(values[side], np.nan)[self.cells]
        levels = (
            np.sign(own) * np.log1p(abs(own)) / np.log1p(peak) if is_logarithmic else own / peak
        )
        return Shades(levels, int(peak))

    def _values(self, column_id: str) -> Array:
        column = self.table.column(column_id)
        values = column.values(np.arange(self.table.row_count))
        return np.where(column.is_missing(values), np.nan, values)
