"""What goes wrong in the job. The simulation asks here wherever a fault could act.

Steps count from the first one profiled, which is 0.
"""

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import TypeVar

from lanescope.core.demo.hardware import NOMINAL_MHZ
from lanescope.core.demo.model import DEMO_MODEL, Model, training_step
from lanescope.core.demo.parallel import Layout, layout_of
from lanescope.core.demo.program import TrainingStep


@dataclass(frozen=True)
class SlowRank:
    """Every kernel takes `factor` times as long, at the full clock."""

    rank: int
    factor: float


@dataclass(frozen=True)
class SlowLink:
    """What `rank` sends to `destination` takes `factor` times as long."""

    rank: int
    destination: int
    factor: float


@dataclass(frozen=True)
class Throttle:
    """A device whose cores run slowly from `step` on."""

    rank: int
    mhz: int
    step: int = 0


@dataclass(frozen=True)
class HostStall:
    """A batch that comes late."""

    rank: int
    step: int
    duration_ns: int


@dataclass(frozen=True)
class GarbageCollection:
    """Python pauses as the forward pass begins."""

    rank: int
    step: int
    duration_ns: int


@dataclass(frozen=True)
class ScalarReads:
    """The host waits for the device after every layer of the forward pass."""

    rank: int


@dataclass(frozen=True)
class ClockSkew:
    """A clock that is ahead of the others by `offset_ns`."""

    rank: int
    offset_ns: int


@dataclass(frozen=True)
class RegressedKernel:
    """The kernels of this name take `factor` times as long on every rank."""

    name: str
    factor: float


RankFault = SlowRank | SlowLink | Throttle | HostStall | GarbageCollection | ScalarReads | ClockSkew
Fault = RankFault | RegressedKernel

_Kind = TypeVar("_Kind", bound=Fault)


@dataclass(frozen=True)
class Scenario:
    """Without faults, a healthy job.

    Calls and kernels always vary in length. By up to the share `jitter`, chips also differ from
    each other, and transfers vary.
    """

    ranks: int
    seed: int = 0
    faults: tuple[Fault, ...] = ()
    model: Model = DEMO_MODEL
    jitter: float = 0.015

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.ranks)

    def planted(self, kind: type[_Kind], rank: int | None = None) -> list[_Kind]:
        """The faults of a kind: all, or those that act on `rank`."""
        return [
            fault
            for fault in self.faults
            if isinstance(fault, kind) and (rank is None or getattr(fault, "rank", rank) == rank)
        ]

    def program(self, rank: int) -> TrainingStep:
        reads_scalars = bool(self.planted(ScalarReads, rank))
        return training_step(self.model, self.layout, self.layout.stage(rank), reads_scalars)

    def core_mhz(self, rank: int, step: int) -> int:
        limits = (each.mhz for each in self.planted(Throttle, rank) if each.step <= step)
        return min(limits, default=NOMINAL_MHZ)

    def pause_ns(self, kind: type[HostStall | GarbageCollection], rank: int, step: int) -> int:
        pauses: list[HostStall | GarbageCollection] = self.planted(kind, rank)
        return sum(each.duration_ns for each in pauses if each.step == step)

    def link_slowdown(self, rank: int, destination: int) -> float:
        links = self.planted(SlowLink, rank)
        return prod(each.factor for each in links if each.destination == destination)

    def clock_offset_ns(self, rank: int) -> int:
        return sum(each.offset_ns for each in self.planted(ClockSkew, rank))


def demo_scenario(ranks: int) -> Scenario:
    """The faults are on the first two ranks, which are the ones on screen at the start.

    Saved views are filed under a trace's content, so the default demo's must stay as it is.
    """
    faults = (Throttle(rank=1, mhz=1450), HostStall(rank=0, step=1, duration_ns=13_000_000))
    return Scenario(ranks, faults=faults, jitter=0)
