"""How far the ranks' clocks are apart. The ranks of a collective end it together."""

import heapq
from collections import defaultdict

import numpy as np

from lanescope.core.cluster.grouping import classes_of, medians, totals
from lanescope.core.cluster.matching.joining import Joining
from lanescope.core.cluster.model import Clocks
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# Some hundred ops for each rank give its median, and more would only take time.
_OPS_PER_RANK = 128
# A send may end before its data has arrived.
_POINT_TO_POINT_DOUBT = 10


def clocks_of(job: Joining) -> Clocks:
    ops, count = job.ops, len(job.digests)
    member, collective = ops["member"], ops["collective"]
    is_timed = (ops["start"] != 0) | (ops["slice"] != NONE)
    rows = np.flatnonzero((job.collectives["last"][collective] != NONE) & is_timed)
    matched = np.bincount(member[rows], minlength=count)
    rows = _thinned(job, rows)
    member, collective, end = member[rows], collective[rows], ops["end"][rows]
    collective, firsts = classes_of(collective)
    leader = firsts[collective]
    edges, of_edge = classes_of(member[leader], member, job.is_point_to_point[rows])
    ahead = medians(edges, end - end[leader])
    spread = medians(edges, np.abs(end - end[leader] - ahead), upper=True)
    doubt = (spread + 1000) / np.sqrt(np.bincount(edges))[edges]
    doubt *= np.where(job.is_point_to_point[rows], _POINT_TO_POINT_DOUBT, 1)
    columns = (each[of_edge].tolist() for each in (member[leader], member, ahead, doubt))
    offsets, reference = _spread_offsets(list(zip(*columns, strict=True)), count)
    is_tied = offsets[member] != MISSING
    aligned = np.where(is_tied, end - end[leader] - offsets[member] + offsets[member[leader]], 0)
    partners = np.maximum(np.bincount(collective)[collective] - 1, 1)
    apart = np.abs(aligned - (totals(collective, aligned)[collective] - aligned) // partners)
    errors = np.full(count, MISSING)
    errors[member[is_tied]] = medians(member, apart, upper=True)[is_tied]
    return Clocks(offsets, errors, matched, reference)


def _thinned(job: Joining, rows: Array) -> Array:
    """Whole collectives, evenly from each group."""
    groups = job.collectives["group"]
    order = np.argsort(groups, kind="stable")
    places = np.empty(len(groups), np.int64)
    places[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order])
    # An odd stride does not keep to one direction of sends and receives.
    strides = np.bincount(groups)[groups] // _OPS_PER_RANK | 1
    is_kept = (places % strides == 0)[job.ops["collective"][rows]]
    return rows[is_kept | job.is_point_to_point[rows]]


def _spread_offsets(edges: list[tuple[int, int, int, float]], count: int) -> tuple[Array, int]:
    """Along the surest paths from the first member of the largest set that collectives tie."""
    neighbours = defaultdict[int, list[tuple[int, int, float]]](list)
    for one, other, ahead, doubt in edges:
        neighbours[one].append((other, ahead, doubt))
        neighbours[other].append((one, -ahead, doubt))
    best, seen = dict[int, int](), set[int]()
    for root in sorted(neighbours):
        found, queue = dict[int, int](), [(0.0, root, 0)] * (root not in seen)
        while queue:
            so_far, member, offset = heapq.heappop(queue)
            if member not in found:
                found[member] = offset
                for other, ahead, doubt in neighbours[member]:
                    heapq.heappush(queue, (so_far + doubt, other, offset + ahead))
        seen |= found.keys()
        best = max(best, found, key=len)
    offsets = np.full(count, MISSING)
    offsets[list(best)] = list(best.values())
    return offsets, min(best, default=0)
