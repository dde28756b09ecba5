"""What goes wrong in the job. The simulation asks here wherever a fault could act."""

from dataclasses import dataclass

from lanescope.core.demo.hardware import NOMINAL_MHZ


@dataclass(frozen=True)
class Throttle:
    """A device whose cores run slowly."""

    rank: int
    mhz: int


@dataclass(frozen=True)
class HostStall:
    """A batch that comes late. Steps count from the first one profiled, which is 0."""

    rank: int
    step: int
    duration_ns: int


@dataclass(frozen=True)
class Scenario:
    """Without faults, a healthy job."""

    ranks: int
    seed: int = 0
    throttles: tuple[Throttle, ...] = ()
    stalls: tuple[HostStall, ...] = ()

    def core_mhz(self, rank: int) -> int:
        limits = (throttle.mhz for throttle in self.throttles if throttle.rank == rank)
        return min(limits, default=NOMINAL_MHZ)

    def stall_ns(self, rank: int, step: int) -> int:
        return sum(s.duration_ns for s in self.stalls if (s.rank, s.step) == (rank, step))


def demo_scenario(ranks: int) -> Scenario:
    """The faults are on the first two ranks, which are the ones on screen at the start."""
    return Scenario(
        ranks,
        throttles=(Throttle(rank=1, mhz=1450),),
        stalls=(HostStall(rank=0, step=1, duration_ns=13_000_000),),
    )
