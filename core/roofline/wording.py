"""What is said beside an operator's roofline."""

import re

from lanescope.core.roofline.chart import three_decimals
from lanescope.core.roofline.operator_roofline import OperatorRoofline, PairedChart, Side, has_point
from lanescope.core.roofline.titles import squeezed
from lanescope.core.text import Translate

_VERDICTS = {
    "computebound": "compute",
    "memorybound": "memory",
    "latencybound:pipelinecaused": "latency_pipeline",
    "latencybound:memorycaused": "latency_memory",
    "latencybound:computecaused": "latency_compute",
}
# Above this share of its roof, msprof calls a kernel bound by the roof.
_BOUND_RATIO = 0.8


def verdicts(roofline: OperatorRoofline, translate: Translate) -> list[tuple[str, str]]:
    """Lines, each with a part to stress and the rest: the operator's, then the baseline's."""
    own, *baseline = (_verdict(side, translate) for side in roofline.sides)
    others = [("", translate("roofline.of_baseline", text=name)) for name, _ in baseline if name]
    return [line for line in (own, *others) if any(line)]


def caption(roofline: OperatorRoofline, translate: Translate) -> str:
    """Stored verdicts keep their own words."""
    own, *baseline = (
        " ".join(side.verdict.split()) or _verdict(side, translate)[0] for side in roofline.sides
    )
    others = [translate("roofline.of_baseline", text=text) for text in baseline if text]
    return " · ".join(filter(None, [own, *others]))


def _verdict(side: Side, translate: Translate) -> tuple[str, str]:
    """Its name and its meaning."""
    if known := _VERDICTS.get(squeezed(side.verdict)):
        key = f"roofline.verdict.{known}"
        return translate(f"{key}.name"), translate(f"{key}.meaning")
    if side.verdict or side.work is None:
        return " ".join(side.verdict.split()), ""
    _, _, bandwidth, peak, intensity, _, ratio = side.charts[0].roofs[0]
    if not (bandwidth and peak and intensity and ratio):
        return "", ""
    roof = "memory" if bandwidth * intensity < peak else "compute"
    reach = "above" if ratio > 1 else roof if ratio > _BOUND_RATIO else "below"
    name = translate(f"roofline.estimate.under_{roof}", percent=three_decimals(100 * ratio))
    return name, translate(f"roofline.estimate.{reach}")


def caveats(roofline: OperatorRoofline, translate: Translate) -> list[str]:
    """Which side is an estimate, and what it lacks."""
    sides = roofline.sides
    estimated = [side for side in sides if side.work]
    lines = []
    if estimated:
        which = "all" if len(estimated) == len(sides) else "own" if sides[0].work else "baseline"
        lines.append(translate(f"roofline.estimated.{which}"))
    notes = list(dict.fromkeys(_about_estimate(side, translate) for side in estimated))
    lines += notes[:1] + [translate("roofline.of_baseline", text=note) for note in notes[1:]]
    if roofline.charts:
        lacking = zip(sides, ("roofline.no_comparison", "roofline.no_baseline"), strict=False)
        lines += [translate(key) for side, key in lacking if not side.has_series]
    return list(dict.fromkeys(lines))


def _about_estimate(side: Side, translate: Translate) -> str:
    roof = side.charts[0].roofs[0]
    if side.work and side.work.moved_bytes is None:
        return translate("roofline.no_bytes")
    if roof.tops_s is None:
        return translate("roofline.no_duration")
    if side.chip is None:
        return translate("roofline.choose_chip")
    if roof.compute_name and not roof.peak_tops_s:
        return translate("roofline.no_peak", chip=side.chip.name)
    return translate("roofline.peaks_of", chip=side.chip.title(translate))


def skipped(chart: PairedChart, translate: Translate) -> list[str]:
    """A line that names the series without a point, if there are any."""
    names = [
        translate("roofline.in_baseline", name=series.name) if side else series.name
        for series in chart.series
        for side, roof in enumerate(series.roofs)
        if roof and not has_point(roof)
    ]
    return [translate("roofline.skipped", names=", ".join(names))] if names else []


def short_mix(mix: str) -> str:
    """`Vec_FP32(75.057518%),` becomes `Vec_FP32 75.1%, `."""
    shorter = re.sub(r"\((\d{1,3}(?:\.\d+)?)%\)", lambda found: f" {float(found[1]):.3g}%", mix)
    return " ".join(shorter.replace(",", ", ").split())
