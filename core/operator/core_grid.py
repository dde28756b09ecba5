"""One metric of every unit, arranged by core, with the cores that stayed idle."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from lanescope.core.operator.by_unit import in_order, unit_kind
from lanescope.core.operator.comparing import paired
from lanescope.core.operator.levels import Metric, Peers, peers_by_kind
from lanescope.core.operator.model import Number, UnitOccupancy

_UNITS_OF_A_CORE = "cube0", "vector0", "vector1"


class Standing(Enum):
    """Level 0 stands for the first two, which are nothing alike."""

    EQUAL = "equal"
    FAR_BELOW = "far_below"
    BELOW = "below"
    NEAR = "near"
    ABOVE = "above"
    UNKNOWN = "unknown"
    IDLE = "idle"

    @classmethod
    def of_level(cls, level: int) -> "Standing":
        return (cls.FAR_BELOW, cls.BELOW, cls.NEAR, cls.ABOVE)[min((level + 2) // 3, 3)]


class Tile(NamedTuple):
    unit: str
    standing: Standing
    value: Number = None
    baseline: Number = None
    # Only where the units of its kind differ.
    level: int | None = None


class CoreGrid(NamedTuple):
    metric: Metric
    # In ascending order.
    cores: dict[int, list[Tile]]
    # By kind of unit.
    peers: dict[str, Peers]
    is_compared: bool

    @property
    def busy_cores(self) -> int:
        return sum(
            any(tile.standing != Standing.IDLE for tile in tiles) for tiles in self.cores.values()
        )


def core_grid(
    metric: Metric,
    units: Sequence[UnitOccupancy],
    baseline: Sequence[UnitOccupancy] | None,
    chip_cores: int,
) -> CoreGrid:
    """Idle cores take the lowest free ids, until there are `chip_cores`. None is ever dropped."""
    peers = peers_by_kind(units, metric)
    found: defaultdict[int, defaultdict[str, list[Tile]]] = defaultdict(lambda: defaultdict(list))
    for own, other in paired(units, baseline or (), lambda each: (each.core, each.unit)):
        either = own or other
        assert either
        tile = _tile(own, metric, peers) if own else Tile(either.unit, Standing.IDLE)
        found[either.core][either.unit].append(tile._replace(baseline=metric.of(other)))
    free = [core for core in range(chip_cores) if core not in found]
    cores = {
        core: [
            tile
            for unit in in_order([*_UNITS_OF_A_CORE, *found[core]])
            for tile in found[core][unit] or [Tile(unit, Standing.IDLE)]
        ]
        for core in sorted([*found, *free[: max(chip_cores - len(found), 0)]])
    }
    return CoreGrid(metric, cores, peers, baseline is not None)


def _tile(unit: UnitOccupancy, metric: Metric, peers: dict[str, Peers]) -> Tile:
    if (value := metric.of(unit)) is None:
        return Tile(unit.unit, Standing.UNKNOWN)
    kind = peers[unit_kind(unit.unit)]
    if not kind.deviation:
        return Tile(unit.unit, Standing.EQUAL, value)
    level = kind.level(value)
    return Tile(unit.unit, Standing.of_level(level), value, level=level)
