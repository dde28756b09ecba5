"""The tables that span ranks, beside a baseline's."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import takewhile

import numpy as np

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.choices import TOTAL
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.compare.tables import StepCounts, compared
from lanescope.core.errors import RefusedError
from lanescope.core.operator.comparing import paired
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.pairing import Pairing
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded

_OWNER = ("rank", "device")
# These tables share their column ids. `step` is no key: its numbers differ from run to run.
_KEYS = (*_OWNER, "source_rank", "target_rank", "group", "op", "transport", "packet_bytes")
_FIXED = ("rank_count", "present_ranks", "clock_offset_ns", "clock_error_ns", "packet_bytes")
_MOMENTS = ("start_ns", "end_ns")
_COUNTER = re.compile(r"_[_\d]+$")


def compared_cluster_table(
    analysis: ClusterAnalysis, request: ClusterRequest, baseline: Cluster
) -> Table:
    """A chosen step is set beside the baseline's mean step. Raises RefusedError."""
    cluster, options, translate = request.cluster, dict(request.options), request.translate
    if options.get("op", TOTAL) != TOTAL:
        raise RefusedError(cluster.digests[0].source.path, "one_collective")
    steps = StepCounts(1 if options.pop("step", None) else _steps(cluster), _steps(baseline))
    # A lone rank pairs with the other, whatever their numbers.
    are_lone = len(cluster.digests) == len(baseline.digests) == 1
    pairs = paired(cluster.groups, baseline.groups, lambda g: are_lone or (g.role, g.ranks))
    own_names = {other.name: own.name for own, other in pairs if own and other}
    if "group" in options:
        other_names = {own: other for other, own in own_names.items()}
        options["group"] = other_names.get(options["group"], options["group"])
    own = analysis.compute(request)
    other = analysis.compute(ClusterRequest(baseline, options, translate))
    pairing = _pairing(analysis.id, own)
    if are_lone:
        pairing = replace(pairing, keys=tuple("" if k in _OWNER else k for k in pairing.keys))
    both = compared(_ready(own, pairing, {}), _ready(other, pairing, own_names), steps, translate)
    return replace(both, caption=steps.text(translate) if pairing.adds_up or all(steps) else "")


def _pairing(table_id: str, table: Table) -> Pairing:
    ids = [column.id for column in table.columns]
    if table_id == "rank-summary":  # a row is of one step already
        return Pairing(tuple(takewhile(lambda each: each != "step", ids)))
    if table_id == "findings":
        return Pairing(("kind", "finding"), ("time_at_stake_ns",))
    amounts = (c.id for c in table.columns if c.unit not in (Unit.TEXT, Unit.ID, Unit.REAL))
    return Pairing(
        _KEYS,
        tuple(each for each in amounts if each not in _FIXED),
        keeps_order=table_id == "slow-ranks",
        weight="elapsed_ns" if "elapsed_ns" in ids else "transit_ns",
    )


def _ready(table: Table, pairing: Pairing, group_names: Mapping[str, str]) -> Table:
    """A group's name is made anew in each run, and a collective's ends in a counter."""
    renamings: dict[str, Callable[[str], str]] = {
        "group": lambda name: group_names.get(name, name),
        "op": lambda name: _COUNTER.sub("", name),
    }

    def ready(column: Column) -> Column:
        if column.texts is None or column.id not in renamings:
            return replace(column, is_moment=column.id in _MOMENTS)
        codes, places = np.unique(column.values(np.arange(table.row_count)), return_inverse=True)
        names = [name and renamings[column.id](name) for name in column.texts.strings(codes)]
        return column.holding(Coded.of(names).at(places))

    columns = (each for each in table.columns if each.id != "step")
    return replace(table, columns=tuple(map(ready, columns)), pairing=pairing)


def _steps(cluster: Cluster) -> int:
    """As for one rank, a step without work does not count."""
    rows = cluster.step_rows
    has_work = (rows["computing_ns"] > 0) | (rows["communication_ns"] > 0)
    return len(np.unique(rows["step"][has_work & (rows["step"] != MISSING)]))
