"""An operator's numbers as the panels write them."""

from collections.abc import Callable
from decimal import Decimal

from lanescope.core.operator.model import Number

ABSENT = "\N{EN DASH}"
_BINARY_UNITS = "B", "KB", "MB", "GB"


def amount(value: Number) -> str:
    """At most three decimals, and more where the fraction starts with zeros."""
    if value is None:
        return ABSENT
    if 0 < abs(value) < 1:
        return format(Decimal(f"{value:.3g}"), "f")
    return f"{value + 0:,.3f}".rstrip("0").rstrip(".")


def percentage(value: Number) -> str:
    return ABSENT if value is None else f"{value:,.2f} %"


def exact_percentage(value: Number) -> str:
    return ABSENT if value is None else f"{amount(value)} %"


def binary_size(count: Number) -> str:
    """As the profiler counts: a KB is 1024 bytes."""
    if count is None:
        return ABSENT
    power = sum(round(abs(count) / 1024**n, 2) >= 1024 for n in range(len(_BINARY_UNITS) - 1))
    return f"{count / 1024**power:,.{2 if power else 0}f} {_BINARY_UNITS[power]}"


def signed(change: Number, write: Callable[[Number], str] = amount) -> str:
    return ("+" if change and change > 0 else "") + write(change)
