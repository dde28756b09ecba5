"""The link matrix: senders down, receivers across."""

from collections.abc import Callable

import numpy as np

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.grouping import classes_of, medians, totals
from lanescope.core.cluster.model import SlowLink
from lanescope.core.cluster.wording import rough_time
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.table import Table
from lanescope.core.trace.schema import NONE
from lanescope.core.units import byte_size
from lanescope.widgets.cluster.heat import Heat
from lanescope.widgets.cluster.names import speed
from lanescope.widgets.cluster.tables import values_of
from lanescope.widgets.cluster.traffic import Drawn
from lanescope.widgets.language import tr

_SHOWN: dict[str, Callable[[float], str]] = {
    "bandwidth": speed,
    "size": byte_size,
    "time": rough_time,
}


def matrix_chart(cluster: Cluster, table: Table, wanted: str) -> Drawn:
    """From `communication-matrix`, summed over its steps and groups."""
    keys = [values_of(table, each) for each in ("source_rank", "target_rank", "transport")]
    known = np.flatnonzero((keys[0] != MISSING) & (keys[1] != MISSING))
    cells, firsts = classes_of(*(each[known] for each in keys))
    source, target, transport = (each[known[firsts]] for each in keys)
    size, time = (
        totals(cells, values_of(table, each)[known].clip(0))
        for each in ("size_bytes", "transit_ns")
    )
    bandwidth = np.divide(size, time, out=np.zeros(len(size)), where=time > 0)
    figures = {"bandwidth": bandwidth, "size": size, "time": time}
    codes, kinds = np.unique(transport, return_inverse=True)
    names = [cluster.texts[code] if code >= 0 else "" for code in codes.tolist()]
    offered = {key: tr(f"communication_page.measure.{key}") for key in (*figures, "transport")}
    key = wanted if wanted in offered else "bandwidth"
    values = figures.get(key, kinds)
    # A rank's copies to itself are far faster than any link, and would take all the colours.
    is_link = (source != target) | (source == target).all()
    usual = medians(kinds, values)
    oddness = np.where(is_link, np.abs(values - usual) / np.maximum(usual, 1e-9), -1)
    marks = {
        cell: _slow_text(slow)
        for slow in reversed(cluster.slow_links)
        for cell in _cells_of(slow, source, target).tolist()
    }
    ranks = np.union1d(source, target)
    labels = [f"{rank}" for rank in ranks.tolist()]

    def tip(cell: int) -> list[str]:
        title = tr("communication_page.link", source=source[cell], target=target[cell])
        lines = [f"{offered[each]}: {_SHOWN[each](figures[each][cell])}" for each in figures]
        return [f"{title} · {names[kinds[cell]]}", *lines, marks.get(cell, "")]

    heat = Heat(
        labels,
        labels,
        tr("communication_page.to"),
        tr("communication_page.from"),
        ranks.searchsorted(target),
        ranks.searchsorted(source),
        values,
        (0, float(values[is_link].max(initial=0))),
        _SHOWN.get(key, str),
        lambda cell: _SHOWN[key](values[cell]) if key in figures else names[kinds[cell]],
        tip,
        kinds=() if key in figures else names,
        oddness=oddness,
        marks=list(marks),
    )
    member_of = {rank: member for member, rank in enumerate(cluster.ranks.tolist())}
    members = np.array([member_of.get(rank, NONE) for rank in ranks.tolist()], np.int64)
    caption = " ".join(dict.fromkeys(reversed(marks.values())))
    return Drawn(heat, members[heat.rows], caption, offered, key)


def _cells_of(slow: SlowLink, source: Array, target: Array) -> Array:
    reaches = source != target if slow.target is None else target == slow.target
    return np.flatnonzero((source == slow.source) & reaches)


def _slow_text(slow: SlowLink) -> str:
    target = "*" if slow.target is None else slow.target
    return tr(
        "communication_page.slow_link",
        link=tr("communication_page.link", source=slow.source, target=target),
        speed=speed(slow.gb_per_s),
        usual=speed(slow.usual_gb_per_s),
    )
