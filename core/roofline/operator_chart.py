"""One of an operator's charts, as the plot wants it."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lanescope.core.operator.model import Roof
from lanescope.core.roofline.chart import Ceiling, RooflineChart, figure_lines
from lanescope.core.roofline.operator_roofline import OperatorRoofline, PairedChart, has_point
from lanescope.core.roofline.wording import short_mix
from lanescope.core.text import Translate


class Point(NamedTuple):
    # Its series' place in the chart, which is its row in the chart's table.
    row: int
    # 1 for the baseline.
    side: int
    roof: Roof


def points_of(chart: PairedChart) -> list[Point]:
    """By the plot's indices. The baseline's come first, and so lie underneath."""
    return [
        Point(row, side, roof)
        for side in (1, 0)
        for row, series in enumerate(chart.series)
        if (roof := series.roofs[side]) and has_point(roof)
    ]


def plotted(roofline: OperatorRoofline, chart: PairedChart, translate: Translate) -> RooflineChart:
    points = points_of(chart)
    groups = {row: group for group, row in enumerate(sorted({point.row for point in points}))}
    names = _distinct([chart.series[row].name for row in groups])
    own = {point.row: index for index, point in enumerate(points) if not point.side}

    def describe(index: int) -> list[str]:
        row, side, roof = points[index]
        title = names[groups[row]]
        if len(roofline.sides) > 1:
            title += f" · {translate('compare.baseline' if side else 'compare.comparison')}"
        if roofline.sides[side].work:
            title += f" · {translate('column.is_estimate')}"
        figures = roof.bandwidth_tb_s, roof.ops_per_byte, roof.tops_s, roof.ratio
        return [title, *figure_lines(translate, *figures)]

    def is_repeated(point: Point) -> bool:
        twin = points[own[point.row]].roof if point.side and point.row in own else None
        return twin is not None and _peaks(twin) == _peaks(point.roof)

    ceilings = [
        Ceiling(
            names[groups[point.row]],
            *_peaks(point.roof),
            short_mix(point.roof.compute_name),
            groups[point.row],
            bool(point.side),
        )
        for point in points
        if not is_repeated(point)
    ]
    return RooflineChart(
        names,
        ceilings,
        np.array([point.roof.ops_per_byte for point in points], np.float64),
        np.array([point.roof.tops_s for point in points], np.float64),
        describe,
        groups=np.array([groups[point.row] for point in points], np.int64),
        is_baseline=np.array([point.side for point in points], bool),
        arrows=[(n, own[p.row]) for n, p in enumerate(points) if p.side and p.row in own],
    )


def _peaks(roof: Roof) -> tuple[float | None, float | None]:
    return roof.bandwidth_tb_s, roof.peak_tops_s


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered
