"""One axis of parallel coordinates. A height runs from 0 at its foot to 1 at its top."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.round_numbers import round_step
from lanescope.core.tables.column import Unit
from lanescope.core.training.lineage.column import (
    BLANK,
    NUMBER,
    TEXT,
    Cell,
    Key,
    LineageColumn,
    order_key,
)

# A blank, NaN and each infinity have a place of their own, this far from the numbers.
_SLOT = 0.11
_LOG_FACTOR, _CROWDED_FOOT = 100, 0.2
_FEW_VALUES, _TICKS, _MOST_DIGITS, _LONG_NUMBER = 6, 5, 15, 1e9
_BELOW_ALL, _ABOVE_ALL = (BLANK - 1,), (TEXT + 1,)


class Brush(NamedTuple):
    """In values and not in heights, so that it means the same when runs come and go."""

    low: Key
    high: Key


class Axis:
    def __init__(self, column: LineageColumn, rows: Array) -> None:
        """It is scaled to these rows, and its arrays have one entry for each."""
        self.column = column
        # As NaN is not equal to itself, it takes one object to be found again.
        cells = [c if c == c else math.nan for c in map(column.logged.__getitem__, rows.tolist())]
        self._cells = sorted(set(cells), key=order_key)
        self._keys = list(map(order_key, self._cells))
        places = {cell: place for place, cell in enumerate(self._cells)}
        self._places = np.array([places[cell] for cell in cells], np.intp)
        self._numbers: list[Any] = []
        if column.unit != Unit.TEXT:
            self._numbers = list(filter(_is_finite, self._cells))
        self.is_log = _suits_log(self._numbers)
        # What the least and the greatest number measure.
        self._ends = 0.0, 1.0
        # The heights between which the ordinary values lie.
        self.span = 0.0, 1.0
        self._is_scaled = False
        self._stops = self._spread()
        self.heights = np.array(self._stops)[self._places]

    @property
    def _top(self) -> float:
        return float(self._numbers[-1])

    def brush(self, one: float, other: float) -> Brush:
        """Between two heights. An end that reaches the end of the axis is open."""
        low, high = sorted((one, other))
        return Brush(
            _BELOW_ALL if low <= 0 else self._key_at(low),
            _ABOVE_ALL if high >= 1 else self._key_at(high),
        )

    def passing(self, brush: Brush) -> Array:
        first, end = bisect_left(self._keys, brush.low), bisect_right(self._keys, brush.high)
        return (self._places >= first) & (self._places < end)

    def height_of(self, key: Key) -> float:
        """Off the scale of numbers, a brush ends halfway between two values."""
        if self._is_scaled and key[0] == NUMBER and self._numbers[0] < key[1] < self._top:
            return self._scaled(key[1])
        place = bisect_left(self._keys, key)
        if 0 < place < len(self._keys):
            return (self._stops[place - 1] + self._stops[place]) / 2
        return float(place > 0)

    @cached_property
    def ticks(self) -> list[tuple[float, str]]:
        """Heights and labels. Where they crowd, the earlier ones matter more."""
        stops = list(zip(self._stops, self._cells, strict=True))
        if len(self._numbers) > _FEW_VALUES:
            ends = self._numbers[0], self._numbers[-1]
            stops = [(at, cell) for at, cell in stops if cell in ends or not _is_finite(cell)]
            between = [(self._scaled(each), each) for each in self._round_numbers()]
        else:
            between = []
        return [(at, self.label(cell)) for at, cell in (*stops[-1:], *stops[:-1], *between)]

    def label(self, cell: Cell) -> str:
        if isinstance(cell, float) and math.isfinite(cell) and self.column.unit != Unit.MEBIBYTES:
            return f"{cell:.{self._digits}g}"
        return self.column.labels.get(cell) or self.column.shown(cell)

    @cached_property
    def _digits(self) -> int:
        """As few as tell close values apart."""
        if not self._is_scaled:
            return 4
        least, most = self._numbers[0], self._top
        closeness = max(abs(least), abs(most)) / (most - least) if most > least else 1
        return min(4 + int(math.log10(max(closeness, 1))), _MOST_DIGITS)

    def _round_numbers(self) -> Iterator[float]:
        least, most = self._numbers[0], self._top
        if self.is_log:
            powers = range(math.ceil(math.log10(least)), math.floor(math.log10(most)) + 1)
            yield from (10.0**power for power in powers)
        elif (rough := most / _TICKS - least / _TICKS) > 1e-300:
            step = round_step(rough)
            # A whole number is labelled with all its digits.
            step = round(step) if 1 <= step < _LONG_NUMBER else step
            multiples = range(math.ceil(least / step), math.floor(most / step) + 1)
            yield from (each * step for each in multiples)

    def _spread(self) -> list[float]:
        """The height of each distinct value."""
        cells = self._cells
        if self._numbers:
            self._ends = self._measure(self._numbers[0]), self._measure(self._top)
            self._is_scaled = self._ends[0] < self._ends[1]
        if not self._is_scaled:
            below = bisect_left(self._keys, (NUMBER,))
            count, foot = len(cells) - below, below * _SLOT
            self.span = foot, 1.0
            heights = [foot + (1 - foot) * (place + 0.5) / count for place in range(count)]
        else:
            below = cells.index(self._numbers[0])
            above = len(cells) - below - len(self._numbers)
            self.span = below * _SLOT, 1 - above * _SLOT
            heights = [*map(self._scaled, self._numbers), *[1.0] * above]
        return [*(place * _SLOT for place in range(below)), *heights]

    def _measure(self, number: float) -> float:
        # Halved, so that the widest range does not overflow.
        return math.log(number) if self.is_log else number / 2

    def _scaled(self, number: float) -> float:
        (foot, top), (least, most) = self.span, self._ends
        return foot + (top - foot) * ((self._measure(number) - least) / (most - least))

    def _key_at(self, height: float) -> Key:
        if self._is_scaled and self.span[0] < height < self.span[1]:
            (foot, top), (least, most) = self.span, self._ends
            measure = least + (most - least) * ((height - foot) / (top - foot))
            return NUMBER, math.exp(measure) if self.is_log else measure * 2
        place = bisect_right(self._stops, height)
        if place in (0, len(self._keys)):
            return _ABOVE_ALL if place else _BELOW_ALL
        # A longer tuple sorts just after the value below.
        return *self._keys[place - 1], 0


def _is_finite(cell: Cell) -> bool:
    return isinstance(cell, int | float) and math.isfinite(cell)


def _suits_log(numbers: list[float]) -> bool:
    """Such as learning rates: positive, far apart, and crowded at the foot of a linear scale."""
    if len(numbers) < 3:
        return False
    least, middle, most = numbers[0], numbers[(len(numbers) - 1) // 2], numbers[-1]
    return 0 < least * _LOG_FACTOR <= most and middle < most * _CROWDED_FOOT
