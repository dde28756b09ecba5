"""One registered table of all the ranks of a profile, and what it is asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.core.cluster import tables
from lanescope.core.errors import RefusedError
from lanescope.core.packages import listed_in
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, english

if TYPE_CHECKING:
    from lanescope.core.cluster.cluster import Cluster

_MOST_CAUSES = 3


@dataclass(frozen=True)
class ClusterRequest:
    cluster: "Cluster"
    # Such as `step`, `group` or `op`. What is not chosen is not narrowed.
    options: Mapping[str, str] = field(default_factory=dict)
    translate: Translate = english


@dataclass(frozen=True)
class ClusterAnalysis:
    """Its texts are `analysis.<id>.` and then `title`, `tip` and `needs`."""

    id: str
    place: int
    # Raises RefusedError for a choice that the cluster does not have.
    compute: Callable[[ClusterRequest], Table]
    has_data: Callable[["Cluster"], bool]
    options: tuple[str, ...] = ()

    def require_data(self, cluster: "Cluster", path: Path) -> None:
        """Raises RefusedError. It names what was left out too, which is the likelier cause."""

        def needs(translate: Translate) -> str:
            text = translate(f"analysis.{self.id}.needs")
            causes = "; ".join(cluster.notices(translate)[:_MOST_CAUSES])
            return translate("cluster.left_out", needs=text, causes=causes) if causes else text

        cluster.require_read()
        if not self.has_data(cluster):
            raise RefusedError.no_data(path, self.id, needs)


@cache
def cluster_tables() -> dict[str, ClusterAnalysis]:
    return {each.id: each for each in sorted(listed_in(tables), key=lambda each: each.place)}
