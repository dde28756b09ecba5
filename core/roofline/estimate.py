"""An operator's roofline where none is stored, from its sums of operations and bytes."""

from lanescope.core.operator.model import Number, Roof, RoofChart, Work
from lanescope.core.operator.operator import Operator
from lanescope.core.roofline.chips import Chip
from lanescope.core.roofline.counts import operations, work_of


def work_to_estimate(operator: Operator) -> Work | None:
    """None where a roofline is stored."""
    stored = operator.roofline
    return None if stored and any(chart.roofs for chart in stored.charts) else work_of(operator)


def estimated_chart(work: Work, duration_us: Number, chip: Chip | None) -> RoofChart:
    """The bytes include cache hits, so the roof is L2's. Without a chip there is only the point."""
    count = operations(work)
    intensity, tops_s = _quotient(count, work.moved_bytes), _quotient(count, duration_us, 1e6)
    # As in a stored roofline, the peaks of the units that worked add up.
    units = {}
    if work.cube_operations:
        units["Cube FP16"] = chip.cube_tops_s if chip else None
    if work.vector_operations:
        units["Vector FP32"] = chip.vector_tops_s if chip else None
    peak = sum(filter(None, units.values())) if units and all(units.values()) else None
    bandwidth = chip.l2_tb_s if chip else None
    limit = min(bandwidth * intensity, peak) if bandwidth and intensity and peak else None
    figures = bandwidth, peak, intensity, tops_s, _quotient(tops_s, limit)
    return RoofChart("GM/L2", (Roof("L2 Read + Write", " + ".join(units), *figures),))


def _quotient(part: Number, whole: Number, scale: float = 1) -> Number:
    return part / whole / scale if part is not None and whole and whole > 0 else None
