"""A series as a chart places it. Every point is kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lanescope.core.native.compiler import preload
from lanescope.core.training.curves.curve import Curve, reduce_columns
from lanescope.core.training.curves.inking import ink
from lanescope.core.training.curves.smoothing import smoothed
from lanescope.core.training.curves.span import Span, union
from lanescope.core.training.model import Scalars

# Floats hold every step below this, with room to zoom in. Larger ones count from an origin.
_LARGE_STEP = 2**40


class XMode(Enum):
    STEP = "step"
    RELATIVE = "relative"
    WALL = "wall"


class Options(NamedTuple):
    x_mode: XMode = XMode.STEP
    weight: float = 0.0
    is_log: bool = False


@dataclass(frozen=True, eq=False)
class Line:
    series: Scalars
    # In the order of the series, and never as logarithms.
    smoothed: NDArray[Any]
    # Ascending. `order` gives each one's position in the series, if that differs.
    x: NDArray[Any]
    order: NDArray[Any] | None
    # The smoothed one and then, if it differs, the raw one.
    curves: tuple[Curve, ...]
    x_extent: Span | None
    y_extent: Span | None
    # Where values are not finite, and how many a logarithmic axis leaves out.
    invalid_x: NDArray[Any]
    left_out: int
    first_time: float
    # Whether the values were logged as float32.
    is_single: bool

    def position(self, index: int) -> int:
        return index if self.order is None else int(self.order[index])

    def between(self, low: float, high: float) -> slice:
        return slice(int(self.x.searchsorted(low)), int(self.x.searchsorted(high, "right")))

    def y_extent_in(self, span: Span) -> Span | None:
        """Of the points in the span or, if they are few, of the segments that cross it too."""
        part = self.between(*span)
        if part.stop - part.start < 2 and part.stop > 0 and part.start < len(self.x):
            part = slice(max(part.start - 1, 0), part.stop + 1)
        return union(curve.span(part) for curve in self.curves)

    def as_logged(self, value: float) -> float:
        """Rounded as the values were, so that a logged 0.1 is not greater than 0.1."""
        with np.errstate(over="ignore"):
            single = float(np.float32(value))
        return single if self.is_single and single and np.isfinite(single) else value

    def text(self, value: float) -> str:
        return format(value, ".7g" if self.is_single else ".15g")


class Lines(NamedTuple):
    by_name: Mapping[str, Line]
    options: Options = Options()
    # The step at x = 0.
    origin: int = 0


def lines_of(series: Mapping[str, Scalars], options: Options) -> Lines:
    preload(reduce_columns, ink)  # which the UI thread is about to need
    first = min((int(each.steps[0]) for each in series.values() if len(each.steps)), default=0)
    origin = first // _LARGE_STEP * _LARGE_STEP if abs(first) >= _LARGE_STEP else 0
    origin *= options.x_mode is XMode.STEP
    with np.errstate(all="ignore"):
        lines = {name: _line(each, options, origin) for name, each in series.items()}
    return Lines(lines, options, origin)


def heights(values: NDArray[Any], is_log: bool) -> NDArray[Any]:
    """-inf for what a logarithmic axis cannot show."""
    with np.errstate(divide="ignore"):
        return np.log10(np.maximum(values, 0)) if is_log else values


def _line(series: Scalars, options: Options, origin: int) -> Line:
    values, times = np.asarray(series.values, np.float64), series.wall_times
    first_time = float(times[np.isfinite(times).argmax()]) if len(times) else 0.0
    order = None
    if options.x_mode is XMode.STEP:
        # From an origin, the distance may exceed int64.
        x = ((series.steps - origin).view(np.uint64) if origin else series.steps).astype(float)
    else:
        x = times - first_time if options.x_mode is XMode.RELATIVE else times
        if not (np.isfinite(x).all() and (x[:-1] <= x[1:]).all()):
            order = np.argsort(x, kind="stable")
            order = order[np.isfinite(x[order])]
            x = x[order]
    shown = slice(None) if order is None else order
    smooth = smoothed(values, options.weight) if options.weight else values
    versions = (smooth, values) if options.weight else (values,)
    curves = tuple(Curve.of(x, heights(each[shown], options.is_log)) for each in versions)
    is_valid = np.isfinite(values)
    return Line(
        series,
        smooth,
        x,
        order,
        curves,
        x_extent=Span(float(x[0]), float(x[-1])) if len(x) else None,
        y_extent=union(curve.span() for curve in curves),
        invalid_x=x[~is_valid[shown]],
        left_out=int(np.count_nonzero(is_valid & (values <= 0))) if options.is_log else 0,
        first_time=first_time,
        is_single=bool(((values.astype(np.float32) == values) | ~is_valid).all()),
    )
