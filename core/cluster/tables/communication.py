"""Each rank's time in each collective, what it sent, and the groups."""

import numpy as np

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.choices import (
    OPTIONS,
    TOTAL,
    bandwidth_column,
    chosen_ops,
    explained,
    group_column,
    owner_columns,
    ratio,
    text_column,
)
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import TIMES
from lanescope.core.cluster.grouping import classes_of, totals
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.trace.schema import NONE


def op_times(cluster: Cluster, rows: Array) -> dict[str, Array]:
    """By column id. Where no file divides a matched op, the shortest of all is its transit."""
    ops, collectives = cluster.ops, cluster.collectives
    elapsed, collective = ops["end"][rows] - ops["start"][rows], ops["collective"][rows]
    transfer, is_matched = (
        collectives["transfer_ns"][collective],
        collectives["last"][collective] != NONE,
    )
    times = {"elapsed_ns": elapsed} | {key: ops[key][rows] for key in TIMES}
    times["early_ns"] = np.where(is_matched, elapsed - transfer, MISSING)
    is_estimated = is_matched & (times["transit_ns"] == MISSING)
    times["transit_ns"][is_estimated] = transfer[is_estimated]
    times["wait_ns"][is_estimated] = times["early_ns"][is_estimated]
    return times


def _communication(request: ClusterRequest) -> Table:
    cluster, rows = request.cluster, chosen_ops(request)
    values = op_times(cluster, rows) | {"size_bytes": cluster.ops["bytes"][rows]}
    is_estimated = (values["transit_ns"] != cluster.ops["transit_ns"][rows]).any()
    classes, firsts = classes_of(*_keys(request, rows))
    values = {key: totals(classes, each) for key, each in values.items()}
    size, transit = values.pop("size_bytes"), values["transit_ns"]
    columns = _key_columns(request, rows[firsts])
    columns += [explained(request, key, Unit.MICROSECONDS, each) for key, each in values.items()]
    for key in ("wait", "synchronization"):
        part = values[f"{key}_ns"]
        whole = np.where(transit == MISSING, MISSING, part + transit)
        columns.append(explained(request, f"{key}_ratio", Unit.REAL, ratio(part, whole)))
    columns += [
        Column.of("size_bytes", Unit.BYTES, size),
        Column.of("count", Unit.COUNT, np.bincount(classes)),
    ]
    caption = request.translate("cluster.estimated") if is_estimated else ""
    return Table(tuple(columns), len(firsts), caption=caption)


def _bandwidth(request: ClusterRequest) -> Table:
    rows, classes, columns = _transfers(request)
    size, time, packets = (totals(classes, rows[key]) for key in ("bytes", "transit_ns", "packets"))
    is_told = (rows["large_ppm"] != MISSING) & (rows["packets"] > 0)
    large = np.bincount(classes, is_told * rows["packets"] * (rows["large_ppm"] / 1e6))
    share = np.where(np.bincount(classes, is_told) > 0, ratio(large, packets), np.nan)
    columns += [
        Column.of("size_bytes", Unit.BYTES, size),
        Column.of("transit_ns", Unit.MICROSECONDS, time),
        bandwidth_column(size, time),
        Column.of("packets", Unit.COUNT, np.where(packets > 0, packets, MISSING)),
        explained(request, "large_packet_ratio", Unit.REAL, share),
    ]
    return Table(tuple(columns), len(size))


def _packets(request: ClusterRequest) -> Table:
    rows, classes, columns = _transfers(request, by_size=True)
    count, time = (totals(classes, rows[key]) for key in ("packets", "packets_ns"))
    size = totals(classes, rows["packet_bytes"] * rows["packets"])
    columns += [
        Column.of("packets", Unit.COUNT, count),
        Column.of("transit_ns", Unit.MICROSECONDS, time),
        bandwidth_column(size, time),
    ]
    return Table(tuple(columns), len(count))


def _transfers(request: ClusterRequest, by_size: bool = False) -> tuple[Array, Array, list[Column]]:
    """The chosen rows of `transfers`, the table's row for each, and the columns that name those."""
    cluster = request.cluster
    is_chosen = np.zeros(len(cluster.ops), np.bool_)
    is_chosen[chosen_ops(request)] = True
    rows = cluster.transfers[is_chosen[cluster.transfers["op"]]]
    rows = rows[rows["packets"] > 0] if by_size else rows
    sizes = [rows["packet_bytes"]] * by_size
    classes, firsts = classes_of(*_keys(request, rows["op"]), rows["transport"], *sizes)
    columns = _key_columns(request, rows["op"][firsts])
    columns.append(text_column("transport", cluster, rows["transport"][firsts]))
    columns += [Column.of("packet_bytes", Unit.BYTES, each[firsts]) for each in sizes]
    return rows, classes, columns


def _keys(request: ClusterRequest, rows: Array) -> list[Array]:
    by_op = ["collective"] * (request.options.get("op") != TOTAL)
    return [request.cluster.ops[key][rows] for key in ("group", "step", *by_op, "member")]


def _key_columns(request: ClusterRequest, rows: Array) -> list[Column]:
    cluster, ops = request.cluster, request.cluster.ops
    if request.options.get("op") == TOTAL:
        op = Column.text("op", Coded.of([TOTAL]).at(np.zeros(len(rows), np.int32)))
    else:
        op = text_column("op", cluster, ops["name"][rows])
    return [
        *owner_columns(cluster, ops["member"][rows]),
        Column.of("step", Unit.ID, ops["step"][rows]),
        group_column(cluster, ops["group"][rows]),
        op,
    ]


def _groups(request: ClusterRequest) -> Table:
    groups, collectives = request.cluster.groups, request.cluster.collectives
    matched = collectives[collectives["last"] != NONE]
    counts = {
        "rank_count": np.array([len(each.ranks) for each in groups], np.int64),
        "present_ranks": np.array([len(each.members) for each in groups], np.int64),
        "collectives": np.bincount(collectives["group"], minlength=len(groups)),
        "matched_count": np.bincount(matched["group"], minlength=len(groups)),
    }
    columns = (
        group_column(request.cluster, np.arange(len(groups))),
        Column.text("role", Coded.of([each.role or None for each in groups])),
        *(Column.of(key, Unit.COUNT, values) for key, values in counts.items()),
        Column.text("ranks", Coded.of([" ".join(map(str, each.ranks)) for each in groups])),
    )
    return Table(columns, len(groups))


def _has_transfers(cluster: Cluster) -> bool:
    return bool(len(cluster.transfers))


ANALYSES = (
    ClusterAnalysis("communication", 30, _communication, lambda x: bool(len(x.ops)), OPTIONS),
    ClusterAnalysis("communication-bandwidth", 31, _bandwidth, _has_transfers, OPTIONS),
    ClusterAnalysis("communication-packets", 32, _packets, _has_transfers, OPTIONS),
    ClusterAnalysis("communication-groups", 34, _groups, lambda x: bool(x.groups)),
)
