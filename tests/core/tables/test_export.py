import io

import numpy as np
import pytest

from lanescope.core.table_text import write_table
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.export import write_tables
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded


@pytest.mark.parametrize("format_name", ["csv", "json"])
def test_many_rows_are_spelled_as_few_are(format_name):
    rows = np.arange(20_000)
    whole = np.array([0, -7, MISSING, MISSING + 1, 2**63 - 1, 10, 1750000000000100011])
    names = Coded.of(["=1+1", None, 'a,"b"\r', "算子", "", "100%s"])
    columns = (
        Column.text("name%", names.at(rows % 6)),
        Column.of("dur_ns", Unit.NANOSECONDS, whole[rows % 7]),
        Column.of("depth", Unit.COUNT, rows.astype(np.int32)),
        Column.of("share", Unit.REAL, np.array([0.1, np.nan, -0.0, np.inf, 1e300])[rows % 5]),
    )
    tables = [Table(columns, count) for count in (0, len(rows), 3)]
    found, expected = io.StringIO(), io.StringIO()
    write_tables(found, format_name, tables)
    cells = [row for table in tables for row in table.cells()]
    write_table(expected, format_name, [column.id for column in columns], cells)
    assert found.getvalue().splitlines() == expected.getvalue().splitlines()
