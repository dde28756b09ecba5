"""Columns over arrays of any length, beside those of a baseline. Cells are computed when shown."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.comparing import difference, in_unit, paired
from lanescope.core.operator.hot_spots.fields import Field, Overall, of_core
from lanescope.core.operator.hot_spots.source_file import NONE
from lanescope.core.tables.column import DIFFERENCE, MISSING, Column, Unit
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.text import Translate, catalog

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
# The ids of the columns that stand before the figures.
_TAKEN = ("file", "line", "source_text", "address", "pipe", "disassembly", "origin")


class Side(NamedTuple):
    """The figures of an operator or of its baseline, for the rows of a table."""

    fields: Sequence[Field]
    cores: Sequence[str]
    # For each row of the table its row in the fields, or NONE.
    rows: Array


def picked(cells: Array, places: Array, missing: float) -> Array:
    found = np.full(len(places), missing, cells.dtype)
    found[places != NONE] = cells[places[places != NONE]]
    return found


def with_baseline_only(matches: Array, candidates: Array) -> tuple[Array, Array]:
    """The places on both sides: the operator's rows, then the candidates that nothing matches."""
    rest = candidates[~np.isin(candidates, matches)]
    return np.append(np.arange(len(matches)), np.full(len(rest), NONE)), np.append(matches, rest)


def number_column(column_id: str, unit: Unit, cells: Array, places: Array, **more: Any) -> Column:
    """`cells` are real numbers."""

    def values(rows: Array) -> Array:
        return in_unit(picked(cells, places[rows], np.nan), unit)

    return Column(column_id, unit, values, **more)


def text_column(column_id: str, coded: Coded, places: Array, **more: Any) -> Column:
    def values(rows: Array) -> Array:
        return picked(coded.codes, places[rows], NO_TEXT)

    return Column(column_id, Unit.TEXT, values, coded.texts, **more)


def compared(own: Column, baseline: Column | None, translate: Translate) -> list[Column]:
    """As `compared_table` names them."""
    if baseline is None:
        return [own]
    name = own.heading or translate(f"column.{own.id}")
    heading = translate("compare.baseline_of", name=name)
    columns = [own, replace(baseline, id=f"baseline_{own.id}", heading=heading)]
    if Unit.TEXT in (own.unit, baseline.unit):
        return columns
    is_whole = own.unit == baseline.unit == Unit.COUNT

    def changes(rows: Array) -> Array:
        if not is_whole:
            return np.array(list(map(difference, own.cells(rows), baseline.cells(rows))), float)  # type: ignore[arg-type]
        ours, theirs = own.values(rows), baseline.values(rows)
        return np.where((ours == MISSING) | (theirs == MISSING), MISSING, ours - theirs)

    heading = translate("compare.difference_of", name=name + " (%)" * (own.unit == Unit.PERCENT))
    unit = Unit.COUNT if is_whole else Unit.REAL
    return [*columns, Column(DIFFERENCE + own.id, unit, changes, heading=heading)]


def metric_title(name: str, translate: Translate) -> str:
    key = f"hot_spots.metric.{_snake(name)}"
    return translate(key) if key in catalog("en") else name or "?"


def figure_columns(
    own: Side, baseline: Side | None, core: str | None, translate: Translate
) -> dict[str, list[Column]]:
    """By the name of their field: its column, the baseline's and the difference, then details."""
    found, taken = {}, set(_TAKEN)
    for ours, theirs in paired(own.fields, baseline.fields if baseline else (), lambda f: f.name):
        field = ours or theirs
        assert field
        column_id, title = _snake(field.name) or "figure", metric_title(field.name, translate)
        if field.is_percent:
            column_id = column_id.removesuffix("_percent") + "_percent"
            title = title.removesuffix("(%)").strip() or title
        while column_id in taken:
            column_id = f"other_{column_id}"
        taken.add(column_id)
        is_merged = field.numbers is not None and field.numbers.shape[1] > 2 and core is None
        if is_merged and field.overall != Overall.SUM:
            title = translate(f"hot_spots.{field.overall.value}_of", name=title)
        sides = [(ours, own), *([(theirs, baseline)] if baseline else [])]
        first, *second = (
            _figure(column_id, title, each, field, side, core) for each, side in sides
        )
        columns = compared(first, second[0] if second else None, translate)
        if ours and ours.numbers is not None and ours.texts:
            details_id = column_id.removesuffix("percent") + "details"
            heading = translate("hot_spots.details_of", name=metric_title(field.name, translate))
            columns.append(
                _figure(details_id, heading, ours._replace(numbers=None), field, own, core)
            )
        found[field.name] = columns
    return found


def _figure(
    column_id: str, heading: str, field: Field | None, like: Field, side: Side, core: str | None
) -> Column:
    """A side without the field has an empty column."""
    rows, cores = (side.rows, side.cores) if field else (np.full(len(side.rows), NONE), ())
    field = field or like
    if field.numbers is not None:
        unit = Unit.PERCENT if field.is_percent else Unit.COUNT if field.is_whole else Unit.REAL
        cells = of_core(field.numbers, cores, core, np.nan)
        return number_column(column_id, unit, cells, rows, heading=heading)
    assert field.texts
    coded = Coded(of_core(field.texts.codes, cores, core, NO_TEXT), field.texts.texts)
    return text_column(column_id, coded, rows, heading=heading)


def _snake(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", _WORD_START.sub(" ", name).lower()))
