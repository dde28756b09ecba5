"""Tables with a row for each slice. A row is two numbers until it is on screen."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.slice_summary import name_codes
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded, Texts
from lanescope.core.text import Translate
from lanescope.core.trace.rank_numbers import rank_order
from lanescope.core.trace.view.area import SliceGroup
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.tree import Node


class SliceRows:
    """The slices of some groups: rank after rank, and each rank's in time order."""

    def __init__(self, groups: list[SliceGroup]) -> None:
        self.groups = [group for group in groups if len(group.ids)]
        self.groups.sort(key=lambda each: rank_order(each.card.trace.rank))
        self._firsts = np.cumsum([0, *(len(group.ids) for group in self.groups)])

    def __len__(self) -> int:
        return int(self._firsts[-1])

    @cached_property
    def _ids(self) -> list[Array]:
        return [ids[np.argsort(card.starts_of(ids), kind="stable")] for card, ids in self.groups]

    def slice_at(self, row: int) -> tuple[Card, int]:
        group = int(self._firsts.searchsorted(row, "right")) - 1
        card, ids = self.groups[group]
        if row == self._firsts[group] and "_ids" not in vars(self):  # spares the sort
            return card, int(ids[card.starts_of(ids).argmin()])
        return card, int(self._ids[group][row - self._firsts[group]])

    def table(self, column_ids: Sequence[str], origin_ns: int, translate: Translate) -> Table:
        """This takes time with many rows."""
        makers: dict[str, Callable[[], Column]] = {
            "index": lambda: Column("index", Unit.COUNT, lambda rows: rows + 1),
            "rank": lambda: self._rank_column(translate),
            "lane": lambda: self._by_lane("lane", lambda node: node.title(translate))[0],
            "name": self._name_column,
            "start_ns": lambda: Column(
                "start_ns",
                Unit.MILLISECONDS,
                self._values(lambda _, card, ids: card.starts_of(ids) - origin_ns),
            ),
            "dur_ns": lambda: Column(
                "dur_ns",
                Unit.NANOSECONDS,
                self._values(lambda _, card, ids: card.trace.columns.dur[ids]),
            ),
        }
        return Table(tuple(makers[name]() for name in column_ids), len(self))

    def _values(self, read: Callable[[int, Card, Array], Array]) -> Callable[[Array], Array]:
        ordered = self._ids

        def values(rows: Array) -> Array:
            out, groups = (
                np.empty(len(rows), np.int64),
                self._firsts.searchsorted(rows, "right") - 1,
            )
            by_group = np.argsort(groups, kind="stable")
            cuts = groups[by_group].searchsorted(np.arange(len(ordered) + 1))
            for group in np.flatnonzero(np.diff(cuts)).tolist():
                at = by_group[cuts[group] : cuts[group + 1]]
                ids = ordered[group][rows[at] - self._firsts[group]]
                out[at] = read(group, self.groups[group].card, ids)
            return out

        return values

    def _name_column(self) -> Column:
        texts, codes = name_codes(self.groups)
        read = self._values(lambda group, card, ids: codes[group][card.trace.columns.name[ids]])
        return Column("name", Unit.TEXT, read, texts)

    def _rank_column(self, translate: Translate) -> Column:
        column, texts = self._by_lane("rank", lambda node: node.card.root.title(translate))
        texts.keep_order()
        return column

    def _by_lane(self, column_id: str, title: Callable[[Node], str]) -> tuple[Column, Texts]:
        nodes = (card.node_of(lane) for card, _ in self.groups for lane in card.trace.lanes)
        codes, texts = Coded.of(list(map(title, nodes)))
        firsts = np.cumsum([0, *(len(card.trace.lanes) for card, _ in self.groups)])
        read = self._values(
            lambda group, card, ids: codes[firsts[group] + card.trace.lanes_of(ids)]
        )
        return Column(column_id, Unit.TEXT, read, texts), texts
