"""Ranks the ranks by how long they held up the job."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lanescope.core.cluster.blame.charges import charges_of
from lanescope.core.cluster.blame.excess import turns_of
from lanescope.core.cluster.blame.links import slow_groups_of, slow_links_of
from lanescope.core.cluster.grouping import medians, totals
from lanescope.core.cluster.matching.joining import Joining
from lanescope.core.cluster.model import Cause, Place, SlowGroup, SlowLink, SlowRank
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# A step is held up from this share of its time.
_SHARE = 0.02


class Verdict(NamedTuple):
    ranks: list[SlowRank]
    links: list[SlowLink]
    groups: list[SlowGroup]


def verdict_on(job: Joining, stages: Array, place: Callable[[int], Place]) -> Verdict:
    """A rank's delay is its excess over its peers, as far as it was late by it."""
    ops, count = job.ops, len(job.digests)
    member, collective, turns = ops["member"], ops["collective"], turns_of(job, stages)
    charges = charges_of(job, turns, stages)
    late = (medians(collective, charges.waited, upper=True) - charges.waited).clip(0)
    excess = turns.computing + turns.free
    delay = np.minimum(excess, totals(turns.of_op, late))
    delay[delay <= _SHARE * turns.duration] = 0
    for_compute = (delay * (turns.computing / np.maximum(excess, 1))).round().astype(np.int64)
    compute, host = (totals(turns.member, x, count) for x in (for_compute, delay - for_compute))

    durations = totals(turns.member, turns.duration, count)
    job_ns = float(durations.max(initial=0))
    links, groups = slow_links_of(job, job_ns), slow_groups_of(job, job_ns)
    on_links = {each.source: (each.delay_ns, each.target) for each in reversed(links)}
    on_links |= _ends_of(job, groups)

    last = job.collectives["last"][collective]
    counted = last == np.arange(len(ops)), last != NONE
    last_counts, matched = (np.bincount(member[each], minlength=count) for each in counted)
    charged, waited = (totals(member, each, count) for each in (charges.charged, charges.waited))
    cost = np.where(delay[turns.of_op] > 0, late, 0)
    op_bounds, turn_bounds = (x.searchsorted(np.arange(count + 1)) for x in (member, turns.member))
    ranks = []
    for n, digest in enumerate(job.digests):
        link_ns, peer = on_links.get(NONE if digest.rank is None else digest.rank, (0, None))
        by_cause = dict(zip(Cause, (int(compute[n]), int(host[n]), link_ns), strict=True))
        cause = max(by_cause, key=by_cause.__getitem__) if any(by_cause.values()) else None
        own, own_turns = slice(*op_bounds[n : n + 2]), slice(*turn_bounds[n : n + 2])
        # Where a rank has a fault beside its link, the place is that fault's.
        shown = Cause.COMPUTE if cost[own].any() else cause
        if shown == Cause.LINK:
            weights = job.collectives["transfer_ns"][collective[own]]
        else:
            weights = (cost if cause else charges.charged)[own]
        op = own.start + int(weights.argmax()) if weights.any() else None
        steps = turns.step[own_turns][delay[own_turns] > 0]
        ranks.append(
            SlowRank(
                member=n,
                rank=digest.rank,
                is_slow=cause is not None,
                cause=cause,
                charged_ns=int(charged[n]) + link_ns * _partners(job, op if link_ns else None),
                delay_ns=sum(by_cause.values()),
                by_cause=by_cause,
                waited_ns=int(waited[n]),
                last_count=int(last_counts[n]),
                matched_count=int(matched[n]),
                steps=tuple(steps[steps != MISSING].tolist()),
                op=None if op is None else int(op),
                place=place(n)._replace(span=_lead_up(job, op, charges.previous, shown)),
                peer=peer,
            )
        )
    ranks.sort(key=lambda each: (-each.delay_ns, -each.charged_ns))
    return Verdict(ranks, links, groups)


def _ends_of(job: Joining, groups: Sequence[SlowGroup]) -> dict[int, tuple[int, int | None]]:
    """By rank, the delay and the other end: the one rank that they share, else those of pairs."""
    sets = [job.groups[each.group].ranks for each in groups]
    shared = set(sets[0]).intersection(*sets) if sets else set()
    if len(shared) == 1:
        return {shared.pop(): (sum(each.delay_ns for each in groups), None)}
    both = zip(groups, sets, strict=True)
    return {ranks[0]: (each.delay_ns, ranks[1]) for each, ranks in both if len(ranks) == 2}


def _partners(job: Joining, op: int | None) -> int:
    return 0 if op is None else int(job.collectives["count"][job.ops["collective"][op]]) - 1


def _lead_up(
    job: Joining, op: int | None, previous: Array, cause: Cause | None
) -> tuple[int, int] | None:
    """From the rank's previous collective, or its step's start, to the end of the op."""
    if op is None:
        return None
    row = job.ops[op]
    digest, start = job.digests[row["member"]], int(row["start"])
    if previous[op] != NONE:
        earlier = [int(job.ops["end"][previous[op]])]
    else:
        earlier = digest.steps["start"][digest.steps["step"] == row["step"]].tolist()
    known = [each for each in earlier if each != MISSING and cause != Cause.LINK]
    return min([start, *known]), int(row["end"])
