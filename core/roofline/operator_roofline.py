"""An operator's roofline beside its baseline's, each stored or estimated."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.comparing import paired
from lanescope.core.operator.model import Roof, RoofChart, Work
from lanescope.core.operator.operator import Operator
from lanescope.core.roofline.chart import is_plottable
from lanescope.core.roofline.chips import Chip, chip_named, required_chip
from lanescope.core.roofline.counts import work_of
from lanescope.core.roofline.estimate import estimated_chart, work_to_estimate
from lanescope.core.roofline.titles import Title, squeezed


@dataclass(frozen=True)
class Side:
    charts: tuple[RoofChart, ...]
    # As stored.
    verdict: str
    # What an estimate was made from. A stored roofline has neither.
    work: Work | None = None
    chip: Chip | None = None

    @property
    def has_series(self) -> bool:
        return any(chart.roofs for chart in self.charts)


class Series(NamedTuple):
    name: str
    # The operator's, then the baseline's.
    roofs: tuple[Roof | None, Roof | None]


class PairedChart(NamedTuple):
    stored_title: str
    title: Title
    series: tuple[Series, ...]


@dataclass(frozen=True)
class OperatorRoofline:
    # The operator's, then the baseline's if there is one.
    sides: tuple[Side, ...]
    # In display order.
    charts: tuple[PairedChart, ...]


def has_roofline(operator: Operator) -> bool:
    return operator.roofline is not None or work_of(operator) is not None


def soc_of(operator: Operator) -> str | None:
    return operator.info.soc if operator.info else None


def operators_of(request: OperatorRequest) -> list[Operator]:
    return [request.operator, *([request.baseline] if request.baseline else [])]


def chosen_for(request: OperatorRequest) -> list[Operator]:
    """Whom a chosen chip is for: the estimated sides that name none, else all estimated sides."""
    estimated = [each for each in operators_of(request) if work_to_estimate(each)]
    return [each for each in estimated if not chip_named(soc_of(each))] or estimated


def required_roofline(request: OperatorRequest) -> OperatorRoofline:
    """Raises RefusedError where an estimate has no chip."""
    chosen = dict.fromkeys(chosen_for(request), request.chip)
    return roofline_of(
        request, lambda each: required_chip(each.source.path, chosen.get(each), soc_of(each))
    )


def roofline_of(
    request: OperatorRequest, chip_of: Callable[[Operator], Chip | None]
) -> OperatorRoofline:
    """`chip_of` is asked only about an operator whose roofline is estimated."""
    sides = tuple(_side(each, chip_of) for each in operators_of(request))
    baseline = sides[1].charts if request.baseline else ()
    pairs = paired(sides[0].charts, baseline, lambda chart: Title.of(chart.title))
    charts = [chart for pair in pairs if (chart := _paired_chart(*pair)).series]
    return OperatorRoofline(sides, tuple(sorted(charts, key=lambda chart: chart.title.place)))


def has_point(roof: Roof) -> bool:
    """Whether logarithmic axes have room for the series."""
    peaks = [each for each in (roof.bandwidth_tb_s, roof.peak_tops_s) if each is not None]
    return all(is_plottable(each or 0) for each in (roof.ops_per_byte, roof.tops_s, *peaks))


def _side(operator: Operator, chip_of: Callable[[Operator], Chip | None]) -> Side:
    stored, info = operator.roofline, operator.info
    charts, verdict = stored or ((), "")
    if (work := work_to_estimate(operator)) is None:
        return Side(charts, verdict)
    chip = chip_of(operator)
    if chip and info:
        chip = chip.clocked(info.rated_mhz or info.frequency_mhz)
    chart = estimated_chart(work, info.duration_us if info else None, chip)
    return Side((chart,), verdict, work, chip)


def _paired_chart(own: RoofChart | None, baseline: RoofChart | None) -> PairedChart:
    sides = [chart.roofs if chart else () for chart in (own, baseline)]
    # A path can have a ceiling for each precision. Otherwise the instruction mix is no part of a
    # series' identity: tuning changes it.
    repeated = {
        path for roofs in sides for path, count in Counter(map(_path, roofs)).items() if count > 1
    }

    def precision(roof: Roof) -> str:
        return roof.compute_name if _path(roof) in repeated else ""

    series = []
    for pair in paired(sides[0], sides[1], lambda roof: (_path(roof), precision(roof))):
        roof = next(filter(None, pair))
        series.append(
            Series(" · ".join(filter(None, (roof.bandwidth_name, precision(roof)))), pair)
        )
    title = next(filter(None, (own, baseline))).title
    return PairedChart(title, Title.of(title), tuple(series))


def _path(roof: Roof) -> str:
    return squeezed(roof.bandwidth_name).replace("hbm", "gm")
