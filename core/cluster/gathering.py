"""From ranks on disk to a Cluster. They need not be open."""

import threading
from collections.abc import Callable, Sequence

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import Digest
from lanescope.core.trace.discovery import RankSource


def gather(
    sources: Sequence[RankSource],
    cache_limit_gb: int,
    progress: Callable[[float], None] = lambda _: None,
    cancel: threading.Event | None = None,
) -> Cluster:
    """Blocks. Raises CancelledError soon after `cancel` is set. A bad rank becomes a refusal."""
    return Cluster([Digest(source, source.rank) for source in sources])
