"""Slice List: a set of slices summed by name."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.native.compiler import I32, I64, Array, kernel
from lanescope.core.native.interning import Pool
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.sums import SUMS, OutSums, add_to, means
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Texts
from lanescope.core.trace.view.area import Area, SliceGroup


@dataclass(frozen=True)
class SliceSummary:
    table: Table
    groups: list[SliceGroup]
    # The union of the slices, within the area.
    busy_ns: int
    # For each group, from its string table to a row's code.
    _codes: list[Array]
    _order: Array

    def instances(self, row: int) -> list[SliceGroup]:
        return [
            SliceGroup(card, ids[(codes == self._order[row])[card.trace.columns.name[ids]]])
            for (card, ids), codes in zip(self.groups, self._codes, strict=True)
        ]


def name_codes(groups: list[SliceGroup]) -> tuple[Texts, list[Array]]:
    """The names in use, and for each group the code of each entry of its string table."""
    pool, codes = Pool(), []
    for card, ids in groups:
        columns = card.trace.columns
        is_used = np.zeros(len(columns.text_hash), np.bool_)
        is_used[columns.name[ids]] = True
        codes.append(np.full(len(is_used), -1, np.int32))
        codes[-1][is_used] = Texts(columns.text, columns.text_starts).added_to(pool, is_used)
    return Texts.pooled(pool), codes


def summarise(area: Area, groups: list[SliceGroup]) -> SliceSummary:
    """Each slice counts with its full duration."""
    texts, codes = name_codes(groups)
    sums = np.zeros(len(texts), SUMS)
    for (card, ids), own_codes in zip(groups, codes, strict=True):
        columns = card.trace.columns
        _add_up(ids, columns.name, own_codes, columns.dur, columns.self_time, sums)
    order = np.argsort(-sums["total"], kind="stable")
    sums = sums[order]
    values = {
        "total_ns": sums["total"],
        "self_ns": sums["own"],
        "mean_ns": means(sums),
        "max_ns": sums["most"],
        "min_ns": sums["least"],
    }
    table_columns = (
        Column("name", Unit.TEXT, order.__getitem__, texts),
        *(Column(name, Unit.MILLISECONDS, each.__getitem__) for name, each in values.items()),
        Column("count", Unit.COUNT, sums["count"].__getitem__),
    )
    table = Table(table_columns, len(sums), _totals(sums))
    return SliceSummary(table, groups, _busy_time(area, groups), codes, order)


def _totals(sums: Array) -> dict[str, int]:
    if not len(sums):
        return {}
    count, total, own = (sum(sums[name].tolist()) for name in ("count", "total", "own"))
    totals = {"count": count, "total_ns": total, "self_ns": own}
    extremes = {"max_ns": int(sums["most"].max()), "min_ns": int(sums["least"].min())}
    return totals | extremes | {"mean_ns": (total + count // 2) // count}


def _busy_time(area: Area, groups: list[SliceGroup]) -> int:
    starts, ends = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for card, ids in groups:
        if not area.highlights:  # a selected slice's parent is selected too, and covers it
            ids = ids[(card.trace.columns.parent[ids] < 0) | bool(card.flag_names)]
        starts.append(card.starts_of(ids))
        ends.append(starts[-1] + card.trace.columns.dur[ids])
    # Sorted apart, the k-th start still precedes the k-th end, and gaps stay where they were.
    first, last = (
        np.sort(np.concatenate(each).clip(area.start_ns, area.end_ns)) for each in (starts, ends)
    )
    first[1:] = np.maximum(first[1:], last[:-1])
    return int((last - first).sum())


@kernel
def _add_up(ids: I32, name: I32, codes: I32, dur: I64, self_time: I64, sums: OutSums) -> None:
    for index in ids:
        row = sums[codes[name[index]]]
        add_to(row, dur[index])
        row.own += self_time[index]
