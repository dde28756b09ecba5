"""Finds the rows of two tables that are about the same thing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lanescope.core.compare.names import joined
from lanescope.core.native.compiler import Array
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.column import Column
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT


class Matching(NamedTuple):
    """The groups of rows. A group comes after the one that it lies under."""

    # For the table and for its baseline, each row's group.
    groups: list[Array]
    # By group.
    keys: list[Column]
    parents: Array


def match_rows(own: Table, baseline: Table) -> Matching:
    """Groups are in the order of the table; those that only the baseline has come last."""
    sides = own, baseline
    has_keys = own.pairing.keys and baseline.pairing.keys
    keys = list(_keys(sides)) if has_keys else []
    parents = np.concatenate([_parents(own, 0), _parents(baseline, own.row_count)])
    rows = np.arange(len(parents))
    places = np.concatenate([np.arange(side.row_count) for side in sides])
    without_keys = np.zeros_like(places) if has_keys else places
    labels = _combined([key.values(rows) for key in keys] or [without_keys])
    if own.tree and baseline.tree:
        labels = _by_path(labels, parents, np.append(own.tree.depths, baseline.tree.depths))
    groups, firsts = in_order_of_appearance(labels)
    return Matching(
        np.split(groups, [own.row_count]),
        [key.at(firsts) for key in keys],
        np.append(groups, ROOT)[parents[firsts]],
    )


def in_order_of_appearance(labels: Array) -> tuple[Array, Array]:
    """Labels, which are small numbers, counted anew from 0; and where each first occurs."""
    places = np.arange(len(labels), dtype=np.int32)
    first_of = np.full(labels.max(initial=-1) + 1, len(labels), np.int32)
    np.minimum.at(first_of, labels, places)
    firsts = np.sort(first_of[first_of < len(labels)])
    first_of[labels[firsts]] = places[: len(firsts)]
    return first_of[labels], firsts


def _keys(sides: Sequence[Table]) -> Iterator[Column]:
    """Over the rows of both. What one side did not record, as shapes, would match nothing."""
    by_id = [{column.id: column for column in side.columns} for side in sides]
    units = [{key: column.unit for key, column in each.items()}.items() for each in by_id]
    alike = dict(units[0] & units[1])
    shared = [key for key in sides[0].pairing.keys if key in alike]
    for key in shared:
        columns = [each[key] for each in by_id]
        cells = [(c, c.values(np.arange(s.row_count))) for c, s in zip(columns, sides, strict=True)]
        is_blank = {bool(c.is_missing(each).all()) for c, each in cells if len(each)}
        if key == shared[0] or len(is_blank) < 2:
            coded = [Coded(each, c.texts) for c, each in cells if c.texts is not None]
            values = joined(coded) if coded else np.concatenate([each for _, each in cells])
            yield columns[0].holding(values)


def _parents(table: Table, first: int) -> Array:
    parents = table.tree.parents if table.tree else np.full(table.row_count, ROOT, np.int32)
    return np.where(parents == ROOT, ROOT, parents + first)


def _combined(keys: Sequence[Array]) -> Array:
    labels = _small(keys[0])
    for key in map(_small, keys[1:]):
        labels = _small(labels.astype(np.int64) * (int(key.max(initial=0)) + 1) + key)
    return labels


def _small(values: Array) -> Array:
    """Equal where the values are, from 0, and not many more than there are values."""
    if not len(values) or -1 <= values.min() <= values.max() <= 2 * len(values):
        return values + 1
    order, labels = stable_order(values), np.empty(len(values), np.int32)
    ordered = values[order]
    labels[order] = np.append(0, np.cumsum(ordered[1:] != ordered[:-1]))
    return labels


def _by_path(labels: Array, parents: Array, depths: Array) -> Array:
    """Equal only where those of all ancestors are, too."""
    paths, count = np.zeros(len(labels) + 1, np.int64), 1
    for rows in np.split(stable_order(depths), np.bincount(depths).cumsum()[:-1]):
        paths[rows] = count + _combined([paths[parents[rows]], labels[rows]])
        count = paths[rows].max(initial=0) + 1
    return paths[:-1]
