"""One list from what was found on several devices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lanescope.core.analysis.request import Span
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.model import Place
from lanescope.core.findings.culprits import Culprit
from lanescope.core.findings.examination import Examination
from lanescope.core.findings.kinds import RULES, Kind
from lanescope.core.findings.ledger import Claim, Facts
from lanescope.core.tables.column import MISSING
from lanescope.core.trace.schema import NONE

# Shares of the time examined: under the first a finding is minor, and under the second unlisted.
_MAJOR, _LISTED = 0.02, 0.001
# A rank has a finding if it has this share of the worst rank's time.
_AFFECTED = 0.2
# A clock is off if it is this far from most, and so many times its own error.
_SKEW_NS, _SKEW_ERRORS = 500_000, 10
# What may lie behind a slow rank.
_STALLS = (Kind.GARBAGE_COLLECTION, Kind.DATA_LOADING)
# Each with the share of its lag to explain. The lag is taken from its longest gaps, those between
# steps included, and a synchronising call opens many short ones.
_REASONS = {
    **dict.fromkeys((Kind.FREQUENCY_DROP, *_STALLS, Kind.LATE_LAUNCH), 1 / 2),
    Kind.SYNCHRONIZATION: 1 / 3,
}


@dataclass(frozen=True)
class Finding:
    kind: Kind
    # The mean over all the devices examined, so that the findings add up.
    stake_ns: int
    is_minor: bool
    # On the device at fault, or the worst. The step and the facts are that device's too.
    place: Place
    step: int | None
    ranks: tuple[int, ...]
    facts: Facts
    # Whether most of its time is in that step.
    is_of_one_step: bool = False


def ranked(
    examinations: Sequence[Examination], culprits: Sequence[Culprit], cluster: Cluster | None
) -> list[Finding]:
    """By time at stake, but the minor ones last."""
    has_steps = cluster is not None and len(cluster.steps) > 1
    findings = [_of_culprit(examinations, *each, has_steps) for each in enumerate(culprits)]
    findings += (finding for kind in Kind for finding in _of_kind(examinations, kind))
    findings += _clock_skew(cluster) if cluster else ()
    return sorted(findings, key=lambda each: (each.is_minor, -each.stake_ns))


def _of_culprit(
    examinations: Sequence[Examination], number: int, culprit: Culprit, has_steps: bool
) -> Finding:
    place, facts = culprit.place, dict(culprit.facts)
    for own in examinations:
        if (
            culprit.kind == Kind.SLOW_RANK
            and own.place.source.path == place.source.path
            and own.place.device == place.device
        ):
            lag_ns = own.delays[number].total
            reasons = (each for each in own.claims if each.kind in _REASONS)
            fitting = (each for each in reasons if each.explains_ns > _REASONS[each.kind] * lag_ns)
            if claim := next(fitting, None):
                facts |= {"reason": claim.kind, "reason_time_ns": claim.explains_ns}
                place = _at(place, *claim.explained_at) if claim.kind in _STALLS else place
    total = sum(each.delays[number].total for each in examinations)
    is_of_one_step = has_steps and len(culprit.steps) == 1
    stake_ns = total // len(examinations) if examinations else sum(culprit.delays.values())
    return Finding(
        culprit.kind, stake_ns, False, place, culprit.step, culprit.ranks, facts, is_of_one_step
    )


def _of_kind(examinations: Sequence[Examination], kind: Kind) -> Iterator[Finding]:
    found = [(each, claim) for each in examinations for claim in each.claims if claim.kind == kind]
    if not found:
        return
    own, worst = max(found, key=lambda pair: _weight(pair[1]))
    if _weight(worst) < _LISTED * own.usual_ns and kind != Kind.OUTLIER_STEP:
        return
    total = sum(claim.time.total for _, claim in found)
    is_minor = total < _MAJOR * sum(each.usual_ns for each in examinations)
    if kind == Kind.FREQUENCY_DROP:  # a fault of the machine, even if a slow rank has its time
        is_minor = _weight(worst) < _MAJOR * own.usual_ns
    ranks = {
        each.place.rank for each, claim in found if _weight(claim) >= _AFFECTED * _weight(worst)
    }
    facts = {
        "time_ns": _weight(worst),
        "shared_ns": _weight(worst) - worst.time.total,
        "lag_ns": worst.explains_ns * (kind in _STALLS),
        "count": worst.count,
        "longest_ns": worst.longest_ns,
        "name": worst.name,
        "name_time_ns": worst.name_ns,
    }
    yield Finding(
        kind,
        total // len(examinations),
        is_minor or kind == Kind.WARM_UP,
        _at(own.place, worst.span, worst.slice),
        worst.step,
        tuple(sorted(rank for rank in ranks if rank is not None)),
        {**facts, **worst.facts},
        worst.is_of_one_step,
    )


def _at(place: Place, span: Span, slice_id: int) -> Place:
    return place._replace(span=span, slice=None if slice_id == NONE else slice_id)


def _weight(claim: Claim) -> int:
    return claim.time.total + claim.shared_ns * (claim.kind in RULES)


def _clock_skew(cluster: Cluster) -> Iterator[Finding]:
    """Against the clock that most ranks share, since the reference itself may be the odd one."""
    clocks = cluster.clocks
    members = np.flatnonzero(clocks.offset_ns != MISSING)
    if len(members) < 2:
        return
    offsets = clocks.offset_ns[members]
    offsets = offsets - (np.sort(offsets)[len(offsets) // 2] if len(offsets) > 2 else 0)
    is_off = np.abs(offsets) > np.maximum(_SKEW_NS, _SKEW_ERRORS * clocks.error_ns[members].clip(0))
    if is_off.any():
        worst = int(np.abs(offsets * is_off).argmax())
        member, ranks = int(members[worst]), cluster.ranks[members[is_off]]
        ops = cluster.ops[cluster.ops["member"] == member]
        facts = {
            "offset_ns": abs(int(offsets[worst])),
            "direction": "ahead" if offsets[worst] > 0 else "behind",
        }
        place = cluster.place(member, ops[0] if len(ops) else None)
        known = tuple(np.unique(ranks[ranks != MISSING]).tolist())
        yield Finding(Kind.CLOCK_SKEW, 0, False, place, None, known, facts)
