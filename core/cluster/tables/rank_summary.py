"""How each rank, or each group of the parallel strategy, spent each step."""

from collections.abc import Iterator

import numpy as np

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.choices import chosen, explained, in_step, owner_columns
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import FIGURES
from lanescope.core.cluster.grouping import classes_of
from lanescope.core.cluster.matching.groups import rank_list
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit, percent
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.schema import NONE

_MEMORY = "memory_not_overlapped_ns"
_EXPOSED = "communication_not_overlapped_ns"
_PARTS = ("preparing_ns", "computing_ns", _EXPOSED, _MEMORY, "free_ns")


def _summary(request: ClusterRequest) -> Table:
    cluster = request.cluster
    rows = cluster.step_rows[in_step(request, cluster.step_rows)]
    rows = rows[np.argsort(rows["step"], kind="stable")]
    figures = {key: rows[key] for key in FIGURES}
    is_known = rows["computing_ns"] != MISSING
    figures["total_ns"] = np.where(is_known, sum(rows[key].clip(0) for key in _PARTS), MISSING)
    if (cluster.step_rows[_MEMORY] == MISSING).all():
        del figures[_MEMORY]
    if chosen(request, "by", cluster.strategy) is None:
        owners, steps = list(owner_columns(cluster, rows["member"])), rows["step"]
        sets = [_set_column(cluster, each, rows["member"]) for each in cluster.strategy]
    else:
        dimension, sets = request.options["by"], []
        of_row = _sets(cluster, dimension)[0][rows["member"]]
        kept = np.flatnonzero(of_row != NONE)
        classes, firsts = classes_of(rows["step"][kept], of_row[kept])
        figures = {key: _maxima(classes, each[kept], len(firsts)) for key, each in figures.items()}
        members, steps = (rows[key][kept[firsts]] for key in ("member", "step"))
        owners = [_set_column(cluster, dimension, members)]
    step = Column.of("step", Unit.ID, steps)
    return Table((*owners, step, *_figure_columns(request, figures), *sets), len(steps))


def _figure_columns(request: ClusterRequest, figures: dict[str, Array]) -> Iterator[Column]:
    total = figures.pop("total_ns")
    for key, values in figures.items():
        yield Column.of(key, Unit.MICROSECONDS, values, tip=request.translate(f"steps.tip.{key}"))
    yield explained(request, "total_ns", Unit.MICROSECONDS, total)
    for key, part in (("computing_percent", "computing_ns"), ("communication_percent", _EXPOSED)):
        yield explained(request, key, Unit.PERCENT, percent(figures[part], total))


def _maxima(classes: Array, values: Array, count: int) -> Array:
    most = np.full(count, MISSING)
    np.maximum.at(most, classes, values)
    return most


def _sets(cluster: Cluster, dimension: str) -> tuple[Array, Coded]:
    """Each member's set, or NONE; and the sets' names, with a last one for NONE."""
    of_member, names = np.full(len(cluster.digests), NONE), []
    for place, members in enumerate(cluster.strategy[dimension]):
        of_member[list(members)] = place
        ranks = np.unique(cluster.ranks[list(members)]).tolist()
        names.append(cluster.digests[members[0]].host if dimension == "host" else rank_list(ranks))
    coded = Coded.of([*names, None])
    coded.texts.keep_order()
    return of_member, coded


def _set_column(cluster: Cluster, dimension: str, members: Array) -> Column:
    of_member, names = _sets(cluster, dimension)
    column_id = "host" if dimension == "host" else f"{dimension}_ranks"
    return Column.text(column_id, names.at(of_member[members]))


ANALYSES = (
    ClusterAnalysis("rank-summary", 10, _summary, lambda x: x.has_step_times, ("step", "by")),
)
