"""What an axis shows. The sums hold from the smallest float to the largest."""

import math
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_LARGEST = Fraction(sys.float_info.max)
# An axis spans at least this many neighbouring floats.
_FEWEST_FLOATS = 64
# Further from the view than this, a point might as well be anywhere.
_FAR = 1e150


class Span(NamedTuple):
    low: float
    high: float

    @property
    def size(self) -> float:
        return max(abs(self.low), abs(self.high))

    @property
    def is_too_narrow(self) -> bool:
        return self.high - self.low < _FEWEST_FLOATS * math.ulp(self.size)

    def fractions(self, values: ArrayLike) -> NDArray[Any]:
        """0 at `low` and 1 at `high`."""
        exponent = -math.frexp(self.size)[1]
        low, high = (math.ldexp(end, exponent) for end in self)
        with np.errstate(over="ignore", under="ignore"):
            return ((np.ldexp(values, exponent) - low) / (high - low)).clip(-_FAR, _FAR)

    def at(self, fraction: float) -> float:
        low, high = map(Fraction, self)
        return float(min(max(low + Fraction(fraction) * (high - low), -_LARGEST), _LARGEST))

    def part(self, start: float, end: float) -> "Span":
        return Span(self.at(start), self.at(end))

    def cut(self, count: int) -> NDArray[Any]:
        """The edges of that many equal parts."""
        exponent = math.frexp(self.size)[1]
        low, high = (math.ldexp(end, -exponent) for end in self)
        return np.ldexp(np.linspace(low, high, count + 1), exponent)

    def padded(self, margin: float, lone_reach: float) -> "Span":
        """With `margin` of its width on each side; a single value gets `lone_reach` instead."""
        if not self.is_too_narrow:
            return self.part(-margin, 1 + margin)
        reach = max(lone_reach, _FEWEST_FLOATS * math.ulp(self.size))
        most = sys.float_info.max
        return Span(max(self.low - reach, -most), min(self.high + reach, most))

    def within(self, limits: "Span") -> "Span | None":
        """Moved inside the limits. None if it is no narrower than they are."""
        low, high, least, most = map(Fraction, (*self, *limits))
        if high - low >= most - least:
            return None
        shift = min(max(least - low, Fraction()), most - high)
        return Span(float(low + shift), float(high + shift))


def union(spans: Iterable[Span | None]) -> Span | None:
    ends = [end for span in spans if span for end in span]
    return Span(min(ends), max(ends)) if ends else None
