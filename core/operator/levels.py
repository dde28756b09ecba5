"""How each unit stands among the others of its kind, on a scale from 0 to 10."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lanescope.core.operator.by_unit import unit_kind
from lanescope.core.operator.model import Number, UnitOccupancy

HIGHEST_LEVEL = 10
# Level 0 starts long before, and the exponential would overflow.
_LOWEST_Z = -100


class Metric(NamedTuple):
    """Its texts are `occupancy.metric.<name>` and `occupancy.tip.<name>`."""

    name: str
    # Of UnitOccupancy.
    attribute: str

    def of(self, unit: UnitOccupancy | None) -> Number:
        return getattr(unit, self.attribute) if unit else None


CYCLES = Metric("cycles", "cycles")
THROUGHPUT = Metric("throughput", "moved_bytes")
HIT_RATE = Metric("l2cache_hit_rate", "hit_percent")
SIMT = Metric("simt_instructions", "simt_instructions")
METRICS = CYCLES, THROUGHPUT, HIT_RATE, SIMT


class Peers(NamedTuple):
    """One metric over all units of one kind that have a value."""

    least: float
    most: float
    mean: float
    deviation: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Peers":
        # `statistics` is exact: rounding must not set equal values apart.
        deviation = statistics.stdev(values) if len(values) > 1 else 0
        return cls(min(values), max(values), statistics.mean(values), deviation)

    def level(self, value: float) -> int:
        if not self.deviation:
            return 0
        z = max((value - self.mean) / self.deviation, _LOWEST_Z)
        return math.floor(HIGHEST_LEVEL / (1 + math.exp(-z)))


def peers_by_kind(units: Sequence[UnitOccupancy], metric: Metric) -> dict[str, Peers]:
    values: defaultdict[str, list[float]] = defaultdict(list)
    for each in units:
        if (value := metric.of(each)) is not None:
            values[unit_kind(each.unit)].append(value)
    return {kind: Peers.of(found) for kind, found in values.items()}


def levels(units: Sequence[UnitOccupancy], metric: Metric) -> list[int | None]:
    peers = peers_by_kind(units, metric)
    return [
        None if (value := metric.of(each)) is None else peers[unit_kind(each.unit)].level(value)
        for each in units
    ]
