"""Count, total, least and most of values in groups."""

from typing import Annotated, Any

import numpy as np

from lanescope.core.native.compiler import I32, I64, Array, inlined, kernel, writes
from lanescope.core.tables.column import MISSING, Column, Unit

SUMS = np.dtype([(name, "i8") for name in ("count", "total", "own", "least", "most")])
OutSums = Annotated[Array, writes(SUMS)]


@inlined
def add_to(row: Any, value: int) -> None:
    """For sums that start as zeros."""
    row.least = min(row.least, value) if row.count else value
    row.most = max(row.most, value) if row.count else value
    row.count += 1
    row.total += value


def sums_by(groups: Array, values: Array, group_count: int) -> Array:
    """MISSING values and negative groups are left out."""
    sums = np.zeros(group_count, SUMS)
    _add_up(np.ascontiguousarray(groups, np.int32), np.ascontiguousarray(values, np.int64), sums)
    return sums


def means(sums: Array) -> Array:
    """Rounded half up."""
    counts = sums["count"]
    return np.where(counts > 0, (sums["total"] + counts // 2) // np.maximum(counts, 1), MISSING)


def spread_columns(sums: Array, unit: Unit, suffix: str = "ns") -> tuple[Column, ...]:
    """`mean_`, `min_` and `max_`. They are blank for an empty group."""
    least, most = (np.where(sums["count"] > 0, sums[key], MISSING) for key in ("least", "most"))
    values = {"mean": means(sums), "min": least, "max": most}
    return tuple(Column.of(f"{name}_{suffix}", unit, each) for name, each in values.items())


@kernel
def _add_up(groups: I32, values: I64, sums: OutSums) -> None:
    for index in range(len(groups)):
        if groups[index] >= 0 and values[index] != MISSING:
            add_to(sums[groups[index]], values[index])
