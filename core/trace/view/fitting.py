"""Shrinks each lane to the depth that it uses within the view."""

from collections import defaultdict

import numpy as np

from lanescope.core.native.compiler import I64, OutI64, kernel
from lanescope.core.native.sorting import first_above
from lanescope.core.trace.schema import within_limit
from lanescope.core.trace.view.rows import RowData
from lanescope.core.trace.view.tree import Node
from lanescope.core.trace.view.viewport import Viewport


def rows_in_use(nodes: list[Node], viewport: Viewport) -> dict[Node, int]:
    batches: defaultdict[tuple[int, int], list[Node]] = defaultdict(list)
    for node in nodes:
        if node.has_slices and node.row_count > 1:
            batches[id(node.restacked or node.card.row_data), node.shift].append(node)
    used: dict[Node, int] = {}
    for (_, shift), batch in batches.items():
        first_rows = np.array([node.stack.first_row for node in batch])
        counts = np.array([node.row_count for node in batch])
        edges = (within_limit(viewport.time_at(x) - shift) for x in (0, 1))
        shrink(batch[0].stack.data, first_rows, next(edges), next(edges), counts)
        used.update(zip(batch, counts.tolist(), strict=True))
    return used


@kernel
def shrink(data: RowData, first_rows: I64, start_ns: int, end_ns: int, counts: OutI64) -> None:
    for lane in range(len(counts)):
        while counts[lane] > 1:
            row = data.rows[first_rows[lane] + counts[lane] - 1]
            last = first_above(data.start, row.first, row.first + row.count, end_ns) - 1
            if last >= row.first and data.start[last] + data.dur[last] >= start_ns:
                break
            counts[lane] -= 1
