"""What the pages call members, steps and groups."""

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.tables.column import MISSING
from lanescope.core.text import catalog
from lanescope.core.trace.rank_numbers import rank_title
from lanescope.core.units import short_time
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


def step_title(step: int) -> str:
    return tr("cluster_page.no_step") if step == MISSING else tr("cluster_page.step", step=step)


def step_choices(cluster: Cluster) -> dict[str, str]:
    """By the value of the option `step`."""
    return {"": tr("cluster_page.all_steps")} | {f"{n}": step_title(n) for n in cluster.steps}


def strategy_title(key: str) -> str:
    """A profile may name a kind of group that we do not know."""
    text = f"cluster_page.strategy.{key}"
    return tr(text) if text in catalog("en") else key


def brief_time(ns: float, is_signed: bool = False) -> str:
    """Three digits, for a cell."""
    return ("+" if is_signed and ns > 0.5 else "") + short_time(round(float(f"{ns:.3g}")))


def speed(gb_per_s: float) -> str:
    return f"{float(f'{gb_per_s:.3g}'):,g} GB/s"
