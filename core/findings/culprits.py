"""The ranks and links that hold up a cluster, and what they cost one device."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import Cause, Place, SlowRank
from lanescope.core.findings.busy import frequency_drop
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Facts, Ledger, joined, longest, thinned
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE


@dataclass(frozen=True)
class Culprit:
    kind: Kind
    member: int
    ranks: tuple[int, ...]
    place: Place
    step: int | None
    # Those in which it held up the job. With none, all.
    steps: tuple[int, ...]
    delays: Mapping[Cause, int]
    facts: Facts


class Blame(NamedTuple):
    """All that the examination of one device needs to know of the others."""

    culprits: Sequence[Culprit]
    member: int
    # Three rows: from when to when its ops waited for the last to arrive, and for which member.
    waits: Array

    @property
    def key(self) -> tuple[object, ...]:
        told = [(x.kind, x.member, x.steps, x.delays) for x in self.culprits]
        return told, self.member, hashlib.sha256(self.waits.tobytes()).digest()


def culprits_of(cluster: Cluster) -> Iterator[Culprit]:
    """Ranks, then links. Each takes a pass over all ops."""
    if len(cluster.digests) < 2:
        return
    slow = [each for each in cluster.slow_ranks if each.is_slow]
    for each in slow:
        yield from _of_rank(cluster, each)
    for link in cluster.slow_links:
        speeds = {"speed": f"{link.gb_per_s:.3g}", "usual_speed": f"{link.usual_gb_per_s:.3g}"}
        form = "from" if link.target is None else "between"
        facts = {"form": form, "target": link.target, "transport": link.transport, **speeds}
        is_sender = cluster.ranks[cluster.ops["member"]] == link.source
        yield _of_transfers(cluster, is_sender, (link.source,), link.delay_ns, facts)
    # Where no file tells of links, the slow groups may have one rank in common.
    by_link = [each for each in slow if each.by_cause[Cause.LINK] and cluster.slow_groups]
    for each in by_link:
        is_own, delay = cluster.ops["member"] == each.member, each.by_cause[Cause.LINK]
        facts = {"form": "rank" if each.peer is None else "pair", "target": each.peer}
        yield _of_transfers(cluster, is_own, (each.rank or 0,), delay, facts)
    for place, factor, delay in cluster.slow_groups:
        group = cluster.groups[place]
        if not any(each.rank in group.ranks for each in by_link):
            facts = {"form": "group", "group": group.name, "factor": f"{factor:.1f}"}
            yield _of_transfers(cluster, cluster.ops["group"] == place, group.ranks, delay, facts)


def place_of(subject: Subject) -> Place:
    return Place(subject.indexed.source, subject.indexed.rank, subject.device)


def member_at(cluster: Cluster, place: Place) -> int:
    keys = [(digest.source.path, digest.device) for digest in cluster.digests]
    return keys.index((place.source.path, place.device))


def blame_on(cluster: Cluster, culprits: Sequence[Culprit], place: Place) -> Blame:
    member = member_at(cluster, place)
    ops = cluster.ops[slice(*cluster.ops["member"].searchsorted([member, member + 1]))]
    collectives = cluster.collectives[ops["collective"]]
    awaited = cluster.ops["member"][collectives["last"]]
    waited = (collectives["last"] != NONE) & (awaited != member) & (ops["start"] != MISSING)
    waits = np.stack([ops["start"], ops["end"] - collectives["transfer_ns"], awaited])
    return Blame(culprits, member, waits[:, waited])


def claim_delays(ledger: Ledger, subject: Subject, blame: Blame) -> list[Intervals]:
    """For each culprit: on its own device the time by which it lagged, and elsewhere the wait.

    Both are the same stretch of the job's time, and no more than the delay that it caused.
    """
    culprits, member, (starts, ends, awaited) = blame
    exposed, found = ledger.device.communicating, []

    def waits_for(*members: int) -> Intervals:
        chosen = np.isin(awaited, members)
        return Intervals.union(starts[chosen], ends[chosen]) & exposed

    # A wait may be for a rank that itself waited, or be hidden and push its transfer into the open.
    others = exposed - waits_for(*(x.member for x in culprits if x.kind == Kind.SLOW_RANK))
    passed_on = others & Intervals.union(starts, ends)
    for culprit in culprits:
        steps, delay = _in_steps(ledger, culprit.steps), sum(culprit.delays.values())
        if culprit.kind == Kind.SLOW_LINK:
            found.append(_take(ledger, delay, exposed & steps))
        elif culprit.member == member:
            found.append(_take_lag(ledger, subject, culprit, steps))
            ledger.lagging = found[-1]
        else:
            choices = waits_for(culprit.member), passed_on, others
            found.append(_take(ledger, delay, *(each & steps for each in choices)))
    return found


def _of_rank(cluster: Cluster, slow: SlowRank) -> Iterator[Culprit]:
    """Unless only its link is slow."""
    delays = {cause: slow.by_cause[cause] for cause in (Cause.COMPUTE, Cause.HOST)}
    if not any(delays.values()):
        return
    facts = {
        "cause": max(delays, key=delays.__getitem__),
        "delay_ns": sum(delays.values()),
        "last": slow.last_count,
        "matched": slow.matched_count,
    }
    ranks, step = () if slow.rank is None else (slow.rank,), _step_of(cluster, slow.op)
    place = slow.place
    if slow.op is not None:
        place = cluster.place(slow.member, cluster.ops[slow.op])._replace(span=place.span)
    yield Culprit(Kind.SLOW_RANK, slow.member, ranks, place, step, slow.steps, delays, facts)


def _of_transfers(
    cluster: Cluster, is_slow: Array, ranks: tuple[int, ...], delay_ns: int, facts: Facts
) -> Culprit:
    """Its place is the longest transfer of the flagged ops."""
    rows = np.flatnonzero(is_slow)
    transfers = cluster.collectives["transfer_ns"][cluster.ops["collective"][rows]]
    op = int(rows[transfers.argmax()]) if len(rows) else None
    member = 0 if op is None else int(cluster.ops["member"][op])
    place = cluster.place(member, None if op is None else cluster.ops[op])
    facts = {**facts, "cause": Cause.LINK, "delay_ns": delay_ns, "source": min(ranks, default=None)}
    delays = {Cause.LINK: delay_ns}
    return Culprit(Kind.SLOW_LINK, member, ranks, place, _step_of(cluster, op), (), delays, facts)


def _step_of(cluster: Cluster, op: int | None) -> int | None:
    return (
        None if op is None or cluster.ops["step"][op] == MISSING else int(cluster.ops["step"][op])
    )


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
        ledger.take(longest(device.idle & steps & ledger.unclaimed, delays[Cause.HOST])),
        _take(ledger, delays[Cause.COMPUTE], *(each & steps for each in computing)),
    )
