"""Where an axis has its ticks."""

from math import floor, log10


def round_step(least: float) -> float:
    """The next that is 1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
