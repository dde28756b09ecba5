"""The histograms of a tag that a chart shows, read a little at a time.

A long series is thinned evenly. Every step is then looked at, and those with the lowest value, the
highest value and the first invalid value are added, so that no blow-up goes unseen.
"""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lanescope.core.errors import RefusedError
from lanescope.core.training.media.rebinning import extent, rebinned
from lanescope.core.training.model import Histogram, Payloads

EVEN_RIDGES = 50
# A step and its wall time, which stay the same while a log grows.
_Key = tuple[int, float]


class Ridges(NamedTuple):
    steps: NDArray[Any]
    wall_times: NDArray[Any]
    # The wall time of the series' first step.
    start: float
    histograms: list[Histogram]
    edges: NDArray[Any]
    # A row for each step.
    counts: NDArray[Any]
    # Of the steps that were asked for: how many there are, and how many are still to be read.
    asked: int
    unread: int
    # How many hold NaN or an infinity.
    invalid: int
    refusals: list[RefusedError]


class _Outline(NamedTuple):
    low: float
    high: float
    total: int
    has_invalid: bool


class RidgeReader:
    """Remembers what it has read of one tag. For one thread at a time."""

    def __init__(self) -> None:
        self._outlines: dict[_Key, _Outline] = {}
        self._refusals: dict[_Key, RefusedError] = {}
        self._kept: dict[_Key, Histogram] = {}
        self._series: Payloads[Histogram] | None = None

    def read(self, series: Payloads[Histogram], span: range, seconds: float) -> Ridges:
        """`span` has positions in the series. Call it again while some are unread."""
        if self._series and series.edition != self._series.edition:
            self._outlines, self._kept = {}, {}
        if series is not self._series:  # what could not be read gets another chance
            self._series, self._refusals = series, {}
        part = np.s_[span.start : span.stop]
        pairs = zip(series.steps[part].tolist(), series.wall_times[part].tolist(), strict=True)
        # NaN would not find itself in a dictionary.
        keys = {
            at: (step, wall if wall == wall else 0.0)
            for at, (step, wall) in zip(span, pairs, strict=True)
        }
        even = _spread(span)
        wanted = {*even, *self._remarkable(keys)}
        self._kept = {keys[at]: self._kept[keys[at]] for at in wanted if keys[at] in self._kept}

        def lacks(at: int) -> bool:
            known = self._kept if at in wanted else self._outlines
            return keys[at] not in known and keys[at] not in self._refusals

        end = time.monotonic() + seconds
        for at in filter(lacks, (*reversed(even), *wanted, *span)):
            self._load(series, at, keys[at], at in wanted)
            if time.monotonic() > end:
                break
        wanted = {*even, *self._remarkable(keys)}
        for at in filter(lacks, wanted - {*even}):
            self._load(series, at, keys[at], True)
        shown = sorted(at for at in wanted if keys[at] in self._kept)
        histograms = [self._kept[keys[at]] for at in shown]
        return Ridges(
            series.steps[shown],
            series.wall_times[shown],
            float(series.wall_times[0]),
            histograms,
            *rebinned(histograms),
            asked=len(span),
            unread=sum(map(lacks, span)),
            invalid=sum(
                self._outlines[key].has_invalid for key in keys.values() if key in self._outlines
            ),
            refusals=[self._refusals[key] for key in keys.values() if key in self._refusals],
        )

    def _load(self, series: Payloads[Histogram], at: int, key: _Key, keeps: bool) -> None:
        try:
            histogram = series.load(at)
        except RefusedError as refusal:
            self._refusals[key] = refusal.with_traceback(None)
            return
        low, high = extent(histogram) or (np.inf, -np.inf)
        self._outlines[key] = _Outline(low, high, histogram.total, invalid_count(histogram) > 0)
        if keeps:
            self._kept[key] = histogram

    def _remarkable(self, keys: dict[int, _Key]) -> Iterable[int]:
        known = {at: self._outlines[key] for at, key in keys.items() if key in self._outlines}
        if known:
            yield min(known, key=lambda at: known[at].low)
            yield max(known, key=lambda at: known[at].high)
            yield max(known, key=lambda at: known[at].total)
            yield max(known, key=lambda at: known[at].has_invalid)


def invalid_count(histogram: Histogram) -> int:
    return histogram.nan + histogram.positive_infinite + histogram.negative_infinite


def _spread(span: range) -> list[int]:
    """The stride is a power of two, so that the choice hardly changes as the series grows."""
    stride = 1 << ((len(span) - 1) // EVEN_RIDGES).bit_length()
    return sorted({*span[::stride], span[-1]})
