"""The ranks by how long they held up the job, and by how far their clocks are off."""

from collections.abc import Iterator

import numpy as np

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.choices import explained, owner_columns
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import Cause
from lanescope.core.cluster.wording import sentences
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import Translate
from lanescope.core.units import short_time

_MOST_GROUPS = 3


def _slow_ranks(request: ClusterRequest) -> Table:
    cluster, ranks, translate = request.cluster, request.cluster.slow_ranks, request.translate

    def column(column_id: str, unit: Unit, values: list[int]) -> Column:
        return explained(request, column_id, unit, np.array(values, np.int64))

    def field(name: str, unit: Unit = Unit.MICROSECONDS) -> Column:
        return column(name, unit, [getattr(each, name) for each in ranks])

    causes = [each.cause and translate(f"cluster.cause.{each.cause}") for each in ranks]
    ops = [None if x.op is None else cluster.texts[cluster.ops["name"][x.op]] for x in ranks]
    columns = (
        *owner_columns(cluster, np.array([each.member for each in ranks], np.int64)),
        Column.text("cause", Coded.of(causes), tip=translate("cluster.tip.cause")),
        *map(field, ("delay_ns", "charged_ns", "waited_ns")),
        *(field(name, Unit.COUNT) for name in ("last_count", "matched_count")),
        *(
            column(f"{cause}_delay_ns", Unit.MICROSECONDS, [x.by_cause[cause] for x in ranks])
            for cause in Cause
        ),
        column("peer_rank", Unit.ID, [MISSING if x.peer is None else x.peer for x in ranks]),
        Column.text("slow_steps", Coded.of([" ".join(map(str, x.steps)) or None for x in ranks])),
        Column.text("worst_op", Coded.of(ops)),
    )
    return Table(columns, len(ranks), caption=sentences(caveats(cluster, translate), translate))


def caveats(cluster: Cluster, translate: Translate) -> Iterator[str]:
    """What the ranks' rows cannot say."""
    if not (cluster.collectives["count"] > 1).any():
        yield translate("cluster.unmatched")
    present = len(set(cluster.ranks.tolist()))
    if present < cluster.world_size:
        yield translate("cluster.absent", present=present, world=cluster.world_size)
    if waited := cluster.waited_for_absent_ns:
        yield translate("cluster.waited_for_absent", time=short_time(waited))
    for slow in cluster.slow_groups[:_MOST_GROUPS]:
        name = cluster.groups[slow.group].name
        yield translate("cluster.slow_group", group=name, factor=f"{slow.factor:.1f}")


def _clocks(request: ClusterRequest) -> Table:
    cluster, clocks = request.cluster, request.cluster.clocks
    columns = (
        *owner_columns(cluster, np.arange(len(cluster.digests))),
        explained(request, "clock_offset_ns", Unit.MICROSECONDS, clocks.offset_ns),
        explained(request, "clock_error_ns", Unit.MICROSECONDS, clocks.error_ns),
        explained(request, "matched_count", Unit.COUNT, clocks.matched),
    )
    return Table(columns, len(cluster.digests))


ANALYSES = (
    ClusterAnalysis(
        "slow-ranks", 20, _slow_ranks, lambda x: len(x.digests) > 1 and bool(len(x.ops))
    ),
    ClusterAnalysis("clock-offsets", 40, _clocks, lambda x: bool(x.clocks.matched.any())),
)
