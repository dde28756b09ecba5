"""What the options of a cluster's table choose, and the columns that its tables share."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from lanescope.core.cluster.analysis import ClusterRequest
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.texts import Coded

# The `op` that stands for the sum of all.
TOTAL = "total"
OPTIONS = ("step", "group", "op")
_MOST_SHOWN = 12


def chosen(request: ClusterRequest, option: str, offered: Iterable[str]) -> int | None:
    """The place of the choice among those offered. Raises RefusedError."""
    choice = request.options.get(option)
    if choice is None:
        return None
    choices = list(offered)
    if choice in choices:
        return choices.index(choice)
    shown = "; ".join([*choices[:_MOST_SHOWN], *["…"] * (len(choices) > _MOST_SHOWN)])
    path = next((each.source.path for each in request.cluster.digests), Path())
    raise RefusedError(path, "no_such_choice", option=option, choice=choice, choices=shown or "–")


def in_step(request: ClusterRequest, rows: Array) -> Array:
    """A flag for each row."""
    steps = request.cluster.steps
    place = chosen(request, "step", map(str, steps))
    return np.ones(len(rows), np.bool_) if place is None else rows["step"] == steps[place]


def in_step_and_group(request: ClusterRequest, rows: Array) -> Array:
    group = chosen(request, "group", (each.name for each in request.cluster.groups))
    return in_step(request, rows) & (group is None or rows["group"] == group)


def chosen_op(request: ClusterRequest, *more_names: Array) -> int | None:
    """A place in `texts`. None for all ops, and for their total."""
    cluster = request.cluster
    if request.options.get("op", TOTAL) == TOTAL:
        return None
    used = np.concatenate([cluster.collectives["name"], cluster.links["name"], *more_names])
    codes = np.flatnonzero(np.bincount(used)).tolist()
    place = chosen(request, "op", [TOTAL, *(cluster.texts[code] for code in codes)])
    return codes[place - 1] if place else None


def chosen_ops(request: ClusterRequest) -> Array:
    """Rows of `ops`. The name of a send or of its receive chooses both."""
    ops = request.cluster.ops
    is_chosen = in_step_and_group(request, ops)
    if (name := chosen_op(request, ops["name"])) is not None:
        is_named = ops["name"] == name
        pairs = ops["collective"][is_chosen & is_named & request.cluster.is_point_to_point]
        is_chosen &= is_named | np.isin(ops["collective"], pairs)
    return np.flatnonzero(is_chosen)


def owner_columns(cluster: Cluster, members: Array) -> Iterator[Column]:
    """`rank`, and `device` if a rank has several."""
    yield Column.of("rank", Unit.ID, cluster.ranks[members])
    if any(devices := [each.device for each in cluster.digests]):
        yield Column.text("device", Coded.of(devices).at(members))


def group_column(cluster: Cluster, groups: Array) -> Column:
    names = Coded.of([each.name for each in cluster.groups])
    names.texts.keep_order()
    return Column.text("group", names.at(groups))


def text_column(column_id: str, cluster: Cluster, codes: Array) -> Column:
    return Column.text(column_id, cluster.coded_texts.at(codes))


def explained(request: ClusterRequest, column_id: str, unit: Unit, values: Array) -> Column:
    return Column.of(column_id, unit, values, tip=request.translate(f"cluster.tip.{column_id}"))


def ratio(parts: Array, wholes: Array) -> Array:
    """Rounded as the profiler does. A share of nothing is 0."""
    shares = np.divide(parts, wholes, out=np.zeros(len(parts)), where=wholes > 0)
    return np.where((parts == MISSING) | (wholes < 0), np.nan, shares.round(4))


def bandwidth_column(sizes: Array, times: Array) -> Column:
    return Column.of(
        "bandwidth_gb_per_s", Unit.REAL, np.where(times > 0, ratio(sizes, times), np.nan)
    )
