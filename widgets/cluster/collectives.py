"""The collectives to choose from, and the ops behind a choice."""

from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.choices import TOTAL, group_column, text_column
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import Place
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.trace.model import Slice
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.card import Card
from lanescope.widgets.cluster.names import step_title
from lanescope.widgets.language import tr


class Scope(NamedTuple):
    """None does not narrow. `group` and `collective` are places in the cluster's lists."""

    step: int | None = None
    group: int | None = None
    collective: int | None = None

    def holds(self, rows: Array) -> Array:
        """A flag for each op or collective, by its step and group."""
        flags = np.ones(len(rows), np.bool_)
        for field, wanted in (("step", self.step), ("group", self.group)):
            flags &= wanted is None or rows[field] == wanted
        return flags

    def ops(self, cluster: Cluster) -> Array:
        if self.collective is None:
            return np.flatnonzero(self.holds(cluster.ops))
        return np.flatnonzero(cluster.ops["collective"] == self.collective)

    def options(self, cluster: Cluster) -> dict[str, str]:
        """For the tables."""
        name = NONE if self.collective is None else cluster.collectives["name"][self.collective]
        return {
            "step": "" if self.step is None else f"{self.step}",
            "group": "" if self.group is None else cluster.groups[self.group].name,
            "op": TOTAL if self.collective is None else cluster.texts[name],
        }

    def title(self, cluster: Cluster) -> str:
        options = self.options(cluster)
        op = tr("communication_page.total") if self.collective is None else options["op"]
        step = tr("cluster_page.all_steps") if self.step is None else step_title(self.step)
        return "  ·  ".join(filter(None, (op, options["group"], step)))


def scope_of(cluster: Cluster, collective: int) -> Scope:
    step, group = (int(cluster.collectives[field][collective]) for field in ("step", "group"))
    return Scope(None if step == MISSING else step, group, collective)


class Listing(NamedTuple):
    scope: Scope
    # For each row of the table, its collective.
    collectives: Array
    table: Table


def listing_of(cluster: Cluster, scope: Scope) -> Listing:
    """Those whose time differs most among their ranks come first."""
    ops, every = cluster.ops, cluster.collectives
    longest = every["transfer_ns"].copy()
    np.maximum.at(longest, ops["collective"], ops["end"] - ops["start"])
    spread = longest - every["transfer_ns"]
    chosen = np.flatnonzero(scope.holds(every))
    chosen = chosen[np.lexsort((-longest[chosen], -spread[chosen]))]
    rows = every[chosen]

    def own(column_id: str, unit: Unit, values: Array) -> Column:
        heading, tip = (tr(f"communication_page.{part}.{column_id}") for part in ("column", "tip"))
        return Column.of(column_id, unit, values, heading=heading, tip=tip)

    is_matched, last = rows["last"] != NONE, cluster.ranks[ops["member"][rows["last"]]]
    columns = (
        text_column("op", cluster, rows["name"]),
        own("spread_ns", Unit.MICROSECONDS, np.where(is_matched, spread[chosen], MISSING)),
        own("last_rank", Unit.ID, np.where(is_matched, last, MISSING)),
        own("longest_ns", Unit.MICROSECONDS, longest[chosen]),
        Column.of("step", Unit.ID, rows["step"]),
        group_column(cluster, rows["group"]),
        Column.of("present_ranks", Unit.COUNT, rows["count"].astype(np.int64)),
    )
    return Listing(scope, chosen, Table(columns, len(chosen)))


def op_of_slice(cluster: Cluster, card: Card, chosen: Slice) -> int | None:
    """A stream may repeat a group's op, under its name and at its time."""
    path = card.indexed.source.path
    for member in (n for n, each in enumerate(cluster.digests) if each.source.path == path):
        if (op := cluster.op_at(member, chosen.id)) is not None:
            return op
        digest = cluster.digests[member]
        if chosen.name in digest.texts:
            own = digest.ops[digest.ops["name"] == digest.texts.index(chosen.name)]
            own = own[(own["start"] <= chosen.end_ns) & (own["end"] >= chosen.start_ns)]
            if len(own):
                return cluster.op_at(member, int(own["slice"][0]))
    return None


def place_in(cluster: Cluster, scope: Scope, member: int) -> Place:
    """The member's longest op, with room for the time that the others waited."""
    ops, rows = cluster.ops, scope.ops(cluster)
    rows = rows[ops["member"][rows] == member]
    if not len(rows):
        return cluster.place(member)
    op = ops[rows[np.argmax(ops["end"][rows] - ops["start"][rows])]]
    place, partners = cluster.place(member, op), ops[ops["collective"] == op["collective"]]
    longest = int((partners["end"] - partners["start"]).max())
    return place._replace(span=place.span and (place.span[1] - longest, place.span[1]))
