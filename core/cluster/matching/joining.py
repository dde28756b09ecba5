"""Puts the digests' rows into arrays of the whole job, with its groups and its collectives."""

from collections.abc import Sequence

import numpy as np

from lanescope.core.cluster.digest import LINK, OP, STEP, TRANSFER, Digest, records
from lanescope.core.cluster.grouping import classes_of, commonest, split_by, totals
from lanescope.core.cluster.matching.collectives import Matcher
from lanescope.core.cluster.matching.groups import Joined, join_named, named
from lanescope.core.cluster.matching.streams import Stream, join_streams
from lanescope.core.cluster.model import COLLECTIVE
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

_TEXT_FIELDS = ("name", "kind", "transport")
_LARGEST_GROUP = 2**20


class Joining:
    """Each array gains `member`, and is in the order of members. Codes become the job's."""

    def __init__(self, digests: Sequence[Digest]) -> None:
        self.digests = list(digests)
        # By member; MISSING for a trace without a rank.
        self.ranks = np.array([MISSING if x.rank is None else x.rank for x in digests], np.int64)
        codes: dict[str, int] = {}
        self._codes = [
            np.array([*(codes.setdefault(text, len(codes)) for text in each.texts), NONE])
            for each in digests
        ]
        # What `name`, `kind` and `transport` are places in.
        self.texts = list(codes)
        self.step_rows = self._stacked("steps", STEP)
        # `collective` is a row of `collectives`. Every op has one, if only its own.
        self.ops = self._stacked("ops", OP, "collective")
        self.transfers = self._stacked("transfers", TRANSFER)
        firsts = np.cumsum([0, *(len(each.ops) for each in digests)])
        self.transfers["op"] += firsts[self.transfers["member"]].astype(np.int32)
        # `source` and `target` are ranks, or NONE where no file tells the rank.
        self.links = self._stacked("links", LINK)
        matcher = Matcher(self.ops, self.texts)
        self.is_point_to_point = matcher.is_point_to_point
        joined = self._join_groups(matcher)
        links = split_by(self.links["group"], len(joined))
        self.groups = named(joined, list(map(self._place_links, joined, links)))
        member_of = {rank: member for member, rank in enumerate(self.ranks.tolist())}
        for rows, of_links in zip(split_by(self.ops["group"], len(joined)), links, strict=True):
            members, starts = np.unique(self.ops["member"][rows], return_index=True)
            ends = zip(
                *(self.links[x][of_links].tolist() for x in ("source", "target")), strict=True
            )
            linked = ((member_of.get(a, NONE), member_of.get(b, NONE)) for a, b in ends)
            matcher.match(
                dict(zip(members.tolist(), np.split(rows, starts)[1:], strict=True)), linked
            )
        self.collectives = self._collect(matcher.leader)

    def _stacked(self, name: str, dtype: np.dtype[np.void], *more: str) -> Array:
        parts = [getattr(digest, name) for digest in self.digests]
        wider = np.dtype([*dtype.descr, *((field, "i4") for field in ("member", *more))])
        rows, first = np.zeros(sum(map(len, parts)), wider), 0
        as_bytes = rows.view(np.uint8).reshape(len(rows), wider.itemsize)[:, : dtype.itemsize]
        for member, part in enumerate(parts):
            own = slice(first, first := first + len(part))
            as_bytes[own] = part.view(np.uint8).reshape(len(part), dtype.itemsize)
            rows["member"][own] = member
            for field in set(_TEXT_FIELDS).intersection(dtype.names or ()):
                rows[field][own] = self._codes[member][part[field]]
        return rows

    def _join_groups(self, matcher: Matcher) -> list[Joined]:
        """Those that have ops or links come first."""
        firsts = np.cumsum([0, *(len(each.groups) for each in self.digests)])
        of_ops, of_links = (firsts[x["member"]] + x["group"] for x in (self.ops, self.links))
        rows = split_by(of_ops, firsts[-1])
        streams = [
            Stream(member, place, matcher.track(own), bool(matcher.is_point_to_point[own].all()))
            for member, digest in enumerate(self.digests)
            for place, group in enumerate(digest.groups)
            if not group.key and len(own := rows[firsts[member] + place])
        ]
        inferred = join_streams(streams, self.digests)
        is_used = np.bincount(np.append(of_ops, of_links), minlength=firsts[-1]) > 0

        def places(each: Joined) -> list[int]:
            return [firsts[member] + n for member, own in each.parts.items() for n in own]

        told = {each.known for each in inferred}
        joined = [
            x for x in join_named(self.digests) if x.known not in told or is_used[places(x)].any()
        ]
        joined += inferred
        joined.sort(key=lambda x: (not is_used[places(x)].any(), x.known.role, min(x.parts)))
        numbers = np.full(firsts[-1], NONE)
        for number, each in enumerate(joined):
            numbers[places(each)] = number
        self.ops["group"], self.links["group"] = numbers[of_ops], numbers[of_links]
        return joined

    def _place_links(self, group: Joined, rows: Array) -> tuple[int, ...]:
        """Turns places in the group into ranks. Returns all the ranks that it is known to have."""
        links, known = self.links, group.known.ranks
        local = rows[links["is_global"][rows] == 0]
        if len(local):
            ranks = np.append(known or self._ranks_by_place(links[local]), NONE)
            for end in ("source", "target"):
                links[end][local] = ranks[np.minimum(links[end][local], len(ranks) - 1)]
        seen = self.ranks[list(group.parts)], links["source"][rows], links["target"][rows]
        return known or tuple(x for x in np.unique(np.concatenate(seen)).tolist() if x >= 0)

    def _ranks_by_place(self, links: Array) -> Array:
        """A rank's own place is in most of its links. Groups are evenly spaced, as a rule."""
        count = min(int(max(links["source"].max(), links["target"].max())) + 1, _LARGEST_GROUP)
        members, starts = np.unique(links["member"], return_index=True)
        # Its copies to itself are in both lists, and a sender is in the first once more.
        places = np.array(
            [
                commonest(np.concatenate([x["source"], x["source"], x["target"]]))
                for x in np.split(links, starts[1:])
            ]
        ).clip(max=count - 1)
        ranks, found = np.maximum(self.ranks[members], NONE), np.full(count, NONE)
        found[places] = ranks
        if places[-1] > places[0]:
            stride = (ranks[-1] - ranks[0]) // (places[-1] - places[0])
        else:
            stride = len(self.digests[members[0]].groups) == 1 and ranks[0] == places[0]
        even = ranks[0] + (np.arange(count) - places[0]) * stride
        return even if stride > 0 and even[0] >= 0 and (even[places] == ranks).all() else found

    def _collect(self, leaders: Array) -> Array:
        ops, durations = self.ops, self.ops["end"] - self.ops["start"]
        firsts = np.flatnonzero(leaders == np.arange(len(ops)))
        ops["collective"] = numbers = firsts.searchsorted(leaders)
        counts = np.bincount(numbers, minlength=len(firsts))
        # All end together, so the shortest began last, whatever the clocks say.
        last = np.lexsort((durations, numbers))[np.cumsum(counts) - counts]
        fields = {name: ops[name][firsts] for name in ("group", "name", "step")}
        collectives = records(COLLECTIVE, len(firsts), count=counts, **fields)
        collectives["last"] = np.where(counts > 1, last, NONE)
        collectives["transfer_ns"] = durations[last]
        collectives["waited_ns"] = totals(numbers, durations - durations[last][numbers])
        self._name_unnamed(collectives, ops["kind"][firsts], ops["end"][firsts])
        return collectives

    def _name_unnamed(self, collectives: Array, kinds: Array, ends: Array) -> None:
        """A GPU's collective is named by its kind and its place in the group's step."""
        rows = np.flatnonzero(collectives["name"] == NONE)
        of_step, _ = classes_of(collectives["group"][rows], collectives["step"][rows])
        order = np.lexsort((ends[rows], of_step))
        rows, of_step = rows[order], of_step[order]
        places = np.arange(len(rows)) - of_step.searchsorted(of_step)
        names, firsts = classes_of(kinds[rows], places)
        collectives["name"][rows] = len(self.texts) + names
        self.texts += [f"{self.texts[kinds[rows[n]]]}_{places[n]}" for n in firsts.tolist()]
        unnamed = self.ops["name"] == NONE
        self.ops["name"][unnamed] = collectives["name"][self.ops["collective"][unnamed]]
