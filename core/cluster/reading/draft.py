"""Collects the groups, texts and communication entries of one digest."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from lanescope.core.cluster.digest import (
    LINK,
    OP,
    RECEIVE,
    TIMES,
    TRANSFER,
    Digest,
    OwnGroup,
    records,
)
from lanescope.core.cluster.reading.entries import GroupId, LinkEntry, OpEntry
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING

# Its type, the end of its group's hash, and its number in the group.
_HCCL_NAME = re.compile(r"(?:hcom_)?(\w+?)_+(\d{3})_(\d{1,15})(?:_\d+)?")
_KIND_NOISE = re.compile(r"^(hcom_|hccl|_)|_(base|coalesced|into_tensor\w*)$|[\W\d_]")
_HASH_ENDING = 3


def kind_of(name: str) -> str:
    """The same word for one type of op, however a library spells it."""
    kind = _KIND_NOISE.sub("", name.lower())
    return RECEIVE if kind == "recv" else kind


def hccl_parts(name: str) -> tuple[str, str, int]:
    """An op's kind, its group's key, and its sequence number."""
    found = _HCCL_NAME.fullmatch(name)
    return (kind_of(found[1]), found[2], int(found[3])) if found else (kind_of(name), "", MISSING)


class Draft:
    def __init__(self) -> None:
        self.ops = records(OP)
        self.groups: list[OwnGroup] = []
        self._texts: dict[str, int] = {}
        self._places: dict[OwnGroup, int] = {}
        self._transfers: list[tuple[int, ...]] = []
        self._links: list[tuple[int, ...]] = []

    def text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def group(self, group: OwnGroup) -> int:
        if group not in self._places:
            self._places[group] = len(self.groups)
            self.groups.append(group)
        return self._places[group]

    def name_hccl_ops(self, ops: Array, names: Sequence[str]) -> list[str]:
        """Returns the keys of their groups."""
        parts = [hccl_parts(name) for name in names]
        ops["name"] = [self.text(name) for name in names]
        ops["kind"] = [self.text(kind) for kind, _, _ in parts]
        ops["sequence"] = [sequence for _, _, sequence in parts]
        return [key for _, key, _ in parts]

    def add_entries(self, entries: Sequence[OpEntry]) -> None:
        """Each fills in the op of its name that starts nearest to it, or becomes an op."""
        by_name = defaultdict[int, list[int]](list)
        names, starts = self.ops["name"].tolist(), self.ops["start"].tolist()
        for row in np.argsort(self.ops["start"], kind="stable").tolist():
            by_name[names[row]].append(row)
        rows, added = [], list[OpEntry]()
        for entry in entries:
            if same := by_name.get(self.text(entry.name)):
                after = bisect_left(same, entry.start, key=starts.__getitem__)
                around = range(max(after - 1, 0), min(after + 1, len(same)))
                rows.append(same.pop(min(around, key=lambda n: abs(starts[same[n]] - entry.start))))
            else:
                rows.append(len(starts) + len(added))
                added.append(entry)
        self.ops = np.concatenate([self.ops, self._ops_of(added)])
        for column, times in zip(
            TIMES, zip(*(x.times for x in entries), strict=True), strict=False
        ):
            self.ops[column][rows] = times
        for row, group, entry in zip(rows, self.ops["group"][rows].tolist(), entries, strict=True):
            if not self.groups[group].hash:
                self.groups[group] = self.groups[group]._replace(hash=entry.group.hash)
            self._add_transfers(row, entry)

    def add_links(self, links: Iterable[LinkEntry], are_global: bool) -> None:
        known: dict[GroupId, int] = {}
        for link in links:
            if link.group not in known:
                known[link.group] = self.listed_group(link.group)
            texts = self.text(link.name), self.text(link.transport)
            codes = known[link.group], *texts, link.source, link.target, are_global
            self._links.append((link.step, link.bytes, link.transit_ns, *codes))

    def listed_group(self, group: GroupId) -> int:
        """The place of the one that has this hash or, without a hash, these ranks."""
        for place, own in enumerate(self.groups):
            if own.hash == group.hash if group.hash else own.ranks == group.ranks:
                return place
        key = group.hash[-_HASH_ENDING:]
        unhashed = [n for n, own in enumerate(self.groups) if own.key == key and not own.hash]
        if key and len(unhashed) == 1:
            return unhashed[0]
        return self.group(own_group(group))

    def finished(self, digest: Digest) -> Digest:
        order = np.argsort(self.ops["start"], kind="stable")
        transfers = np.array(self._transfers, TRANSFER)
        transfers["op"] = np.argsort(order)[transfers["op"]]
        return replace(
            digest,
            groups=tuple(self.groups),
            texts=tuple(self._texts),
            ops=self.ops[order],
            transfers=transfers,
            links=np.array(self._links, LINK),
        )

    def _ops_of(self, entries: Sequence[OpEntry]) -> Array:
        """Without a start, an op lies at time 0."""
        starts = [0 if each.start == MISSING else each.start for each in entries]
        ops = records(OP, len(entries), start=starts, step=[each.step for each in entries])
        ops["end"] = ops["start"] + np.array([max(each.elapsed, 0) for each in entries], np.int64)
        self.name_hccl_ops(ops, [each.name for each in entries])
        groups = {
            group: self.listed_group(group) for group in dict.fromkeys(x.group for x in entries)
        }
        ops["group"] = [groups[each.group] for each in entries]
        return ops

    def _add_transfers(self, row: int, entry: OpEntry) -> None:
        for transport, transfer in entry.by_transport.items():
            totals = transfer[:3]
            for packets in transfer.packets or [(MISSING, 0, 0)]:
                self._transfers.append((*totals, *packets, row, self.text(transport)))
                totals = 0, 0, transfer.large_ppm


def own_group(group: GroupId) -> OwnGroup:
    return OwnGroup(group.hash[-_HASH_ENDING:] or "?", group.role, group.ranks, group.hash)
