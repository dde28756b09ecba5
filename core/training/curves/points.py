"""A chart's points as a table."""

from collections.abc import Mapping

import numpy as np

from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.training.curves.line import Line


def points_table(lines: Mapping[tuple[str, str], Line]) -> Table:
    """Every point of the lines, which are named by run and tag."""
    series = [line.series for line in lines.values()]
    owners = np.repeat(np.arange(len(series)), [len(each.steps) for each in series])
    numbers = {
        ("step", Unit.COUNT): [each.steps for each in series],
        ("wall_time_s", Unit.REAL): [each.wall_times for each in series],
        ("value", Unit.REAL): [each.values for each in series],
        ("smoothed", Unit.REAL): [line.smoothed for line in lines.values()],
    }
    columns = (
        Column.text("run", Coded.of([run for run, _ in lines]).at(owners)),
        Column.text("tag", Coded.of([tag for _, tag in lines]).at(owners)),
        *(Column.of(*kind, np.concatenate(parts)) for kind, parts in numbers.items()),
    )
    return Table(columns, len(owners))
