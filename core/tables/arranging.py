"""A table's rows as they are shown: filtered, sorted and, in a tree, folded."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column
from lanescope.core.tables.filters import passing, with_text
from lanescope.core.tables.table import Table
from lanescope.core.tables.tree import Tree

_MOST_REMEMBERED_ROWS = 10_000


@dataclass(frozen=True)
class Arrangement:
    # Columns go by id.
    sort_by: str | None = None
    descending: bool = False
    # To be found in any column of text.
    text: str = ""
    filters: Mapping[str, str] = field(default_factory=dict)
    # A flag for each row, from a filter outside the table.
    among: Array | None = None


@dataclass(frozen=True)
class Listing:
    table: Table
    # The rows that pass the filters; None for all of them, as they are.
    order: Array | None = None
    # The same, without those under a folded row.
    shown: Array | None = None
    is_open: Array | None = None
    # Where the row that was current is now.
    current: int | None = None

    @classmethod
    def of(
        cls, table: Table, how: Arrangement, before: "Listing | None" = None, row: int | None = None
    ) -> "Listing":
        """A tree stays folded as it was, but every match shows. Blank cells come last."""
        columns, tree = {column.id: column for column in table.columns}, table.tree
        filters = [(columns[key], text) for key, text in how.filters.items() if key in columns]
        is_filtered = how.text or filters or how.among is not None
        if not (how.sort_by in columns or is_filtered or tree):
            return cls(table, current=row)
        rows, is_open = np.arange(table.row_count, dtype=np.int32), None
        if tree:
            is_open = _open_as(before, table, tree)
        if is_filtered:
            kept = with_text(table, rows, how.text)
            if how.among is not None:
                kept &= how.among
            for column, text in filters:
                kept &= passing(column, column.values(rows), text)
            if tree:
                above = tree.above(kept)
                kept, is_open = tree.with_descendants(kept) | above, is_open | above
            rows = rows[kept]
        if how.sort_by in columns:
            rows = _sorted(columns[how.sort_by], rows, how.descending)
        return cls(table, tree.preorder(rows) if tree else rows)._opened(is_open, row)

    @property
    def kept_rows(self) -> int:
        return self.table.row_count if self.order is None else len(self.order)

    def folded(self, row: int | None, opens: bool, current: int | None) -> "Listing":
        """Without a row, all of them."""
        assert self.is_open is not None
        is_open = self.is_open.copy()
        is_open[slice(None) if row is None else row] = opens
        return self._opened(is_open, current)

    def place_of(self, row: int) -> int | None:
        if self.shown is None:
            return row
        places = np.flatnonzero(self.shown == row)
        return int(places[0]) if len(places) else None

    def _opened(self, is_open: Array | None, current: int | None) -> "Listing":
        tree, shown = self.table.tree, self.order
        if tree and shown is not None and is_open is not None:
            shown = tree.unfolded(shown, is_open)
        listing = replace(self, shown=shown, is_open=is_open)
        return replace(listing, current=None if current is None else listing.place_of(current))


def _open_as(before: Listing | None, table: Table, tree: Tree) -> Array:
    """A small tree that was computed again, as for another range, keeps its folds by path."""
    is_open = tree.depths < tree.open_levels
    if before is None or before.is_open is None:
        return is_open
    if before.table is table:
        return before.is_open
    if max(before.table.row_count, table.row_count) > _MOST_REMEMBERED_ROWS:
        return is_open
    earlier, paths = (
        each.flattened().column("path").cells(np.arange(each.row_count))
        for each in (before.table, table)
    )
    folds = dict(zip(earlier, before.is_open, strict=True))
    return np.array([folds.get(*each) for each in zip(paths, is_open, strict=True)], np.bool_)


def _sorted(column: Column, rows: Array, descending: bool) -> Array:
    keys = column.values(rows)
    is_missing = column.is_missing(keys)
    blanks, rows, keys = rows[is_missing], rows[~is_missing], keys[~is_missing]
    if column.texts is not None:
        keys = column.texts.ranks[keys]
    if descending:
        keys = -keys if keys.dtype.kind == "f" else ~keys
    return np.concatenate([rows[stable_order(keys)], blanks])


def stable_order(keys: Array) -> Array:
    """As a stable argsort. Where key and place fit in one word, a plain sort is much faster."""
    place_bits = len(keys).bit_length()
    if keys.dtype.kind == "i" and len(keys):
        least = int(keys.min())
        if (int(keys.max()) - least).bit_length() + place_bits < 64:
            packed = (keys.astype(np.int64) - least) << place_bits | np.arange(len(keys))
            packed.sort()
            return packed & ((1 << place_bits) - 1)
    return np.argsort(keys, kind="stable")
