"""Sorts and filters a table's rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table

_NUMBER = r"\s*(-?(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?|-?\.\d{1,30})\s*"
_COMPARISON = re.compile(rf"\s*([<>]=?|=?){_NUMBER}")
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}")


@dataclass(frozen=True)
class Arrangement:
    # Columns go by id.
    sort_by: str | None = None
    descending: bool = False
    # To be found in any column of text.
    text: str = ""
    filters: Mapping[str, str] = field(default_factory=dict)


class Arranged(NamedTuple):
    # None for all rows, as they are.
    order: Array | None
    # In a filtered tree, the rows to open so that every match shows.
    to_open: Array | None = None


class Bounds(NamedTuple):
    """In the unit that a column shows."""

    low: Decimal | None
    high: Decimal | None
    is_strict: bool = False


def bounds_of(text: str) -> Bounds | None:
    """Reads `5`, `>5`, `<=5` and `2..5`."""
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


def arrange(table: Table, how: Arrangement) -> Arranged:
    """Cells without a value come last. A filter on numbers that cannot be read keeps every row."""
    columns = {column.id: column for column in table.columns}
    filters = [(columns[key], text) for key, text in how.filters.items() if text and key in columns]
    if not (how.sort_by in columns or how.text or filters or table.tree):
        return Arranged(None)
    rows, to_open = np.arange(table.row_count, dtype=np.int32), None
    if how.text or filters:
        kept = _with_text(table, rows, how.text)
        for column, text in filters:
            kept &= _passing(column, column.values(rows), text)
        if tree := table.tree:
            to_open = np.zeros(table.row_count + 1, np.bool_)
            to_open[tree.parents[tree.with_ancestors(kept)]] = True
            to_open = to_open[:-1]
            kept = tree.with_descendants(kept) | to_open
        rows = rows[kept]
    if how.sort_by in columns:
        rows = _sorted(columns[how.sort_by], rows, how.descending)
    return Arranged(table.tree.preorder(rows) if table.tree else rows, to_open)


def _with_text(table: Table, rows: Array, text: str) -> Array:
    kept = np.full(len(rows), not text)
    for column in table.columns if text else ():
        if column.texts is not None and (found := column.texts.containing(text)).any():
            kept |= found[column.values(rows)]
    return kept


def _passing(column: Column, values: Array, text: str) -> Array:
    if column.texts is not None:
        return column.texts.containing(text)[values]
    if (bounds := bounds_of(text)) is None:
        return np.ones(len(values), np.bool_)
    kept, scale = ~column.is_missing(values), Decimal(column.unit.scale)
    # Sizes are shown rounded, and what is shown as the bound counts as equal to it.
    is_rounded = column.unit in (Unit.KIBIBYTES, Unit.MEBIBYTES)
    slack = (
        scale / 2 / 10 ** (column.unit.decimals or 0) * is_rounded * (-1 if bounds.is_strict else 1)
    )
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


def _sorted(column: Column, rows: Array, descending: bool) -> Array:
    keys = column.values(rows)
    is_missing = column.is_missing(keys)
    blanks, rows, keys = rows[is_missing], rows[~is_missing], keys[~is_missing]
    if column.texts is not None:
        keys = column.texts.ranks[keys]
    if descending:
        keys = -keys if keys.dtype.kind == "f" else ~keys
    return np.concatenate([rows[stable_order(keys)], blanks])


def stable_order(keys: Array) -> Array:
    """As a stable argsort. Where key and place fit in one word, a plain sort is much faster."""
    place_bits = len(keys).bit_length()
    if keys.dtype.kind == "i" and len(keys):
        least = int(keys.min())
        if (int(keys.max()) - least).bit_length() + place_bits < 64:
            packed = (keys.astype(np.int64) - least) << place_bits | np.arange(len(keys))
            packed.sort()
            return packed & ((1 << place_bits) - 1)
    return np.argsort(keys, kind="stable")
