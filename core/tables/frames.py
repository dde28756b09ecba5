"""A table as a pandas frame."""

import numpy as np
import pandas as pd

from lanescope.core.tables.table import Table


def frame_of(table: Table) -> pd.DataFrame:
    """Whole numbers are Int64, so that a missing value does not turn times into floats."""
    rows, columns = table.rows, {}
    for column in table.columns:
        values = column.values(rows)
        if column.texts is not None:
            columns[column.id] = pd.Series(column.texts.strings(values), dtype="string")
        elif values.dtype.kind == "f":
            columns[column.id] = pd.Series(values)
        else:
            numbers = pd.arrays.IntegerArray(values.astype(np.int64), column.is_missing(values))
            columns[column.id] = pd.Series(numbers)
    return pd.DataFrame(columns)
