"""The points as a roofline chart: sized by total time, and coloured as their roof is."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lanescope.core.analysis.roofline.coverage import basis_text
from lanescope.core.analysis.roofline.points import Points
from lanescope.core.roofline.chart import Ceiling, RooflineChart, figure_lines
from lanescope.core.units import short_time

# Diameters in pixels.
_SMALLEST, _LARGEST = 5.0, 24.0
# The slowest points, up to this share of the time, may lie below the first view.
_NEGLIGIBLE = 0.005
# For the roofs' labels in a small dock: decades above the top one, and a share of the width.
_HEADROOM, _LABEL_SHARE = 0.8, 0.24


@dataclass(frozen=True)
class KernelChart(RooflineChart):
    """Kernels of a few elements are slower by many decades, and would flatten all the rest."""

    # In TOps/s. The view need not hold the points below it.
    floor: float = 0

    def decades(self) -> tuple[tuple[int, int], tuple[int, int]]:
        held = replace(self, tops_s=np.where(self.tops_s >= self.floor, self.tops_s, 0))
        (left, right), (bottom, top) = RooflineChart.decades(held)
        if peaks := [each.peak_tops_s for each in self.ceilings if each.peak_tops_s]:
            last = math.log10(self.ops_per_byte.max(initial=10.0**left))
            right = max(right, math.ceil(left + (last - left) / (1 - _LABEL_SHARE)))
            top = max(top, math.ceil(math.log10(max(peaks)) + _HEADROOM))
        return (left, right), (bottom, top)


def point_chart(points: Points) -> KernelChart:
    """Without a chip it has no roofs."""
    areas = points.total_ns / points.total_ns.max(initial=1)
    return KernelChart(
        names=[each.name for each in points.roofs],
        ceilings=_ceilings(points),
        ops_per_byte=points.ops_per_byte,
        tops_s=points.tops_s,
        describe=partial(_describe, points),
        groups=points.roof,
        sizes=np.maximum(_LARGEST * np.sqrt(areas), _SMALLEST),
        floor=_floor(points),
    )


def _floor(points: Points) -> float:
    order = np.argsort(points.tops_s)
    times = points.total_ns[order].cumsum(dtype=float)
    counting = order[times > _NEGLIGIBLE * times.max(initial=0)]
    return float(points.tops_s[counting[0]]) if len(counting) else 0


def _ceilings(points: Points) -> list[Ceiling]:
    if not (chip := points.chip):
        return []
    ceilings = [
        Ceiling(roof.name, chip.gm_tb_s, peak, group=index)
        for index, roof in enumerate(points.roofs)
        if (peak := roof.peak_tops_s(chip))
    ]
    # The bandwidth holds also for kernels whose peak is unknown.
    has_slope = chip.gm_tb_s and len(ceilings) < len(points.roofs)
    return [Ceiling("GM", chip.gm_tb_s, None), *ceilings] if has_slope else ceilings


def _describe(points: Points, index: int) -> list[str]:
    translate, estimates, group = points.request.translate, points.estimates, points.group[index]
    kernel_type, shapes = (
        each.texts.strings(each.codes[[index]])[0] or ""
        for each in map(points.texts, ("type", "input_shapes"))
    )
    count, time = f"{points.count[index]:,}", short_time(int(points.total_ns[index]))
    figures = points.ops_per_byte[index], points.tops_s[index], points.roof_share[index]
    return [
        kernel_type,
        shapes,
        translate("kernel_roofline.amount", count=count, time=time),
        *figure_lines(translate, None, *map(float, figures)),
        translate("kernel_roofline.from", source=basis_text(translate, estimates.basis[group])),
    ]
