"""What a roofline chart shows, without Qt."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate

# In decades: room beside the outermost point, and above the top roof for its label.
_MARGIN, _HEADROOM = 0.1, 0.3
# Beyond this, a figure is damage, and a decade would overflow.
_LARGEST = 1e30


class Ceiling(NamedTuple):
    """A roof. With only one of its figures it is a slope, or a flat line."""

    name: str
    bandwidth_tb_s: float | None
    peak_tops_s: float | None
    # Written above the flat top, before the peak.
    label: str = ""
    # The legend entry that colours and hides it. Without one it is grey.
    group: int | None = None
    is_baseline: bool = False

    @property
    def ridge(self) -> float | None:
        if self.bandwidth_tb_s and self.peak_tops_s:
            return self.peak_tops_s / self.bandwidth_tb_s
        return None


@dataclass(frozen=True)
class RooflineChart:
    """A point whose figures are not both positive is not drawn, and keeps its index."""

    # The legend's entries, all different.
    names: Sequence[str]
    ceilings: Sequence[Ceiling]
    ops_per_byte: Array
    tops_s: Array
    # From a point's index to its tooltip's lines. The first is the title.
    describe: Callable[[int], Sequence[str]]
    # Indices of `names`. Without them, every point is in the first group.
    groups: Array | None = None
    # Diameters in pixels. Without them, points are large and each group has a shape of its own.
    sizes: Array | None = None
    # Which points are the baseline's. They are hollow.
    is_baseline: Array | None = None
    # From a point to a point.
    arrows: Sequence[tuple[int, int]] = ()

    @property
    def is_drawn(self) -> Array:
        drawn: Array = is_plottable(self.ops_per_byte) & is_plottable(self.tops_s)
        return drawn

    def decades(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The powers of ten, across and up, that hold every point and ridge."""
        ridges = [each.ridge for each in self.ceilings if each.ridge]
        peaks = [each.peak_tops_s for each in self.ceilings if each.peak_tops_s]
        across = np.log10(np.concatenate([self.ops_per_byte[self.is_drawn], ridges]))
        slopes = [each.bandwidth_tb_s for each in self.ceilings if each.bandwidth_tb_s]
        # Where a slope has no top, it must still pass through the picture.
        tops = np.log10(peaks) if peaks or not len(across) else np.log10(slopes) + across.max()
        up = np.concatenate([np.log10(self.tops_s[self.is_drawn]), tops])
        return _whole_decades(across, _HEADROOM), _whole_decades(up, _HEADROOM)


def is_plottable(values: Array | float) -> Array:
    return np.asarray((values > 1 / _LARGEST) & (values < _LARGEST))


def _whole_decades(powers: Array, above: float) -> tuple[int, int]:
    if not len(powers):
        return -1, 2
    return math.floor(powers.min() - _MARGIN), math.ceil(powers.max() + above)


def figure_lines(
    translate: Translate,
    bandwidth_tb_s: float | None,
    ops_per_byte: float | None,
    tops_s: float | None,
    ratio: float | None,
) -> list[str]:
    """For a point's tooltip. `ratio` is a fraction. What is missing has no line."""
    figures = {
        "bandwidth": bandwidth_tb_s,
        "intensity": ops_per_byte,
        "performance": tops_s,
        "ratio": None if ratio is None else 100 * ratio,
    }
    return named_figures(translate, figures)


def named_figures(translate: Translate, figures: dict[str, float | None]) -> list[str]:
    return [
        translate(f"roofline.figure.{name}", value=three_decimals(value))
        for name, value in figures.items()
        if value is not None and math.isfinite(value)
    ]


def three_decimals(value: float) -> str:
    """More where three would leave fewer than two digits."""
    return f"{value:,.3f}" if abs(value) >= 0.01 or not value else f"{value:.3g}"
