"""One list from the claims on several devices."""

from collections.abc import Sequence
from dataclasses import dataclass

from lanescope.core.findings.examination import Examination
from lanescope.core.findings.kinds import FAULTS, HINTS, Kind
from lanescope.core.findings.ledger import Claim

# In percent of the time examined: under the first a finding is minor, and under the second unlisted.
_MAJOR_PERCENT, _LISTED_PERCENT = 2, 0.1
# A rank has a finding if it has this share of the worst rank's time.
_AFFECTED = 0.2


@dataclass(frozen=True)
class Finding:
    # The mean over all the devices examined, so that the findings add up.
    stake_ns: int
    share_percent: float
    # The device that the evidence and the place are of: the one at fault, or the worst.
    examination: Examination
    claim: Claim
    ranks: tuple[int, ...]

    @property
    def kind(self) -> Kind:
        return self.claim.kind

    @property
    def is_minor(self) -> bool:
        is_small = self.share_percent < _MAJOR_PERCENT and self.kind not in FAULTS
        return is_small or self.kind == Kind.WARM_UP


def ranked(examinations: Sequence[Examination]) -> list[Finding]:
    """By time at stake, but the minor ones last."""
    groups: dict[object, list[tuple[Examination, Claim]]] = {}
    for examination in examinations:
        for claim in examination.claims:
            groups.setdefault((claim.kind, claim.about), []).append((examination, claim))
    window_ns = sum(each.window_ns for each in examinations)
    findings = filter(_is_listed, (_merged(each, len(examinations), window_ns) for each in groups.values()))
    return sorted(findings, key=lambda each: (each.is_minor, -each.stake_ns))


def _merged(claims: list[tuple[Examination, Claim]], devices: int, window_ns: int) -> Finding:
    total = sum(claim.time.total for _, claim in claims)
    at_fault = [pair for pair in claims if pair[1].is_at_fault] or claims
    examination, worst = max(at_fault, key=lambda pair: _weight(pair[1]))
    ranks = {
        each.indexed.rank for each, claim in at_fault if _weight(claim) >= _AFFECTED * _weight(worst)
    }
    known = tuple(sorted(rank for rank in ranks if rank is not None))
    return Finding(total // devices, 100 * total / window_ns, examination, worst, known)


def _weight(claim: Claim) -> int:
    return claim.time.total + claim.shared_ns * (claim.kind in FAULTS + HINTS)


def _is_listed(finding: Finding) -> bool:
    if finding.kind in (*FAULTS, Kind.OUTLIER_STEP):
        return True
    return 100 * _weight(finding.claim) >= _LISTED_PERCENT * finding.examination.window_ns
