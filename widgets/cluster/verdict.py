"""Who holds up the job, in words."""

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import SlowRank
from lanescope.core.cluster.tables.slow_ranks import caveats
from lanescope.core.cluster.wording import rough_time, sentences
from lanescope.widgets.cluster.names import member_title
from lanescope.widgets.language import tr

_MOST_TOLD = 3


def blame(cluster: Cluster, slow: SlowRank) -> str:
    cause = tr(f"summary_page.cause.{slow.cause if slow.peer is None else 'peer'}", peer=slow.peer)
    rank = member_title(cluster, slow.member)
    return tr("summary_page.blame", rank=rank, time=rough_time(slow.delay_ns), cause=cause)


def verdict(cluster: Cluster) -> list[str]:
    if len(cluster.digests) < 2:
        return [tr("summary_page.alone")]
    if not len(cluster.ops):
        return [tr("summary_page.no_collectives")]
    blamed = [each for each in cluster.slow_ranks if each.is_slow]
    lines = [blame(cluster, each) for each in blamed[:_MOST_TOLD]]
    if len(blamed) > _MOST_TOLD:
        lines.append(tr("summary_page.more", count=len(blamed) - _MOST_TOLD))
    elif not blamed and (cluster.collectives["count"] > 1).any():
        lines.append(tr("summary_page.healthy"))
    return [*lines, sentences(caveats(cluster, tr), tr)]
