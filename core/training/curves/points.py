"""The points of scalars as a table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.training.model import Scalars
from lanescope.core.training.not_finite import not_finite_column


def points_table(
    series: Mapping[tuple[str, str], Scalars], **more: Sequence[NDArray[Any]]
) -> Table:
    """The series are named by run and tag. `more` are further columns, with a part for each."""
    every = series.values()
    owners = np.repeat(np.arange(len(series)), [len(each.steps) for each in every])
    reals = {
        "wall_time_s": [each.wall_times for each in every],
        "value": [each.values for each in every],
        **more,
    }
    numbers = {name: Column.of(name, Unit.REAL, np.concatenate(reals[name])) for name in reals}
    columns = (
        Column.text("run", Coded.of([run for run, _ in series]).at(owners)),
        Column.text("tag", Coded.of([tag for _, tag in series]).at(owners)),
        Column.of("step", Unit.ID, np.concatenate([each.steps for each in every])),
        *numbers.values(),
        not_finite_column(numbers["value"].values),
    )
    return Table(columns, len(owners))
