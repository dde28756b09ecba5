"""Round places on an axis, with their labels. Decimals keep them exact at any size."""

import math
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import count, dropwhile
from typing import NamedTuple

from lanescope.core.training.curves.moments import DAY, HOUR, MINUTE, local_time
from lanescope.core.training.curves.span import Span

_MOST = 24
_CLOCK_STEPS = (
    *(Decimal(each) / 1000 for each in (1, 2, 5, 10, 20, 50, 100, 200, 500)),
    *(Decimal(each * unit) for unit in (1, MINUTE) for each in (1, 2, 5, 10, 15, 30)),
    *(Decimal(each * HOUR) for each in (1, 2, 3, 6, 12)),
    *(Decimal(each * DAY) for each in (1, 2, 7, 14, 28, 91, 364, 3640, 36400)),
)


class Tick(NamedTuple):
    fraction: float
    label: str


# Whether there is room for the labels.
Fits = Callable[[list[Tick]], bool]


def linear_ticks(span: Span, fits: Fits, unit: int = 1) -> list[Tick]:
    low, high = (Decimal(end) / unit for end in span)
    options = (_multiples(low, high, step) for step in _round_steps(high - low))
    return _best((_placed(values, low, high, _labels(values)) for values in options), fits)


def step_ticks(span: Span, fits: Fits, origin: int) -> list[Tick]:
    low, high = (Decimal(end) + origin for end in span)
    options = (_multiples(low, high, step) for step in _round_steps(high - low) if step >= 1)
    return _best((_placed(each, low, high, [f"{x:,.0f}" for x in each]) for each in options), fits)


def log_ticks(span: Span, fits: Fits) -> list[Tick]:
    """`span` holds logarithms."""
    low, high = map(Decimal, span)

    def options() -> Iterator[list[Decimal]]:
        if high - low < 1:
            least, most = 10**low, 10**high
            yield from (_multiples(least, most, step) for step in _round_steps(most - least))
        decades = range(math.floor(low), math.floor(high) + 1)
        for digits in ((1, 2, 5), (1, 3)) if len(decades) < _MOST / 3 else ():
            yield [Decimal(digit).scaleb(decade) for decade in decades for digit in digits]
        for step in dropwhile(lambda step: step < 1, _round_steps(high - low)):
            yield [Decimal(1).scaleb(int(decade)) for decade in _multiples(low, high, step)]

    def placed(values: list[Decimal]) -> list[Tick]:
        labels = _labels(values) if high - low < 1 else [_labels([each])[0] for each in values]
        ticks = _placed([each.log10() for each in values], low, high, labels)
        return [tick for tick in ticks if 0 <= tick.fraction <= 1]

    return _best(map(placed, options()), fits)


def clock_ticks(span: Span, fits: Fits) -> list[Tick]:
    """In local time; as Unix seconds beyond the calendar."""
    start, end = map(local_time, span)
    if not (start and end) or span.high - span.low < 0.005:
        return linear_ticks(span, fits)
    low, high = map(Decimal, span)
    offset = int((start.utcoffset() or timedelta()).total_seconds())

    def placed(step: Decimal) -> list[Tick]:
        times = [each - offset for each in _multiples(low + offset, high + offset, step)]
        moments = [datetime.fromtimestamp(float(each)) for each in times]
        if step >= DAY:
            labels = [f"{moment:%Y-%m-%d}" for moment in moments]
        else:
            digits = "milliseconds" if step < 1 else "seconds" if step < MINUTE else "minutes"
            day = "%m-%d " * (high - low > DAY)
            labels = [moment.strftime(day) + moment.time().isoformat(digits) for moment in moments]
        return _placed(times, low, high, labels)

    return _best((placed(step) for step in _CLOCK_STEPS if step * _MOST >= high - low), fits)


def _best(options: Iterator[list[Tick]], fits: Fits) -> list[Tick]:
    """The finest that fits, and at least one tick."""
    last: list[Tick] = []
    for ticks in options:
        if len(ticks) < 2:
            return ticks or last[:1]
        if fits(ticks):
            return ticks
        last = ticks
    return last[:1]


def _round_steps(width: Decimal) -> Iterator[Decimal]:
    for exponent in count((width / _MOST).adjusted()):
        steps = (Decimal(digit).scaleb(exponent) for digit in (1, 2, 5))
        yield from (step for step in steps if step * _MOST >= width)


def _multiples(low: Decimal, high: Decimal, step: Decimal) -> list[Decimal]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _placed(values: list[Decimal], low: Decimal, high: Decimal, labels: list[str]) -> list[Tick]:
    pairs = zip(values, labels, strict=True)
    return [Tick(float((value - low) / (high - low)), label) for value, label in pairs]


def _labels(values: list[Decimal]) -> list[str]:
    if -4 <= max((value.adjusted() for value in values if value), default=0) < 6:
        return [f"{value:,f}" if value else "0" for value in values]
    return [f"{value.normalize():e}".replace("+", "") if value else "0" for value in values]
