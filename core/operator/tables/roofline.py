"""Each series of an operator's roofline: its point, and the roof above it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.comparing import Field, compared_table
from lanescope.core.operator.model import Number, Roof
from lanescope.core.roofline import wording
from lanescope.core.roofline.counts import operations
from lanescope.core.roofline.operator_roofline import (
    OperatorRoofline,
    PairedChart,
    Side,
    has_roofline,
    required_roofline,
)
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate

_KEYS = Field("chart", Unit.TEXT), Field("series", Unit.TEXT)
_VALUES = (
    Field("ratio_percent", Unit.PERCENT),
    Field("tops_s", Unit.REAL),
    Field("ops_per_byte", Unit.REAL),
    Field("bandwidth_tb_s", Unit.REAL),
    Field("peak_tops_s", Unit.REAL),
    Field("ridge_ops_per_byte", Unit.REAL),
    Field("instruction_mix", Unit.TEXT),
    Field("is_estimate", Unit.TEXT),
)
_OF_ESTIMATES = Field("operations", Unit.COUNT), Field("l2_bytes", Unit.BYTES)
_STORED_DECIMALS = 6


def series_table(
    roofline: OperatorRoofline, charts: Sequence[PairedChart], decimals: int, translate: Translate
) -> Table:
    """A row for each series of the charts, in their order."""
    fields = _VALUES + _OF_ESTIMATES * any(side.work for side in roofline.sides)

    def row(side: Side, roof: Roof | None) -> list[object]:
        cells = _cells(side, roof, decimals, translate) if roof else {}
        return [cells.get(field.id) for field in fields]

    own, *baseline = (
        [
            (chart.stored_title, series.name, *row(side, series.roofs[index]))
            for chart in charts
            for series in chart.series
        ]
        for index, side in enumerate(roofline.sides)
    )
    return compared_table(_KEYS, fields, own, baseline[0] if baseline else None, translate)


def _cells(side: Side, roof: Roof, decimals: int, translate: Translate) -> dict[str, object]:
    bandwidth, peak = roof.bandwidth_tb_s, roof.peak_tops_s
    reals = {
        "ratio_percent": None if roof.ratio is None else 100 * roof.ratio,
        "tops_s": roof.tops_s,
        "ops_per_byte": roof.ops_per_byte,
        "bandwidth_tb_s": bandwidth,
        "peak_tops_s": peak,
        "ridge_ops_per_byte": peak / bandwidth if peak and bandwidth else None,
    }
    return {
        **{name: _rounded(value, decimals) for name, value in reals.items()},
        "instruction_mix": roof.compute_name or None,
        "is_estimate": translate("roofline.yes" if side.work else "roofline.no"),
        "operations": operations(side.work) if side.work else None,
        "l2_bytes": side.work.moved_bytes if side.work else None,
    }


def _rounded(value: Number, decimals: int) -> Number:
    """A small figure keeps three digits."""
    if value is None or not math.isfinite(value):
        return None
    return round(value, max(decimals, 2 - math.floor(math.log10(abs(value) or 1))))


def _roofline(request: OperatorRequest) -> Table:
    roofline, translate = required_roofline(request), request.translate
    skipped = [
        f"{chart.stored_title}: {line}"
        for chart in roofline.charts
        for line in wording.skipped(chart, translate)
    ]
    return replace(
        series_table(roofline, roofline.charts, _STORED_DECIMALS, translate),
        caption=wording.caption(roofline, translate),
        notices=(*wording.caveats(roofline, translate), *skipped),
    )


ROOFLINE = OperatorAnalysis("roofline", 30, _roofline, has_roofline)
ANALYSES = (ROOFLINE,)
