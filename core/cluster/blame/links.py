"""Finds links that are slower than others that carry the same."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from lanescope.core.cluster.grouping import classes_of, medians, totals
from lanescope.core.cluster.matching.joining import Joining
from lanescope.core.cluster.model import SlowGroup, SlowLink
from lanescope.core.native.compiler import Array
from lanescope.core.trace.schema import NONE

# A transfer is slow from this many times the usual. A link is, from this share of the job's time.
_FACTOR, _SHARE = 1.6, 0.01
# The first stays within a chip, and the second repeats the links within a server.
_NO_LINKS = ("LOCAL", "SDMA")


def slow_links_of(job: Joining, job_ns: float) -> list[SlowLink]:
    """Worst first. Without a matrix, only the rank is known."""
    if len(job.links):
        rows = job.links[job.links["source"] != job.links["target"]]
        ends, alike = (rows["source"], rows["target"]), (rows["step"], rows["name"])
    else:
        rows, ops = job.transfers, job.ops[job.transfers["op"]]
        ends = job.ranks[rows["member"]], np.full(len(rows), NONE)
        alike = ops["step"], ops["kind"]
    no_links = [n for n, text in enumerate(job.texts) if text in _NO_LINKS]
    kept = (rows["bytes"] > 0) & (rows["transit_ns"] > 0) & ~np.isin(rows["transport"], no_links)
    source, target, size, time, transport, *rest = (
        each[kept] for each in (*ends, rows["bytes"], rows["transit_ns"], rows["transport"], *alike)
    )
    peers, _ = classes_of(transport, np.log2(size).round(), *rest)
    usual = size / medians(peers, size / time, upper=True)
    slow = np.flatnonzero((time > _FACTOR * usual) & (source >= 0))
    links, firsts = classes_of(source[slow], target[slow], transport[slow])
    sums = (np.bincount(links, each[slow]).tolist() for each in (size, time, usual))
    found = [
        SlowLink(
            int(source[row]),
            None if target[row] == NONE else int(target[row]),
            job.texts[transport[row]],
            sent / took,
            sent / expected,
            round(took - expected),
        )
        for row, sent, took, expected in zip(slow[firsts].tolist(), *sums, strict=True)
        if took - expected > _SHARE * job_ns
    ]
    return list(_merged(sorted(found, key=lambda each: -each.delay_ns)))


def _merged(links: list[SlowLink]) -> Iterator[SlowLink]:
    """Several slow links with one end in common are that rank's. They run side by side."""
    while links:
        pairs = {frozenset((each.source, each.target)) for each in links}
        counts = Counter(end for pair in pairs for end in pair if end is not None)
        worst = links[0]
        rank = max(worst[:2], key=lambda end: counts[end] if end is not None else 0)
        if rank is not None and counts[rank] > 1:
            yield worst._replace(source=rank, target=None)
            links = [each for each in links if rank not in each[:2]]
        else:
            yield worst
            links = [each for each in links if set(each[:2]) != set(worst[:2])]


def slow_groups_of(job: Joining, job_ns: float) -> list[SlowGroup]:
    """For profiles that know nothing of links. Worst first."""
    if len(job.links) or len(job.transfers):
        return []
    is_whole = np.array([each.is_complete for each in job.groups], np.bool_)
    rows = job.collectives[job.collectives["last"] != NONE]
    rows = rows[is_whole[rows["group"]]]
    turns, firsts = classes_of(rows["group"], rows["step"])
    group, time = rows["group"][firsts], totals(turns, rows["transfer_ns"])
    last = job.ops[rows["last"]]
    roles: Array = np.unique([each.role for each in job.groups], return_inverse=True)[1]
    kinds = np.where(job.is_point_to_point[rows["last"]], NONE, last["kind"])
    carried = (
        totals(turns, x.astype(np.int64)) for x in (last["bytes"].clip(0), kinds, rows["count"])
    )
    peers, _ = classes_of(rows["step"][firsts], roles[group], np.bincount(turns), *carried)
    usual = medians(peers, time)
    slow = time > _FACTOR * usual
    took, expected = (totals(group[slow], each[slow], len(job.groups)) for each in (time, usual))
    found = np.flatnonzero(took - expected > _SHARE * job_ns).tolist()
    groups = (
        SlowGroup(n, took[n] / max(expected[n], 1), int(took[n] - expected[n])) for n in found
    )
    return sorted(groups, key=lambda each: -each.delay_ns)
