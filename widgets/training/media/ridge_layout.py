"""Where the parts of a chart of histograms lie, in pixels."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPolygonF

from lanescope.core.training.curves.moments import time_unit
from lanescope.core.training.curves.span import Span
from lanescope.core.training.curves.ticks import Fits, Tick, clock_ticks, linear_ticks, step_ticks
from lanescope.core.training.media.ridges import Ridges

DEPTHS = ("step", "relative", "wall")
GAP = 6
# The share of the frame's height that the highest ridge takes, when they are offset.
_RIDGE_SHARE = 0.4
_LATEST_S = 1e15


class RidgeLayout:
    """Offset by `depth`, with the first step at the back. Without one, overlaid."""

    def __init__(self, ridges: Ridges, depth: str | None, size: QSize, font: QFontMetrics) -> None:
        line, width_of = font.height(), font.horizontalAdvance
        top = line + GAP
        height = max(size.height() - top - 2 * line - GAP, 1)
        bottom, highest = top + height, float(ridges.counts.max(initial=0)) or 1.0
        self.unit = ""
        if depth:
            length = height * (1 - _RIDGE_SHARE)
            places, ticks, self.unit = _depth_axis(
                ridges, depth, _fitting(length, lambda _: 1.5 * line)
            )
            if places.min() == 1:
                length, ticks = 0, [tick for tick in ticks if tick.fraction == 1]
            rise, self.baselines = height - length, bottom - (1 - places) * length
            self.side_ticks = [(bottom - (1 - at) * length, text) for at, text in ticks]
        else:
            rise, self.baselines = height, np.full(len(ridges.steps), float(bottom))
            ticks = step_ticks(Span(0, highest), _fitting(height, lambda _: 2 * line), 0)
            self.side_ticks = [(bottom - at * height, text) for at, text in ticks]
        side = max((width_of(text) for _, text in self.side_ticks), default=0) + 2 * GAP
        left, right = (2 * GAP, side) if depth else (side, 2 * GAP)
        self.frame = QRectF(left, top, max(size.width() - left - right, 1), height)
        width, values = self.frame.width(), Span(float(ridges.edges[0]), float(ridges.edges[-1]))
        ticks = linear_ticks(
            values, _fitting(width, lambda text: max(1.4 * width_of(text) + GAP, 40))
        )
        self.value_ticks = [(left + at * width, text) for at, text in ticks]
        bins = ridges.counts.shape[1]
        self.centres = left + (np.arange(bins) + 0.5) / bins * width
        self.heights = self.baselines[:, None] - ridges.counts / highest * rise
        # From the back to the front.
        self.order = np.argsort(self.baselines, kind="stable").tolist()
        self._is_offset = bool(depth)

    def outline(self, ridge: int) -> QPolygonF:
        ground = float(self.baselines[ridge])
        points = map(QPointF, self.centres.tolist(), self.heights[ridge].tolist())
        ends = QPointF(self.frame.left(), ground), QPointF(self.frame.right(), ground)
        return QPolygonF([ends[0], *points, ends[1]])

    def at(self, point: QPointF) -> tuple[int, int] | None:
        """The ridge that shows there or else the nearest, and the bin."""
        if not self.frame.adjusted(0, -GAP, 0, GAP).contains(point):
            return None
        across = [self.frame.left(), *self.centres, self.frame.right()]
        tops = np.array(
            [
                np.interp(point.x(), across, [ground, *heights, ground])
                for ground, heights in zip(self.baselines, self.heights, strict=True)
            ]
        )
        covering = [n for n in self.order if tops[n] <= point.y() <= self.baselines[n]]
        nearest = min(reversed(self.order), key=lambda n: abs(tops[n] - point.y()))
        ridge = covering[-1] if covering and self._is_offset else nearest
        return ridge, int(np.abs(self.centres - point.x()).argmin())


def _depth_axis(ridges: Ridges, depth: str, fits: Fits) -> tuple[NDArray[Any], list[Tick], str]:
    """Each ridge's place from 0 at the back to 1 at the front, the ticks, and their unit."""
    origin, unit = int(ridges.steps[0]), (1, "")
    if depth == "step":
        places = np.array([step - origin for step in ridges.steps.tolist()], np.float64)
    else:
        times = np.nan_to_num([ridges.start, *ridges.wall_times]).clip(-_LATEST_S, _LATEST_S)
        places = times[1:] - (times[0] if depth == "relative" else 0)
    low, high = float(places.min()), float(places.max())
    # A lone ridge lies at the front.
    span = Span(low if high > low else high - max(1.0, abs(high) * 1e-9), high)
    if depth == "step":
        ticks = step_ticks(span, fits, origin)
    elif depth == "relative":
        unit = time_unit(span.high - span.low)
        ticks = linear_ticks(span, fits, unit[0])
    else:
        ticks = clock_ticks(span, fits)
    return (places - span.low) / (span.high - span.low), ticks, unit[1]


def _fitting(length: float, room_for: Callable[[str], float]) -> Fits:
    return lambda ticks: all(
        (b.fraction - a.fraction) * length >= max(room_for(a.label), room_for(b.label))
        for a, b in pairwise(ticks)
    )
