"""One or two strict conditions on a curve's values."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


class ThresholdError(ValueError):
    """Its argument is the key of the text that says why."""


class Threshold(NamedTuple):
    """With both bounds it is met between them if `above < below`, and else outside them."""

    above: float | None = None
    below: float | None = None

    @property
    def is_band(self) -> bool:
        return self.above is not None and self.below is not None and self.above < self.below

    @property
    def conditions(self) -> list[tuple[str, float]]:
        return [(sign, bound) for sign, bound in zip("><", self, strict=True) if bound is not None]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The open intervals in which it is met."""
        parts = [(x, math.inf) if sign == ">" else (-math.inf, x) for sign, x in self.conditions]
        return [(parts[0][0], parts[1][1])] if self.is_band else parts


def parse_threshold(conditions: Sequence[tuple[str, str]], needs_both: bool) -> Threshold:
    """From one or two pairs of `>` or `<` and what was typed. Raises ThresholdError."""
    bounds = {sign: _bound(text) for sign, text in conditions}
    if len(bounds) < len(conditions):
        raise ThresholdError("threshold.same_operator")
    threshold = Threshold(bounds.get(">"), bounds.get("<"))
    if len(bounds) == 2 and threshold.above == threshold.below:
        raise ThresholdError("threshold.same_value")
    if len(bounds) == 2 and threshold.is_band != needs_both:
        raise ThresholdError("threshold.never_met" if needs_both else "threshold.always_met")
    return threshold


def stored_threshold(stored: object) -> Threshold | None:
    """From the JSON list of its bounds. None for anything else."""
    if not isinstance(stored, list) or len(stored) != 2 or stored[0] == stored[1]:
        return None
    try:
        return Threshold(*(None if bound is None else _bound(repr(bound)) for bound in stored))
    except ThresholdError:
        return None


def _bound(text: str) -> float:
    if not text:
        raise ThresholdError("threshold.empty")
    if any(map(str.isspace, text)):
        raise ThresholdError("threshold.spaces")
    if not (_NUMBER.fullmatch(text) and math.isfinite(float(text))):
        raise ThresholdError("threshold.not_a_number")
    return float(text)
