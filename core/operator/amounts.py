"""An operator's numbers as the panels write them."""

from collections.abc import Callable
from decimal import Decimal

from lanescope.core.operator.model import Number

ABSENT = "\N{EN DASH}"
_BINARY_UNITS = "B", "KB", "MB", "GB"
# Beyond these, a damaged value would fill the panel with digits.
_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-9, 1e18


def amount(value: Number) -> str:
    """At most three decimals, and more where the fraction starts with zeros."""
    if value is None:
        return ABSENT
    if value and not _SMALLEST_PLAIN <= abs(value) < _LARGEST_PLAIN:
        return f"{value:.3g}"
    if 0 < abs(value) < 1:
        return format(Decimal(f"{value:.3g}"), "f")
    return f"{value + 0:,.3f}".rstrip("0").rstrip(".")


def _fixed(value: float, decimals: int) -> str:
    return f"{value:,.{decimals}f}" if abs(value) < _LARGEST_PLAIN else amount(value)


def percentage(value: Number) -> str:
    return ABSENT if value is None else f"{_fixed(value, 2)} %"


def exact_percentage(value: Number) -> str:
    return ABSENT if value is None else f"{amount(value)} %"


def binary_size(count: Number) -> str:
    """As the profiler counts: a KB is 1024 bytes."""
    if count is None:
        return ABSENT
    power = sum(round(abs(count) / 1024**n, 2) >= 1024 for n in range(len(_BINARY_UNITS) - 1))
    return f"{_fixed(count / 1024**power, 2 if power else 0)} {_BINARY_UNITS[power]}"


def signed(change: Number, write: Callable[[Number], str] = amount) -> str:
    return ("+" if change and change > 0 else "") + write(change)
