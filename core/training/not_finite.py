"""Names NaN and the infinities. JSON has no number for them, and would give them as blanks."""

from collections.abc import Callable

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.texts import NO_TEXT, Coded

NOT_FINITE = "not_finite"
_NAMES = "NaN", "+Inf", "-Inf"


def not_finite_text(value: float) -> str:
    return _NAMES[int(_codes(np.array(value)))]


def not_finite_column(values: Callable[[Array], Array]) -> Column:
    """Beside a column of these values. It is blank where they are finite."""
    return Column(NOT_FINITE, Unit.TEXT, lambda rows: _codes(values(rows)), Coded.of(_NAMES).texts)


def _codes(values: Array) -> Array:
    kinds = [np.isnan(values), values == np.inf, values == -np.inf]
    return np.select(kinds, range(len(_NAMES)), NO_TEXT).astype(np.int32)
