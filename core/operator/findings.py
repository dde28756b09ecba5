"""What an operator's base info shows, in plain words."""

import statistics
from collections import defaultdict

from lanescope.core.operator.by_unit import in_order, unit_kind, unit_title
from lanescope.core.operator.model import Info, Number
from lanescope.core.text import Translate

_LOW_CLOCK_PERCENT = 95
# A smaller change would read as 1.00 times.
_LEAST_CHANGE = 1.005


def speed_up(duration: Number, baseline: Number, translate: Translate) -> str:
    if not duration or not baseline or min(duration, baseline) < 0:
        return ""
    times = max(duration, baseline) / min(duration, baseline)
    if times < _LEAST_CHANGE:
        return translate("base_info.as_fast")
    return translate(
        "base_info.faster" if duration < baseline else "base_info.slower",
        times=f"{times:,.2f}",
        percent=f"{100 * abs(duration - baseline) / baseline:,.1f}",
    )


def advice(info: Info, translate: Translate) -> list[str]:
    """The profiler's own, and a low clock unless the profiler has mentioned it."""
    lines, clock, rated = list(dict.fromkeys(info.advice)), info.frequency_mhz, info.rated_mhz
    is_mentioned = any("freq" in line.lower() for line in lines)
    if clock and rated and 0 < 100 * clock <= _LOW_CLOCK_PERCENT * rated and not is_mentioned:
        share = f"{100 * clock / rated:.0f}"
        lines.append(
            translate("base_info.low_clock", mhz=f"{clock:,g}", rated=f"{rated:,g}", percent=share)
        )
    return lines


def imbalance(info: Info, translate: Translate) -> list[str]:
    """For each kind of unit, how far the slowest is above the mean."""
    kinds: defaultdict[str, list[tuple[float, int, str]]] = defaultdict(list)
    for block, unit, duration in info.blocks:
        if duration is not None and block is not None:
            kinds[unit_kind(unit)].append((duration, block, unit))
    lines = []
    for kind in in_order(kinds):
        mean = statistics.mean(duration for duration, _, _ in kinds[kind])
        longest, block, unit = max(kinds[kind], key=lambda each: each[0])
        if mean > 0 and longest / mean >= _LEAST_CHANGE:
            times = f"{longest / mean:,.2f}"
            lines.append(
                translate("base_info.slowest", unit=unit_title(unit), block=block, times=times)
            )
    return lines
