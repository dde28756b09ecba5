"""When a step was logged, as text."""

from lanescope.core.training.curves.ticks import local_time, time_unit


def wall_time_text(seconds: float) -> str:
    moment = local_time(seconds)
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else f"{seconds:g} s"


def relative_text(seconds: float) -> str:
    unit, sign = time_unit(seconds)
    return f"{seconds / unit:,.5g} {sign}"
