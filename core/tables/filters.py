"""Which rows pass what the user typed."""

import re
from decimal import Decimal
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table

_DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?|\.\d{1,30}"
_NUMBER = rf"\s*(-?(?:{_DIGITS})(?:[eE][-+]?\d\d?)?)\s*"
_COMPARISON = re.compile(rf"\s*([<>]=?|=?){_NUMBER}")
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}")


class Bounds(NamedTuple):
    """In the unit that a column shows."""

    low: Decimal | None
    high: Decimal | None
    is_strict: bool = False


def bounds_of(text: str) -> Bounds | None:
    """Reads `5`, `>5`, `<=1e-5` and `2..5`."""
    if found := _RANGE.fullmatch(text):
        low, high = sorted(Decimal(each.replace(",", "")) for each in found.groups())
        return Bounds(low, high)
    if not (found := _COMPARISON.fullmatch(text)):
        return None
    sign, number = found[1], Decimal(found[2].replace(",", ""))
    return Bounds(
        None if "<" in sign else number,
        None if ">" in sign else number,
        sign in ("<", ">"),
    )


def with_text(table: Table, rows: Array, text: str) -> Array:
    kept = np.full(len(rows), not text)
    for column in table.columns if text else ():
        if column.texts is not None and (found := column.texts.containing(text)).any():
            kept |= found[column.values(rows)]
    return kept


def passing(column: Column, values: Array, text: str) -> Array:
    """A filter on numbers that cannot be read keeps every row."""
    if column.texts is not None:
        return column.texts.containing(text)[values]
    if (bounds := bounds_of(text)) is None:
        return np.ones(len(values), np.bool_)
    kept, scale = ~column.is_missing(values), Decimal(column.unit.scale)
    # Sizes are shown rounded, and what is shown as the bound counts as equal to it.
    slack = Decimal(0)
    if column.unit in (Unit.KIBIBYTES, Unit.MEBIBYTES):
        slack = scale.scaleb(-(column.unit.decimals or 0)) / (-2 if bounds.is_strict else 2)
    is_real = values.dtype.kind == "f"
    if bounds.low is not None:
        low = bounds.low * scale + column.zero - slack
        if bounds.is_strict:
            kept &= values > (float(low) if is_real else floor(low))
        else:
            kept &= values >= (float(low) if is_real else ceil(low))
    if bounds.high is not None:
        high = bounds.high * scale + column.zero + slack
        if bounds.is_strict:
            kept &= values < (float(high) if is_real else ceil(high))
        else:
            kept &= values <= (float(high) if is_real else floor(high))
    return kept
