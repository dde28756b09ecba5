"""The collectives to choose from, and the ops behind a choice."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.choices import TOTAL, group_column, text_column
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.grouping import classes_of
from lanescope.core.cluster.model import Place
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.trace.model import Slice
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.card import Card
from lanescope.widgets.cluster.names import step_title
from lanescope.widgets.cluster.tables import Answer, answer, answer_of, values_of
from lanescope.widgets.language import tr

TIME, BANDWIDTH, PACKETS, MATRIX, GROUPS = TABLES = (
    "communication",
    *(f"communication-{each}" for each in ("bandwidth", "packets", "matrix", "groups")),
)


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
    """Those whose time differs most among their ranks come first.

    Sends and receives follow all others, since the stages of a pipeline wait by design.
    """
    ops, every = cluster.ops, cluster.collectives
    longest = every["transfer_ns"].copy()
    np.maximum.at(longest, ops["collective"], ops["end"] - ops["start"])
    spread = longest - every["transfer_ns"]
    chosen = np.flatnonzero(scope.holds(every))
    is_pair = np.zeros(len(every), np.bool_)
    is_pair[ops["collective"][cluster.is_point_to_point]] = True
    chosen = chosen[np.lexsort((-longest[chosen], -spread[chosen], is_pair[chosen]))]
    rows = every[chosen]

    def own(column_id: str, unit: Unit, values: Array) -> Column:
        heading, tip = (tr(f"communication_page.{part}.{column_id}") for part in ("column", "tip"))
        return Column.of(column_id, unit, values, heading=heading, tip=tip)

    is_matched, last = rows["last"] != NONE, cluster.ranks[ops["member"][rows["last"]]]
    columns = (
        text_column("op", cluster, rows["name"]),
        own("spread_ns", Unit.MICROSECONDS, np.where(is_matched, spread[chosen], MISSING)),
        own("last_rank", Unit.ID, np.where(is_matched, last, MISSING)),
        Column.of("step", Unit.ID, rows["step"]),
        own("longest_ns", Unit.MICROSECONDS, longest[chosen]),
        Column.of("present_ranks", Unit.COUNT, rows["count"].astype(np.int64), is_hidden=True),
        group_column(cluster, rows["group"]),
    )
    return Listing(scope, chosen, Table(columns, len(chosen)))


def answer_for(cluster: Cluster, scope: Scope, table_id: str) -> Answer:
    """What all rows have in common is out of sight, to leave room for the figures."""
    options = scope.options(cluster)
    if scope.collective is None:
        return _hiding(answer(cluster, table_id, options), "op")
    rows = scope.ops(cluster)
    ops = cluster.ops[rows]
    if table_id == MATRIX:
        # A pair's link is filed under its send, whichever end names it.
        options["op"] = TOTAL if cluster.is_point_to_point[rows].any() else options["op"]
        return _hiding(answer(cluster, table_id, options), "step", "group")
    if table_id == GROUPS or len(classes_of(ops["name"], ops["step"])[1]) == 1:
        found = answer(cluster, table_id, options)
        return found if table_id == GROUPS else _hiding(found, "step", "group", "op")
    # Its ranks know it by different names, or count it to different steps.
    options |= {"op": "", "step": options["step"] * bool((ops["step"] == scope.step).all())}
    if (found := answer(cluster, table_id, options)).missing:
        return found
    own = cluster.ranks[ops["member"]], ops["step"], cluster.coded_texts.codes[ops["name"]]
    theirs = (values_of(found.table, each) for each in ("rank", "step", "op"))
    classes, _ = classes_of(*map(np.concatenate, zip(own, theirs, strict=True)))
    kept = np.flatnonzero(np.isin(classes[len(ops) :], classes[: len(ops)]))
    return _hiding(answer_of(table_id, found.table.at(kept)), "group")


def _hiding(found: Answer, *ids: str) -> Answer:
    columns = (replace(x, is_hidden=True) if x.id in ids else x for x in found.table.columns)
    return found._replace(table=replace(found.table, columns=tuple(columns)))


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
