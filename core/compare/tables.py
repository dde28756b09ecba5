"""Any table beside its baseline's, with their differences."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lanescope.core.compare.figures import Side, is_figure
from lanescope.core.compare.matching import match_rows
from lanescope.core.compare.names import joined
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import DIFFERENCE, MISSING, NOTES, Column, Unit
from lanescope.core.tables.table import Link, Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.core.text import Translate
from lanescope.core.trace.schema import NONE

BASELINE = "baseline_"
# By how their ids end, the figures of which more is better.
_GAINS = ("_per_s", "tops_s", "_mhz", "roof_percent", "gm_percent")
_NEUTRAL = ("overlapped_ns", "block_num", "mean_block_num")
_DECIMALS = 6


class StepCounts(NamedTuple):
    """Where either is 0, totals are compared."""

    own: int
    baseline: int

    @property
    def divisors(self) -> tuple[int, int]:
        return self if all(self) else (1, 1)

    def text(self, translate: Translate) -> str:
        if all(self):
            return translate("comparing.per_step", own=f"{self.own:,}", other=f"{self.baseline:,}")
        lacking = "baseline" if self.own else "current" if self.baseline else "both"
        return translate(f"comparing.totals.{lacking}")


@dataclass(frozen=True)
class ComparedTable(Table):
    # For each row, the first in the run's own table that it stands for, or NONE.
    own_rows: Array = field(kw_only=True)


def compared(own: Table, baseline: Table, steps: StepCounts, translate: Translate) -> Table:
    """Each figure is followed by `baseline_<id>` and `difference_<id>`."""
    pairing, matching = own.pairing, match_rows(own, baseline)
    count, keys = len(matching.parents), {key.id for key in matching.keys}
    sides = [
        Side(table, groups, count, translate)
        for table, groups in zip((own, baseline), matching.groups, strict=True)
    ]
    figures = [{each[0].id: each for each in side.figures(keys)} for side in sides]
    columns, lead = list(matching.keys), np.zeros(count, np.int64)
    shown = list((figures[0] | figures[1]).values())
    first = _lead_id(own)
    for column, adds_up in sorted(shown, key=lambda each: (each[0].id != first, not each[1])):
        both = [each[column.id][0] if column.id in each else None for each in figures]
        pair = [each or column.holding(np.full(count, column.blank)) for each in both]
        if adds_up:
            pair = list(map(partial(_per_step, count=count), pair, steps.divisors))
        columns += _beside(pair, sides, adds_up and all(both), translate)
        if column.id == first and not pairing.keeps_order:
            change = columns[-1].values(np.arange(count))
            lead = np.where(columns[-1].is_missing(change), 0, np.abs(change))
    if any((side.firsts == NONE).any() for side in sides):
        columns.append(_only_in(sides, translate))
    order, tree = _arranged(lead, matching.parents, own)
    order = order[(sides[0].sizes + sides[1].sizes)[order] > 0]
    is_scaled = any(adds_up for _, adds_up in shown)
    return ComparedTable(
        tuple(column.at(order) for column in columns),
        len(order),
        own_rows=sides[0].firsts[order],
        tree=tree,
        link=partial(_link, sides, order) if own.link else None,
        details=partial(_details, sides, order, translate),
        caption=steps.text(translate) if is_scaled else "",
        notices=(
            *own.notices,
            *(translate("comparing.of_baseline", text=each) for each in baseline.notices),
        ),
    )


def _lead_id(table: Table) -> str:
    pairing = table.pairing
    first = "".join(pairing.adds_up[:1])
    return f"total_{first.removeprefix('dur_')}" if pairing.has_events else first


def _per_step(column: Column, steps: int, count: int) -> Column:
    """A count keeps its fraction. Times and sizes stay whole."""
    values = column.values(np.arange(count))
    is_missing = column.is_missing(values)
    if column.unit in (Unit.COUNT, Unit.REAL):
        shares = np.where(is_missing, np.nan, (values / steps).round(3))
        return replace(column.holding(shares), unit=Unit.REAL, bad_sign=1)
    return column.holding(np.where(is_missing, MISSING, (values + steps // 2) // steps))


def _beside(
    pair: list[Column], sides: list[Side], absent_is_zero: bool, translate: Translate
) -> Iterator[Column]:
    (own, other), rows = pair, np.arange(len(sides[0].firsts))
    if own.id == NOTES and own.unit == other.unit == Unit.TEXT:
        yield _either(own, other, sides[0].firsts != NONE)
        return
    name = own.heading or translate(f"column.{own.id}")
    yield own
    yield replace(other, id=BASELINE + own.id, heading=translate("compare.baseline_of", name=name))
    if not (is_figure(own) and is_figure(other)):
        return
    values, is_known = [], np.ones(len(rows), np.bool_)
    for column, side in zip(pair, sides, strict=True):
        cells = column.values(rows)
        is_missing = column.is_missing(cells)
        values.append(np.where(is_missing, 0, cells))
        is_known &= ~is_missing | (absent_is_zero & (side.firsts == NONE))
    change, unit = values[0] - values[1], own.unit
    if change.dtype.kind == "f":
        change, unit = np.where(is_known, change.round(_DECIMALS), np.nan), Unit.REAL
        name += " (%)" * (own.unit == Unit.PERCENT)  # points, which have no bar
    else:
        change = np.where(is_known, change, MISSING)
    yield replace(
        own.holding(change),
        id=DIFFERENCE + own.id,
        unit=unit,
        heading=translate("compare.difference_of", name=name),
        bad_sign=_bad_sign(own),
    )


def _bad_sign(column: Column) -> int:
    if column.id.endswith(_GAINS):
        return -1
    is_cost = column.unit not in (Unit.REAL, Unit.PERCENT) and column.id not in _NEUTRAL
    return column.bad_sign or int(is_cost)


def _either(own: Column, other: Column, is_own: Array) -> Column:
    rows = np.arange(len(is_own))
    sides = [Coded(c.values(rows), c.texts) for c in (own, other) if c.texts is not None]
    return own.holding(joined(sides, are_names=False).at(np.where(is_own, rows, rows + len(rows))))


def _only_in(sides: list[Side], translate: Translate) -> Column:
    words = Coded.of([None, *(translate(f"comparing.only.{s}") for s in ("baseline", "current"))])
    return Column.text(
        "only_in", words.at((sides[0].firsts == NONE) + 2 * (sides[1].firsts == NONE))
    )


def _arranged(lead: Array, parents: Array, own: Table) -> tuple[Array, Tree | None]:
    """The largest change first."""
    order = stable_order(-lead)
    if not own.tree or own.pairing.has_events:
        return order, None
    order = order[stable_order(Tree(parents).depths[order])]
    row_of = np.full(len(order) + 1, ROOT, np.int32)
    row_of[order] = np.arange(len(order))
    return order, Tree(row_of[parents[order]], own.tree.open_levels)


def _link(sides: list[Side], order: Array, row: int) -> Link | None:
    """The run's own, or else the baseline's."""
    side = next(each for each in sides if each.firsts[order[row]] != NONE)
    return side.table.link(int(side.firsts[order[row]])) if side.table.link else None


def _details(sides: list[Side], order: Array, translate: Translate, row: int) -> Table | None:
    """The run's own, or else the baseline's."""
    group = order[row]
    side = next(each for each in sides if each.firsts[group] != NONE)
    table, rows = side.table, np.flatnonzero(side.groups == group)
    if table.pairing.has_events or len(rows) > 1:
        found: Table | None = replace(table.at(rows), caption="")
    else:
        found = table.details(int(rows[0])) if table.details else None
    if found is None or side is sides[0]:
        return found
    return replace(
        found, caption=translate("comparing.baseline_rows", count=f"{found.row_count:,}")
    )
