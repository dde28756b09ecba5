"""Reads the communication tables of analysis.db and of cluster_analysis.db."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lanescope.core.cluster.reading.entries import (
    TOTAL,
    Entries,
    GroupId,
    OpEntry,
    Transfer,
    millionths,
    optional_millionths,
    rank_number,
    rank_set,
    start_ns,
    step_number,
    whole_number,
)
from lanescope.core.errors import RefusedError
from lanescope.core.plain_file import opened
from lanescope.core.trace.database.file import DAMAGE, DatabaseFile, quoted

Row = dict[str, Any]
_TIMES = ("transit_time", "wait_time", "synchronization_time", "idle_time")


def read_database(path: Path, entries: Entries, of_cluster: bool = False) -> None:
    by_key: dict[tuple[object, ...], OpEntry] = {}

    def add_op(row: Row) -> None:
        by_key[_key(row)] = op = OpEntry(
            rank_number(row["rank_id"]) if of_cluster else None,
            _group(row),
            f"{row['hccl_op_name']}",
            step_number(row.get("step")),
            start_ns(row.get("start_timestamp")),
            millionths(row.get("elapsed_time", row.get("elapse_time"))),
            tuple(optional_millionths(row.get(column)) for column in _TIMES),
            {},
        )
        entries.ops.append(op)

    def add_packets(row: Row) -> None:
        """Each row repeats its op's totals."""
        totals = millionths(row["transit_size"]), millionths(row["transit_time"])
        if totals[0]:
            transfer = by_key[_key(row)].by_transport.setdefault(
                f"{row.get('band_type', row.get('transport_type'))}",
                Transfer(*totals, optional_millionths(row.get("large_packet_ratio")), []),
            )
            if count := whole_number(row.get("count") or 0):
                size, time = millionths(row["package_size"]), millionths(row["total_duration"])
                transfer.packets.append((size, count, time))

    def add_link(row: Row) -> None:
        ends = row["src_rank"], row["dst_rank"]
        cells = row.get("transport_type"), row["transit_size"], row["transit_time"]
        entries.add_link(_group(row), f"{row['hccl_op_name']}", row.get("step"), ends, *cells)

    prefix = "ClusterCommunication" if of_cluster else "CommAnalyzer"
    for table, add in (("Time", add_op), ("Bandwidth", add_packets), ("Matrix", add_link)):
        read_table(path, prefix + table, entries, add)


def read_table(path: Path, table: str, entries: Entries, add: Callable[[Row], None]) -> None:
    """A row that `add` cannot use is counted. Raises RefusedError."""
    bad = 0
    try:
        with opened(path), DatabaseFile(path) as file:
            columns = [name.lower() for name in file.columns(table)]
            for cells in file.query(f"SELECT * FROM {quoted(table)}") if columns else ():
                try:
                    if TOTAL not in cells:
                        add(dict(zip(columns, cells, strict=False)))
                except (ValueError, KeyError):
                    bad += 1
    except DAMAGE as error:
        raise RefusedError(path, "damaged_database", cause=str(error)) from error
    entries.count_bad(path, bad)


def _key(row: Row) -> tuple[object, ...]:
    return row.get("rank_id"), _group(row), row["hccl_op_name"], row.get("step")


def _group(row: Row) -> GroupId:
    return GroupId(f"{row.get('group_name') or ''}", rank_set(row.get("rank_set")))
