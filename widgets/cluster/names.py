"""What the pages call members, steps and groups."""

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.tables.column import MISSING
from lanescope.core.text import catalog
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.widgets.language import tr

_SPEED_UNITS = ((1, "GB/s"), (10**3, "MB/s"), (10**6, "kB/s"), (10**9, "B/s"))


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


def step_title(step: int) -> str:
    return tr("cluster_page.no_step") if step == MISSING else tr("cluster_page.step", step=step)


def step_choices(cluster: Cluster) -> dict[str, str]:
    """By the value of the option `step`."""
    return {"": tr("cluster_page.all_steps")} | {f"{n}": step_title(n) for n in cluster.steps}


def strategy_title(key: str) -> str:
    """A profile may name a kind of group that we do not know."""
    text = f"cluster_page.strategy.{key}"
    return tr(text) if text in catalog("en") else key


def speed(gb_per_s: float) -> str:
    """Three digits. A tiny message has a speed that GB/s would make too long for an axis."""
    rounded = float(f"{gb_per_s:.3g}")
    factor, unit = next(x for x in _SPEED_UNITS if not 0 < rounded * x[0] < 0.1 or x[0] == 10**9)
    return f"{rounded * factor:,g} {unit}"
