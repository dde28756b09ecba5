"""The units of a core, such as `vector1`: their names, and tables that list them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lanescope.core.operator.comparing import Field, briefly_headed, compared_table
from lanescope.core.operator.model import Number
from lanescope.core.tables.column import Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, natural_key

# A block or a core, one of its units, and a value.
Reading = tuple[int | None, str, Number]


def unit_kind(unit: str) -> str:
    return unit.rstrip("0123456789")


def unit_title(unit: str) -> str:
    return unit[:1].upper() + unit[1:]


def in_order(units: Iterable[str]) -> list[str]:
    return sorted(dict.fromkeys(units), key=natural_key)


def table_by_unit(
    key: Field,
    quantity: Field,
    readings: Sequence[Reading],
    baseline: Sequence[Reading] | None,
    translate: Translate,
) -> Table:
    """The columns are `<unit>_<quantity id>`. The quantity's heading follows each unit's name."""
    units = in_order(unit for _, unit, _ in (*readings, *(baseline or ())))
    fields = [
        Field(
            "_".join([*re.findall(r"\w+", unit), quantity.id]),
            Unit.REAL,
            f"{unit_title(unit)} {quantity.heading}".strip(),
        )
        for unit in units
    ]
    other_rows = None if baseline is None else _rows(baseline, units)
    return compared_table([key], fields, _rows(readings, units), other_rows, translate)


def side_by_side(
    keys: Sequence[Field],
    value_id: str,
    rows: Iterable[Sequence[object]],
    baseline: Iterable[Sequence[object]],
    translate: Translate,
) -> Table:
    """One value for each row, under the short headings Comparison, Baseline and Difference."""
    value = Field(value_id, Unit.REAL, translate("compare.comparison"))
    table = compared_table(keys, [value], rows, baseline, translate)
    return replace(table, columns=tuple(briefly_headed(c, translate) for c in table.columns))


def _rows(readings: Sequence[Reading], units: list[str]) -> list[tuple[Number, ...]]:
    """A unit that repeats under one key starts a new row, so that no value is lost."""
    seen: Counter[tuple[int | None, str]] = Counter()
    rows: dict[tuple[int | None, int], dict[str, Number]] = {}
    for key, unit, value in readings:
        seen[key, unit] += 1
        rows.setdefault((key, seen[key, unit]), {})[unit] = value
    return [(key, *map(values.get, units)) for (key, _), values in rows.items()]
