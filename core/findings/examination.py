"""Divides one device's time among the causes."""

from dataclasses import dataclass

from lanescope.core.analysis.device_time.intervals import Intervals
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.model import Place
from lanescope.core.compare.sides import has_device_work
from lanescope.core.findings import busy, idle, steps
from lanescope.core.findings.culprits import Blame, claim_delays, place_of
from lanescope.core.findings.device import device_time
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ledger import Claim, Ledger
from lanescope.core.findings.rules import claim_rule


@dataclass(frozen=True)
class Examination:
    # The device, without a time.
    place: Place
    platform: Platform
    window_ns: int
    # What each of the cluster's culprits cost it.
    delays: list[Intervals]
    claims: list[Claim]

    @property
    def usual_ns(self) -> int:
        """Without warm-up, beside which everything else could look small."""
        return self.window_ns - sum(x.time.total for x in self.claims if x.kind == Kind.WARM_UP)


def examine(subject: Subject, blame: Blame | None = None) -> Examination | None:
    """None if the device has no work. Raises RefusedError or SourceChangedError."""
    if not has_device_work(subject):
        return None
    ledger = Ledger(device_time(subject))
    place, window = place_of(subject), ledger.device.window
    if not window.total:
        return None
    delays = claim_delays(ledger, subject, blame) if blame else []
    _claim_own(ledger, subject)
    return Examination(place, subject.platform, window.total, delays, ledger.claims)


def _claim_own(ledger: Ledger, subject: Subject) -> None:
    if drop := busy.frequency_drop(subject):
        suspects, most, least, lane = drop
        ledger.claim(Kind.FREQUENCY_DROP, suspects, most=most, least=least, lane=lane)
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
    busy.claim_exposed_communication(ledger, subject)
    ledger.claim(Kind.EXPOSED_COPIES, busy.exposed_copies(subject))
