"""What the pages call a member of the cluster."""

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.widgets.language import tr


def member_label(cluster: Cluster, member: int) -> str:
    """For an axis."""
    digest = cluster.digests[member]
    name = digest.source.path.name if digest.rank is None else f"{digest.rank}"
    return name if digest.device is None else f"{name}:{digest.device}"


def member_title(cluster: Cluster, member: int) -> str:
    digest = cluster.digests[member]
    title = rank_title(digest.source.path, digest.rank, tr)
    if digest.device is None:
        return title
    return tr("cluster_page.device", rank=title, device=digest.device)
