"""Which row of a table lies under which."""

import numpy as np

from lanescope.core.native.compiler import I32, Array, OutI32, OutU8, kernel
from lanescope.core.tables.column import Column
from lanescope.core.tables.texts import Coded

ROOT = -1
DEEPEST_INDENT = 24


class Tree:
    def __init__(self, parents: Array, open_levels: int = 1) -> None:
        """A parent comes before its children. `open_levels` of them show their children."""
        self.parents, self.open_levels = parents.astype(np.int32), open_levels
        self.depths = np.empty(len(parents), np.int32)
        _depths(self.parents, self.depths)
        self.has_children = self.above(np.ones(len(parents), np.bool_))

    def preorder(self, rows: Array) -> Array:
        """Each row, then its descendants. Siblings keep their order; ancestors must be there."""
        sizes, offsets, cursors = np.zeros((3, len(self.parents) + 1), np.int32)
        order = np.empty(len(rows), np.int32)
        _preorder(self.parents, rows.astype(np.int32), sizes, offsets, cursors, order)
        return order

    def above(self, marked: Array) -> Array:
        """A flag for each row that has a marked one somewhere under it."""
        found = np.zeros(len(self.parents) + 1, np.bool_)
        found[self.parents[marked]] = True
        _spread_up(self.parents, found.view(np.uint8))
        return found[:-1]

    def with_descendants(self, marked: Array) -> Array:
        marked = marked.copy()
        _spread_down(self.parents, marked.view(np.uint8))
        return marked

    def unfolded(self, order: Array, is_open: Array) -> Array:
        """Those of the rows whose ancestors are all open."""
        is_folded = np.append(self.with_descendants(~is_open), False)
        return order[~is_folded[self.parents[order]]]

    def indented(self, names: Column) -> Coded:
        cells = names.cells(np.arange(len(self.parents)))
        pairs = zip(self.depths.clip(max=DEEPEST_INDENT).tolist(), cells, strict=True)
        return Coded.of([f"{'  ' * depth}{name or ''}" for depth, name in pairs])


@kernel
def _depths(parents: I32, depths: OutI32) -> None:
    for row in range(len(parents)):
        depths[row] = 0 if parents[row] == ROOT else depths[parents[row]] + 1


@kernel
def _spread_up(parents: I32, marked: OutU8) -> None:
    for row in range(len(parents) - 1, -1, -1):
        if marked[row] and parents[row] != ROOT:
            marked[parents[row]] = 1


@kernel
def _spread_down(parents: I32, marked: OutU8) -> None:
    for row in range(len(parents)):
        if parents[row] != ROOT and marked[parents[row]]:
            marked[row] = 1


@kernel
def _preorder(
    parents: I32, rows: I32, sizes: OutI32, offsets: OutI32, cursors: OutI32, order: OutI32
) -> None:
    """The last entry of the three working arrays is the root's."""
    for row in rows:
        sizes[row] = 1
    for row in range(len(parents) - 1, -1, -1):
        sizes[parents[row]] += sizes[row]
    for row in rows:
        offsets[row] = cursors[parents[row]]
        cursors[parents[row]] += sizes[row]
    for row in range(len(parents)):
        if sizes[row]:
            offsets[row] += 0 if parents[row] == ROOT else offsets[parents[row]] + 1
            order[offsets[row]] = row
