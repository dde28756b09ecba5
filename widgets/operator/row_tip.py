"""The tooltip of a chart's part that stands for a row of a table."""

import numpy as np

from lanescope.core.tables.table import Table
from lanescope.widgets.plain import tooltip
from lanescope.widgets.tables.model import heading


def row_tip(table: Table, row: int) -> str:
    cells = ((column, column.cells(np.array([row]))[0]) for column in table.columns)
    lines = [
        f"{heading(column)}: {column.shown(cell)}" for column, cell in cells if cell is not None
    ]
    return tooltip(*lines[1:], title=lines[0])
