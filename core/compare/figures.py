"""One side's columns, with a value for each group of its rows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, NOTES, Column, Unit
from lanescope.core.tables.sums import sums_by
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.trace.schema import NONE

_COUNTS = ("count", "calls")
_DECIMALS = 6


class Side:
    def __init__(self, table: Table, groups: Array, count: int, translate: Translate) -> None:
        self.table, self.groups, self._translate = table, groups, translate
        self._rows = np.arange(table.row_count)
        if table.pairing.has_events and table.tree:  # the others are parts of an event
            self._rows = self._rows[table.tree.depths == 0]
        self.sizes = np.bincount(groups[self._rows], minlength=count)
        # The first row of each group, or NONE.
        self.firsts = np.full(count, NONE)
        self.firsts[groups[::-1]] = np.arange(table.row_count)[::-1]

    def figures(self, keys: set[str]) -> Iterator[tuple[Column, bool]]:
        """Each with whether it adds up."""
        pairing = self.table.pairing
        columns = [column for column in self.table.columns if column.id not in keys]
        if pairing.has_events:
            yield from self._of_events(columns)
            return
        for column in columns:
            yield column.holding(self._merged(column)), column.id in pairing.adds_up

    def _of_events(self, columns: list[Column]) -> Iterator[tuple[Column, bool]]:
        pairing = self.table.pairing
        counts = np.where(self.sizes > 0, self.sizes, MISSING)
        yield Column.of("count", Unit.COUNT, counts), True
        for column in filter(is_figure, columns):
            ways = ("total", "mean") if column.id in pairing.adds_up else ("mean",)
            for way in ("max",) if column.id in pairing.peaks else ways:
                name = column.heading or self._translate(f"column.{column.id}")
                derived = replace(
                    column.holding(self._reduced(column, way)),
                    id=f"{way}_{column.id.removeprefix('dur_')}",
                    heading=self._translate(f"comparing.{way}_of", name=name),
                )
                yield derived, way == "total"

    def _merged(self, column: Column) -> Array:
        values = column.values(self._rows)
        firsts = np.append(values, column.blank)[self.firsts]
        if self.sizes.max(initial=0) <= 1 or column.id == NOTES:
            return firsts
        if not is_figure(column):
            firsts[self.groups[values != firsts[self.groups]]] = column.blank
            return firsts
        if column.id in (*self.table.pairing.adds_up, "percent"):
            return self._reduced(column, "total")
        way = column.id.partition("_")[0].replace("peak", "max")
        return self._reduced(column, way if way in ("min", "max") else "mean")

    def _reduced(self, column: Column, way: str) -> Array:
        values, groups, count = column.values(self._rows), self._grouped, len(self.sizes)
        is_real = values.dtype.kind == "f"
        if not is_real and way != "mean":
            sums = sums_by(groups, values, count)
            field = {"min": "least", "max": "most"}.get(way, way)
            return np.where(sums["count"] > 0, sums[field], MISSING)
        is_known, found = ~column.is_missing(values), np.full(count, np.nan)
        values, groups = values[is_known], groups[is_known]
        if way in ("min", "max"):
            (np.fmin if way == "min" else np.fmax).at(found, groups, values)
            return found
        weights = self._weights[is_known] if way == "mean" else np.ones(len(groups))
        totals, divisors = (
            np.bincount(groups, each, count) for each in (values * weights, weights)
        )
        np.divide(totals, divisors if way == "mean" else 1, out=found, where=divisors > 0)
        return found.round(_DECIMALS) if is_real else _whole(found)

    @cached_property
    def _grouped(self) -> Array:
        return self.groups[self._rows]

    @cached_property
    def _weights(self) -> Array:
        weight = self.table.pairing.weight
        for column in self.table.columns:
            if column.id in ((weight,) if weight else _COUNTS):
                return column.values(self._rows).clip(1).astype(np.float64)
        return np.ones(len(self._rows))


def is_figure(column: Column) -> bool:
    """Whether it has a sum and a difference that mean something."""
    return column.unit not in (Unit.TEXT, Unit.ID) and not column.is_moment


def _whole(values: Array) -> Array:
    is_known = ~np.isnan(values)
    return np.where(
        is_known, np.floor(np.where(is_known, values, 0) + 0.5).astype(np.int64), MISSING
    )
