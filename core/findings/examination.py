"""Divides one device's time among the causes."""

from collections.abc import Callable
from dataclasses import dataclass

from lanescope.core.analysis.subject import Subject
from lanescope.core.findings import busy, idle, steps
from lanescope.core.findings.device import device_time
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Claim, Ledger
from lanescope.core.findings.rules import claim_rule
from lanescope.core.trace.loading import IndexedRank


@dataclass(frozen=True)
class Examination:
    indexed: IndexedRank
    device: str | None
    window_ns: int
    claims: list[Claim]


def examine(
    subject: Subject, claim_for_cluster: Callable[[Ledger], None] | None = None
) -> Examination:
    """For a subject that has work. Raises RefusedError or SourceChangedError."""
    ledger = Ledger(device_time(subject))
    if ledger.device.window.total:
        if claim_for_cluster:
            claim_for_cluster(ledger)
        _claim_own(ledger, subject)
    return Examination(subject.indexed, subject.device, ledger.device.window.total, ledger.claims)


def _claim_own(ledger: Ledger, subject: Subject) -> None:
    busy.claim_frequency_drop(ledger, subject)
    ledger.claim(Kind.GARBAGE_COLLECTION, idle.garbage_collection(subject))
    ledger.claim(Kind.DATA_LOADING, idle.data_loading(subject))
    steps.claim_warm_up(ledger, subject)
    steps.claim_outlier_steps(ledger)
    ledger.claim(Kind.SYNCHRONIZATION, idle.synchronization(subject))
    for kind in (Kind.ONLINE_COMPILATION, Kind.AFFINITY_OPTIMIZER, Kind.AICPU, Kind.FUSION):
        claim_rule(ledger, subject, kind)
    busy.claim_tiny_kernels(ledger, subject)
    claim_rule(ledger, subject, Kind.AFFINITY_API)
    ledger.claim(Kind.LATE_LAUNCH, idle.late_launch(subject))
    claim_rule(ledger, subject, Kind.FREQUENT_ACLNN)
    ledger.claim(Kind.OTHER_IDLE, idle.other_idle(subject))
    ledger.claim(Kind.EXPOSED_COMMUNICATION, busy.exposed_communication(subject))
    ledger.claim(Kind.EXPOSED_COPIES, busy.exposed_copies(subject))
