"""Gives each slice its parent, depth and self time, and lays the slices out in rows."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.compiler import U8, Array, OutI32, OutI64, kernel, writes
from lanescope.core.trace.indexer.open_rows import LONG_AGO, NODE, Tree, free_row, refresh
from lanescope.core.trace.indexer.ordering import Ordered
from lanescope.core.trace.indexer.scratch import Allocate
from lanescope.core.trace.schema import NONE, ROW, LaneKind

_OPEN = np.dtype([("position", "i8"), ("end", "i8"), ("covered_until", "i8")])
_Stack = Annotated[Array, writes(_OPEN)]
_Rows = Annotated[Array, writes(ROW)]
_TREE_TOO_SMALL = -1
_THREAD = int(LaneKind.THREAD)


class Nested(NamedTuple):
    """All but `row_order` are indexed by position in time order."""

    parent: OutI32
    self_time: OutI64
    # First the slice's depth, then its place among the rows.
    place: OutI32
    # The inverse of `place`.
    row_order: OutI32


class Layout(NamedTuple):
    slices: Nested
    rows: Array
    root_rows: Array
    overlaps: int


def nest(ordered: Ordered, lane_kinds: Array, allocate: Allocate) -> Layout:
    count, group_count = len(ordered.order), len(ordered.bounds) - 1
    nested = Nested(*(allocate(count, kind) for kind in (np.int32, np.int64, np.int32, np.int32)))
    depths, root_rows = np.zeros(group_count, np.int64), np.zeros(group_count, np.int64)
    stack, row_ends = allocate(count, _OPEN), allocate(count, np.int64)
    overlaps, nodes = _TREE_TOO_SMALL, 16
    while overlaps == _TREE_TOO_SMALL:
        tree = allocate(nodes := nodes * 16, NODE)
        overlaps = _nest(ordered, lane_kinds, nested, stack, row_ends, tree, depths, root_rows)
    rows = np.zeros(depths.sum(), ROW)
    _lay_out(ordered, nested, depths, rows)
    return Layout(nested, rows, root_rows, overlaps)


@kernel
def _nest(
    ordered: Ordered,
    lane_kinds: U8,
    out: Nested,
    stack: _Stack,
    row_ends: OutI64,
    tree: Tree,
    depths: OutI64,
    root_rows: OutI64,
) -> int:
    overlaps = 0
    for group in range(len(depths)):
        height = rows = tree_size = 0
        # The rows that changed since the tree last saw them.
        stale_low = stale_high = 0
        # Until then a slice that left the stack is still running, so rows must be searched.
        tangled_until = LONG_AGO
        for position in range(ordered.bounds[group], ordered.bounds[group + 1]):
            start = ordered.times[position]
            end = start + ordered.records[ordered.order[position]].value
            while height and (stack[height - 1].end < end or stack[height - 1].end <= start):
                height -= 1
                tangled_until = max(tangled_until, stack[height].end)

            depth = 0
            out.parent[position], out.self_time[position] = NONE, end - start
            if height:
                parent = stack[height - 1]
                out.parent[position] = parent.position
                out.self_time[parent.position] -= max(end - max(start, parent.covered_until), 0)
                parent.covered_until = max(parent.covered_until, end)
                depth = out.place[parent.position] + 1
            if start < tangled_until:
                while tree_size <= rows:
                    tree_size = max(2 * tree_size, 2)
                    stale_low, stale_high = 0, tree_size
                if 2 * tree_size > len(tree):
                    return _TREE_TOO_SMALL
                refresh(tree, tree_size, row_ends[:rows], stale_low, stale_high, start)
                depth, crossed = free_row(tree, tree_size, row_ends[:rows], start, end)
                stale_low = stale_high = depth
                overlaps += crossed and lane_kinds[group // 2] == _THREAD
            if not height:
                root_rows[group] = max(root_rows[group], depth + 1)

            out.place[position], row_ends[depth] = depth, end
            rows = max(rows, depth + 1)
            stale_low, stale_high = min(stale_low, depth), max(stale_high, depth + 1)
            entry = stack[height]
            entry.position, entry.end, entry.covered_until = position, end, start
            height += 1
        depths[group] = rows
    return overlaps


@kernel
def _lay_out(ordered: Ordered, nested: Nested, depths: OutI64, rows: _Rows) -> None:
    top = 0
    for group in range(len(depths)):
        low, high = ordered.bounds[group], ordered.bounds[group + 1]
        for position in range(low, high):
            rows[top + nested.place[position]].count += 1
        first = low
        for depth in range(depths[group]):
            row = rows[top + depth]
            row.lane, row.depth, row.first = group, depth, first
            first += row.count
            row.count = 0
        for position in range(low, high):
            row = rows[top + nested.place[position]]
            place = row.first + row.count
            nested.place[position], nested.row_order[place] = place, position
            row.count += 1
        top += depths[group]
