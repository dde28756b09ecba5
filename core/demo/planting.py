"""Scenarios with faults at seeded random places, to check that an analysis finds them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from lanescope.core.demo.model import SMALL_MODEL
from lanescope.core.demo.parallel import GroupRole
from lanescope.core.demo.program import kernels_in
from lanescope.core.demo.scenario import (
    ClockSkew,
    Fault,
    GarbageCollection,
    HostStall,
    RegressedKernel,
    ScalarReads,
    Scenario,
    SlowLink,
    SlowRank,
    Throttle,
)

PLANTED_STEPS = 4

_PAUSE_NS = (8_000_000, 30_000_000)
# From 1 ms to 5 minutes.
_SKEW_EXPONENTS = (6, 11.5)


def planted_scenario(
    seed: int, kind: type[Fault] | tuple[type[Fault], ...] = (), ranks: int = 4
) -> Scenario:
    """The small model with a fault of each kind, for a profile of `PLANTED_STEPS` steps.

    `planted(kind)` of the result tells where it is. While ranks last, each fault has its own.
    With no kind it is the healthy run of the seed, which differs in nothing but the faults.
    """
    healthy = Scenario(ranks, seed, model=SMALL_MODEL)
    random = Random(f"{seed}/faults")
    places = random.sample(range(ranks), ranks)
    kinds = kind if isinstance(kind, tuple) else (kind,)
    faults = (_plant(each, healthy, places[n % ranks], random) for n, each in enumerate(kinds))
    return replace(healthy, faults=tuple(faults))


def _plant(kind: type[Fault], healthy: Scenario, rank: int, random: Random) -> Fault:
    ring = healthy.layout.groups[rank][GroupRole.DATA].ranks
    sign = random.choice((-1, 1))
    neighbour = ring[(ring.index(rank) + sign) % len(ring)]
    # A pause before the first kernel would be outside what the device's timeline shows.
    step = random.randrange(1, PLANTED_STEPS)
    kernels = sorted({each.name for each in kernels_in(healthy.program(rank).compute_gradients)})
    makers: dict[type[Fault], Callable[[], Fault]] = {
        SlowRank: lambda: SlowRank(rank, random.uniform(1.2, 1.8)),
        SlowLink: lambda: SlowLink(rank, neighbour, random.uniform(2.5, 6)),
        Throttle: lambda: Throttle(rank, random.randrange(800, 1400, 50), step - 1),
        HostStall: lambda: HostStall(rank, step, random.randint(*_PAUSE_NS)),
        GarbageCollection: lambda: GarbageCollection(rank, step, random.randint(*_PAUSE_NS)),
        ScalarReads: lambda: ScalarReads(rank),
        ClockSkew: lambda: ClockSkew(rank, sign * int(10 ** random.uniform(*_SKEW_EXPONENTS))),
        RegressedKernel: lambda: RegressedKernel(random.choice(kernels), random.uniform(2, 4)),
    }
    return makers[kind]()
