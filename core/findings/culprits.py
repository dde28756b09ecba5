"""The ranks and links that hold up a cluster, and what they cost one device."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import Cause, Place, SlowLink, SlowRank
from lanescope.core.findings.busy import frequency_drop
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Facts, Ledger, joined, longest, thinned
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE


@dataclass(frozen=True)
class Culprit:
    cluster: Cluster
    kind: Kind
    member: int
    place: Place
    step: int | None
    # Those in which it held up the job. With none, all.
    steps: tuple[int, ...]
    delays: Mapping[Cause, int]
    facts: Facts


def culprits_of(cluster: Cluster) -> list[Culprit]:
    """Ranks first. A rank that is slow for its link is listed as the link."""
    if len(cluster.digests) < 2:
        return []
    slow = [each for each in cluster.slow_ranks if each.is_slow]
    links = [culprit for link in cluster.slow_links for culprit in _of_link(cluster, link)]
    ends = {end for link in cluster.slow_links for end in (link.source, link.target)}
    slow = [each for each in slow if each.cause != Cause.LINK or each.rank not in ends]
    return [*(_of_rank(cluster, each) for each in slow), *links]


def place_of(subject: Subject) -> Place:
    return Place(subject.indexed.source, subject.indexed.rank, subject.device)


def member_at(cluster: Cluster, place: Place) -> int:
    keys = [(digest.source.path, digest.device) for digest in cluster.digests]
    return keys.index((place.source.path, place.device))


def claim_delays(ledger: Ledger, subject: Subject, culprits: Sequence[Culprit]) -> list[Intervals]:
    """For each culprit: on its own device the time by which it lagged, and elsewhere the wait.

    Both are the same stretch of the job's time, and no more than the delay that it caused.
    """
    if not culprits:
        return []
    cluster = culprits[0].cluster
    member = member_at(cluster, place_of(subject))
    starts, ends, awaited = _waits(cluster, member)
    is_passed_on = ~np.isin(
        awaited, [each.member for each in culprits if each.kind == Kind.SLOW_RANK]
    )
    exposed, found = ledger.device.communicating, []
    for culprit in culprits:
        steps, delay = _in_steps(ledger, culprit.steps), sum(culprit.delays.values())
        if culprit.kind == Kind.SLOW_LINK:
            found.append(_take(ledger, delay, exposed & steps))
        elif culprit.member == member:
            found.append(_take_lag(ledger, subject, culprit, steps))
            ledger.lagging = found[-1]
        else:
            choices = awaited == culprit.member, is_passed_on
            waits = (Intervals.union(starts[each], ends[each]) for each in choices)
            found.append(_take(ledger, delay, *(each & exposed & steps for each in waits)))
    return found


def _of_rank(cluster: Cluster, slow: SlowRank) -> Culprit:
    step = MISSING if slow.op is None else int(cluster.ops["step"][slow.op])
    return Culprit(
        cluster,
        Kind.SLOW_LINK if slow.cause == Cause.LINK else Kind.SLOW_RANK,
        slow.member,
        slow.place,
        None if step == MISSING else step,
        slow.steps,
        slow.by_cause,
        {
            "cause": slow.cause,
            "delay_ns": slow.delay_ns,
            "last": slow.last_count,
            "matched": slow.matched_count,
        },
    )


def _of_link(cluster: Cluster, link: SlowLink) -> Iterator[Culprit]:
    """Its place is the longest transfer of the rank that sends."""
    for member in np.flatnonzero(cluster.ranks == link.source)[:1].tolist():
        ops = cluster.ops[cluster.ops["member"] == member]
        transfers = cluster.collectives["transfer_ns"][ops["collective"]]
        place = cluster.place(member, ops[transfers.argmax()] if len(ops) else None)
        facts = {
            "cause": Cause.LINK,
            "target": link.target,
            "transport": link.transport,
            "speed": f"{link.gb_per_s:.3g}",
            "usual_speed": f"{link.usual_gb_per_s:.3g}",
            "delay_ns": link.delay_ns,
        }
        yield Culprit(
            cluster, Kind.SLOW_LINK, member, place, None, (), {Cause.LINK: link.delay_ns}, facts
        )


def _waits(cluster: Cluster, member: int) -> tuple[Array, Array, Array]:
    """When the member's ops waited for the last to arrive, and which member that was."""
    ops = cluster.ops[(cluster.ops["member"] == member) & (cluster.ops["collective"] != NONE)]
    collectives = cluster.collectives[ops["collective"]]
    awaited = cluster.ops["member"][collectives["last"]]
    waited = (collectives["last"] != NONE) & (awaited != member) & (ops["start"] != MISSING)
    return ops["start"][waited], (ops["end"] - collectives["transfer_ns"])[waited], awaited[waited]


def _in_steps(ledger: Ledger, steps: tuple[int, ...]) -> Intervals:
    turns = ledger.device.turns
    chosen = np.isin(turns.number, steps) | (turns.number == MISSING) | (not steps)
    return Intervals.union(turns.start[chosen], turns.end[chosen])


def _take(ledger: Ledger, budget: int, *choices: Intervals) -> Intervals:
    """From each choice in turn, until the budget is spent."""
    taken = []
    for time in choices:
        taken.append(ledger.take(thinned(time & ledger.unclaimed, budget)))
        budget -= taken[-1].total
    return joined(*taken)


def _take_lag(ledger: Ledger, subject: Subject, culprit: Culprit, steps: Intervals) -> Intervals:
    device, drop, delays = ledger.device, frequency_drop(subject), culprit.delays
    computing = [*([drop.suspects.within] if drop else []), device.computing]
    return joined(
        ledger.take(longest(device.idle & steps & ledger.unclaimed, delays.get(Cause.HOST, 0))),
        _take(ledger, delays.get(Cause.COMPUTE, 0), *(each & steps for each in computing)),
        _take(ledger, delays.get(Cause.LINK, 0), device.communicating & steps),
    )
