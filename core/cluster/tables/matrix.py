"""What each rank sent to each other rank."""

import numpy as np

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.choices import (
    OPTIONS,
    bandwidth_column,
    chosen_op,
    group_column,
    in_step_and_group,
    text_column,
)
from lanescope.core.cluster.grouping import classes_of, totals
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.trace.schema import NONE


def chosen_links(request: ClusterRequest) -> tuple[Array, bool]:
    """Rows like those of `links`; and whether they sum all ops of the chosen op's type."""
    cluster, name = request.cluster, chosen_op(request)
    links = cluster.links[in_step_and_group(request, cluster.links)]
    if name is None or name in cluster.links["name"]:
        return links[:] if name is None else links[links["name"] == name], False
    op = cluster.ops[np.argmax(cluster.ops["name"] == name)]
    links, kind = links[links["group"] == op["group"]], cluster.texts[op["kind"]]
    # The profiler files reduce-scatters under `reduce`.
    types = [x for x in np.unique(links["name"]).tolist() if kind.startswith(cluster.texts[x])]
    fitting = max(types, key=lambda code: len(cluster.texts[code]), default=NONE)
    return links[(links["name"] == fitting) & (links["step"] == op["step"])], True


def _matrix(request: ClusterRequest) -> Table:
    cluster, (links, is_of_type) = request.cluster, chosen_links(request)
    keys = ("group", "step", "source", "target", "transport")
    classes, firsts = classes_of(*(links[key] for key in keys))
    size, time = (totals(classes, links[key]) for key in ("bytes", "transit_ns"))
    rows = links[firsts]
    ends = {f"{key}_rank": rows[key].astype(np.int64) for key in ("source", "target")}
    columns = (
        *(Column.of(key, Unit.ID, np.where(x == NONE, MISSING, x)) for key, x in ends.items()),
        Column.of("step", Unit.ID, rows["step"]),
        group_column(cluster, rows["group"]),
        text_column("transport", cluster, rows["transport"]),
        Column.of("size_bytes", Unit.BYTES, size),
        Column.of("transit_ns", Unit.MICROSECONDS, time),
        bandwidth_column(size, time),
    )
    is_vague = any(NONE in each for each in ends.values())
    return Table(
        columns,
        len(rows),
        caption=request.translate("cluster.links_of_type") * is_of_type,
        notices=(request.translate("cluster.unknown_ends"),) * is_vague,
    )


ANALYSES = (
    ClusterAnalysis("communication-matrix", 33, _matrix, lambda x: bool(len(x.links)), OPTIONS),
)
