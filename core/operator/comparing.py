"""Rows of an operator beside those of its baseline, as a table."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.model import Number
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import Translate

T = TypeVar("T")
_DECIMALS = 3
_REAL_UNITS = (Unit.REAL, Unit.PERCENT)
_LARGEST = 2**62


class Field(NamedTuple):
    """A column of `compared_table`. Without a heading, the text `column.<id>`."""

    id: str
    unit: Unit
    heading: str = ""
    tip: str = ""


def difference(value: Number, baseline: Number) -> Number:
    """To three decimals, and more where the fraction starts with zeros."""
    if value is None or baseline is None:
        return None
    exact = round(value - baseline, 12)
    zeros = -math.floor(math.log10(abs(exact))) - 1 if 0 < abs(exact) < 1 else 0
    return round(exact, _DECIMALS + zeros)


def paired(
    own: Iterable[T], baseline: Iterable[T], key: Callable[[T], Hashable]
) -> list[tuple[T | None, T | None]]:
    """In the operator's order, then what only the baseline has. Repeated keys pair in order."""
    others = dict(_numbered(baseline, key))
    found: list[tuple[T | None, T | None]] = [
        (item, others.pop(place, None)) for place, item in _numbered(own, key)
    ]
    return found + [(None, item) for item in others.values()]


def _numbered(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[Hashable, T]]:
    seen: Counter[Hashable] = Counter()
    for item in items:
        seen[key(item)] += 1
        yield (key(item), seen[key(item)]), item


def compared_table(
    keys: Sequence[Field],
    values: Sequence[Field],
    rows: Iterable[Sequence[object]],
    baseline: Iterable[Sequence[object]] | None,
    translate: Translate,
) -> Table:
    """A row holds its keys, then its values, and None for what is missing.

    With a baseline, each value is followed by `baseline_<id>` and, for numbers, `difference_<id>`.
    """
    pairs = paired(rows, baseline or (), lambda row: tuple(row[: len(keys)]))
    columns = [
        _column(field, [(own or other or ())[index] for own, other in pairs])
        for index, field in enumerate(keys)
    ]
    for index, field in enumerate(values, len(keys)):
        sides = [[row[index] if row else None for row in side] for side in zip(*pairs, strict=True)]
        own, other = sides or ([], [])
        columns.append(_column(field, own))
        if baseline is not None:
            columns.append(_column(_derived(field, "baseline", translate), other))
            if field.unit not in (Unit.TEXT, Unit.ID):
                changes = list(map(difference, own, other))
                columns.append(_column(_derived(field, "difference", translate), changes))
    return Table(tuple(columns), len(pairs))


def _derived(field: Field, role: str, translate: Translate) -> Field:
    name, unit = field.heading or translate(f"column.{field.id}"), field.unit
    if role == "difference" and unit == Unit.PERCENT:  # points, which have no bar
        name, unit = f"{name} (%)", Unit.REAL
    return Field(f"{role}_{field.id}", unit, translate(f"compare.{role}_of", name=name))


def _column(field: Field, cells: Sequence[object]) -> Column:
    more = {"heading": field.heading, "tip": field.tip}
    if field.unit == Unit.TEXT:
        return Column.text(field.id, Coded.of([c if c is None else f"{c}" for c in cells]), **more)
    numbers = np.array([np.nan if cell is None else cell for cell in cells], np.float64)
    return Column.of(field.id, field.unit, in_unit(numbers, field.unit), **more)


def in_unit(numbers: Array, unit: Unit) -> Array:
    """Real numbers as a column of that unit holds them."""
    if unit in _REAL_UNITS:
        return numbers
    is_known = np.abs(numbers) < _LARGEST
    return np.where(is_known, np.where(is_known, numbers, 0).round().astype(np.int64), MISSING)


def briefly_headed(column: Column, translate: Translate) -> Column:
    """For a column that follows the one which names its figure."""
    role = column.id.partition("_")[0]
    if role not in ("baseline", "difference"):
        return column
    return replace(column, heading=translate(f"compare.{role}"), tip=column.heading)
