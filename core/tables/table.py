"""A table: columns, and what its rows lead to."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.charts import Curves, TopBars
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.paths import Paths
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import Tree

if TYPE_CHECKING:
    from lanescope.core.trace.model import Trace

_BLOCK = 1 << 14


@dataclass(frozen=True)
class Link:
    """A place on the timeline: slices, else a stretch of the file's time, else a lane."""

    trace: "Trace"
    # The first is selected. If there are more, all stand out.
    slices: tuple[int, ...] = ()
    span: tuple[int, int] | None = None
    lane: int | None = None


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    row_count: int
    totals: Mapping[str, int] = field(default_factory=dict)
    # The first column, which is text, names its nodes.
    tree: Tree | None = None
    link: Callable[[int], Link | None] | None = None
    # From row numbers to the first slice of each one's link, or NONE, where that needs no search.
    slices: Callable[[Array], Array] | None = None
    # What a row sums up. It may take time.
    details: Callable[[int], "Table | None"] | None = None
    chart: TopBars | Curves | None = None
    # One line above the rows.
    caption: str = ""
    # What was wrong with the input.
    notices: tuple[str, ...] = ()
    pairing: Pairing = field(default_factory=Pairing)

    def column(self, column_id: str) -> Column:
        return next(column for column in self.columns if column.id == column_id)

    def at(self, rows: Array) -> "Table":
        """Only these rows, without nesting, and what they lead to."""
        link = self.link
        return Table(
            tuple(column.at(rows) for column in self.columns),
            len(rows),
            link=(lambda row: link(int(rows[row]))) if link else None,
            caption=self.caption,
            notices=self.notices,
        )

    def flattened(self) -> "Table":
        """A tree gains the columns `path` and `depth`. Row numbers stay."""
        if self.tree is None:
            return self
        names, rows = self.columns[0], np.arange(self.row_count)
        assert names.texts is not None
        paths = Paths(self.tree.parents, Coded(names.values(rows), names.texts))
        path = Column.text("path", Coded(rows, paths))
        depth = Column.of("depth", Unit.COUNT, self.tree.depths)
        return replace(self, columns=(path, depth, *self.columns))

    @property
    def rows(self) -> Array:
        """All of them; in a tree, each followed by its descendants."""
        rows = np.arange(self.row_count, dtype=np.int32)
        return rows if self.tree is None else self.tree.preorder(rows)

    def cells(self, rows: Array | None = None) -> Iterator[tuple[object, ...]]:
        rows = self.rows if rows is None else rows
        for low in range(0, len(rows), _BLOCK):
            block = rows[low : low + _BLOCK]
            yield from zip(*(column.cells(block) for column in self.columns), strict=True)
