"""The Communication page's bar charts: time, bandwidth and packet sizes."""

from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.grouping import totals
from lanescope.core.cluster.tables.communication import op_times
from lanescope.core.cluster.wording import rough_time
from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.colours import FIXED
from lanescope.core.units import byte_size
from lanescope.widgets.cluster.collectives import Scope
from lanescope.widgets.cluster.heat import Heat
from lanescope.widgets.cluster.names import member_label, member_title, speed
from lanescope.widgets.cluster.stacks import Stacks
from lanescope.widgets.language import tr

_BLUE = FIXED["Computing"]
_TIMES = {
    "transit_ns": _BLUE,
    "wait_ns": FIXED["Communication(Not Overlapped)"],
    "idle_ns": FIXED["Communication"],
    "elapsed_ns": FIXED["Free"],
}


class Drawn(NamedTuple):
    chart: Stacks | Heat
    # For each bar or cell, the member that a click leads to, or NONE.
    members: Array
    caption: str = ""
    # What else it could show, by key; and which of them it does.
    offered: dict[str, str] | None = None
    key: str = ""


def times_chart(cluster: Cluster, scope: Scope) -> Drawn:
    rows = scope.ops(cluster)
    members, bars = np.unique(cluster.ops["member"][rows], return_inverse=True)
    times = op_times(cluster, rows)
    parts = np.column_stack([totals(bars, times[key].clip(0)) for key in _TIMES])
    parts[:, -1] -= parts[:, :-1].sum(axis=1)  # what nothing divides
    parts[:, -1] *= (times["transit_ns"] < 0).any()  # and not what rounding leaves
    matched = cluster.collectives[np.unique(cluster.ops["collective"][rows])]
    matched = matched[(matched["last"] != NONE) & (matched["waited_ns"] > 0)]
    marks, caption = {}, tr("communication_page.unmatched") * (len(members) < 2)
    if len(matched):
        waited = totals(cluster.ops["member"][matched["last"]], matched["waited_ns"])
        last, is_one = int(waited.argmax()), scope.collective is not None
        caption = tr(
            "communication_page.last" if is_one else "communication_page.most_awaited",
            rank=member_title(cluster, last),
            time=rough_time(times["early_ns"].max() if is_one else waited[last]),
        )
        marks = dict.fromkeys(np.flatnonzero(members == last).tolist(), caption)
    stacks = Stacks(
        *_names(cluster, members),
        {tr(f"communication_page.part.{key}"): colour for key, colour in _TIMES.items()},
        parts,
        marks=marks,
        mark_title=tr("communication_page.arrived_last"),
    )
    return Drawn(stacks, members, caption)


def bandwidth_chart(cluster: Cluster, scope: Scope, wanted: str) -> Drawn:
    rows, transport, offered = _transfers(cluster, scope, wanted)
    members, bars = np.unique(rows["member"], return_inverse=True)
    size, time = (totals(bars, rows[key].clip(0)) for key in ("bytes", "transit_ns"))
    values = np.divide(size, time, out=np.zeros(len(size)), where=time > 0)
    stacks = Stacks(*_names(cluster, members), {transport: _BLUE}, values[:, None], speed)
    return Drawn(stacks, members, "", offered, transport)


def packets_chart(cluster: Cluster, scope: Scope, wanted: str) -> Drawn:
    rows, transport, offered = _transfers(cluster, scope, wanted)
    rows = rows[rows["packets"] > 0]
    sizes, bars = np.unique(rows["packet_bytes"], return_inverse=True)
    stacks = Stacks(
        [byte_size(size) for size in sizes.tolist()],
        [f"{size:,} B" for size in sizes.tolist()],
        "",
        {f"{tr('column.packets')} ({transport})": _BLUE},
        totals(bars, rows["packets"])[:, None],
        "{:,.10g}".format,
    )
    return Drawn(stacks, np.full(len(sizes), NONE), "", offered, transport)


def _names(cluster: Cluster, members: Array) -> tuple[list[str], list[str], str]:
    labels = [member_label(cluster, member) for member in members.tolist()]
    return labels, [member_title(cluster, n) for n in members.tolist()], tr("column.rank")


def _transfers(cluster: Cluster, scope: Scope, wanted: str) -> tuple[Array, str, dict[str, str]]:
    """Those of one transport, its name, and all that are in use."""
    is_chosen = np.zeros(len(cluster.ops), np.bool_)
    is_chosen[scope.ops(cluster)] = True
    rows = cluster.transfers[is_chosen[cluster.transfers["op"]]]
    codes = {cluster.texts[code]: code for code in np.unique(rows["transport"]).tolist()}
    name = wanted if wanted in codes else min(codes, default="")
    return rows[rows["transport"] == codes.get(name, NONE)], name, {x: x for x in sorted(codes)}
