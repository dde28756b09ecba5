"""Reads `cluster_analysis_output`, which the vendor's tool makes from the files of all ranks."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from lanescope.core.analysis.device_time.step_trace import FIGURES
from lanescope.core.cluster.digest import STAGE, STEP, Digest, records
from lanescope.core.cluster.reading.databases import Row, read_database, read_table
from lanescope.core.cluster.reading.draft import Draft, own_group
from lanescope.core.cluster.reading.entries import (
    Entries,
    GroupId,
    LinkEntry,
    OpEntry,
    listed,
    mapping,
    rank_number,
    rank_set,
    step_number,
)
from lanescope.core.cluster.reading.json_files import json_content, read_matrix, read_times
from lanescope.core.errors import RefusedError
from lanescope.core.profile_csv import ProfileCsv, nanoseconds
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.schema import TIME_LIMIT

# By the file's column, the database's.
_STEP_COLUMNS = {name: name.lower() for name in ("Step", "Type", "Index")}
_STEP_COLUMNS |= {name: key.removesuffix("_ns") for key, name in FIGURES.items()}


def output_digests(source: RankSource) -> list[Digest]:
    """One for each rank that it knows. The first has the faults. Raises RefusedError."""
    output = _Output(source.path)
    ops, links = (
        defaultdict[int | None, list[OpEntry]](list),
        defaultdict[int, list[LinkEntry]](list),
    )
    for op in output.entries.ops:
        ops[op.rank].append(op._replace(group=output.named(op.group)))
    for link in output.entries.links:
        links[link.source].append(link._replace(group=output.named(link.group)))
    groups = defaultdict[int, list[GroupId]](list)
    hashed = {op.group.ranks for of_rank in ops.values() for op in of_rank if op.group.hash}
    for group in output.groups:
        is_repeat = not group.hash and not group.role and group.ranks in hashed
        for rank in () if is_repeat else group.ranks:
            groups[rank].append(group)
    digests = []
    for rank in sorted(each for each in {*output.steps, *ops, *links} if each is not None):
        draft = Draft()
        draft.add_entries(ops[rank])
        draft.add_links(links[rank], are_global=True)
        for group in groups[rank]:
            if not any(group.hash and group.hash == own.hash for own in draft.groups):
                draft.group(own_group(group))
        rows = np.concatenate([records(STEP), *output.steps[rank]])
        digests.append(draft.finished(Digest(source, rank, steps=rows)))
    faults = output.entries.faults
    if not digests:
        raise faults[0] if faults else RefusedError(source.path, "empty_cluster_output")
    return [replace(digests[0], faults=tuple(faults)), *digests[1:]]


class _Output:
    def __init__(self, folder: Path) -> None:
        self.entries = Entries()
        self.steps = defaultdict[int, list[np.ndarray]](list)
        self.groups: dict[GroupId, None] = {}
        readers: dict[str, Callable[[Path], None]] = {
            "cluster_step_trace_time.csv": self._read_steps,
            "communication_group.json": self._read_groups,
            "cluster_communication.json": partial(
                read_times, entries=self.entries, of_cluster=True
            ),
            "cluster_communication_matrix.json": partial(
                read_matrix, entries=self.entries, of_cluster=True
            ),
            "cluster_analysis.db": self._read_database,
        }
        for name, read in readers.items():
            try:
                if (folder / name).exists():
                    read(folder / name)
            except RefusedError as fault:
                self.entries.faults.append(fault)
        self._by_hash = {group.hash: group for group in self.groups if group.hash}

    def named(self, group: GroupId) -> GroupId:
        """With its role and its ranks, where the list of groups has them."""
        known = self._by_hash.get(group.hash, group)
        return GroupId(group.hash, group.ranks or known.ranks, known.role or group.role)

    def _read_steps(self, path: Path) -> None:
        table = ProfileCsv(path, dict.fromkeys(_STEP_COLUMNS, ()), ("Type", "Index", "Computing"))
        rows, bad = list(table.rows()), int(table.ends_within_a_row())
        for row in rows[: len(rows) - bad]:
            try:
                self._add_step({_STEP_COLUMNS.get(key, key): cell for key, cell in row.items()})
            except (ValueError, KeyError):
                bad += 1
        self.entries.count_bad(path, bad)

    def _add_step(self, row: Row) -> None:
        if f"{row['type']}".lower() == STAGE:
            self.groups[GroupId(ranks=rank_set(row["index"]), role=STAGE)] = None
        else:
            figures = {key: _figure(row.get(key.removesuffix("_ns"))) for key in FIGURES}
            made = records(STEP, 1, step=step_number(row.get("step")), **figures)
            self.steps[rank_number(row["index"])].append(made)

    def _read_groups(self, path: Path) -> None:
        content = json_content(path)
        for each in listed(content.get("comm_group_parallel_info")):
            self._add_group(dict(mapping(each)))
        named = {group.ranks for group in self.groups if group.hash}
        for kind, role in (("collective", ""), ("p2p", "p2p")):
            for ranks in set(map(rank_set, listed(content.get(kind)))) - named:
                self.groups[GroupId(ranks=ranks, role=role)] = None

    def _add_group(self, row: Row) -> None:
        hashed, role = (f"{row.get(key) or ''}" for key in ("group_name", "pg_name"))
        self.groups[GroupId(hashed, rank_set(row.get("rank_set")), role)] = None

    def _read_database(self, path: Path) -> None:
        """It repeats the text files, where there are any."""
        stored = Entries(faults=self.entries.faults)
        if not self.steps:
            read_table(path, "ClusterStepTraceTime", stored, self._add_step)
        read_table(path, "CommunicationGroupMapping", stored, self._add_group)
        read_database(path, stored, of_cluster=True)
        self.entries.ops = self.entries.ops or stored.ops
        self.entries.links = self.entries.links or stored.links


def _figure(microseconds: object) -> int:
    if microseconds in (None, ""):
        return MISSING
    number = nanoseconds(f"{microseconds}")
    if number is None or abs(number) > TIME_LIMIT:
        raise ValueError(microseconds)
    return number
