"""The hits and misses of each line of the L2 cache."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.columns import (
    compared,
    number_column,
    picked,
    text_column,
    with_baseline_only,
)
from lanescope.core.operator.hot_spots.parsing import CacheLines
from lanescope.core.operator.hot_spots.presence import having
from lanescope.core.operator.hot_spots.records import parsed, parsed_baseline
from lanescope.core.operator.hot_spots.source_file import NONE, matched_numbers
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table


def cache_lines(request: OperatorRequest) -> Table:
    notices: list[str] = []
    own = parsed(request.operator, Kind.CACHE_LINES)
    other = parsed_baseline(request, Kind.CACHE_LINES, notices)
    other_ids = other.id if other else own.id[:0]
    matches = matched_numbers(own.id, other_ids)
    ours, theirs = with_baseline_only(matches, np.arange(len(other_ids)))
    ids = np.maximum(picked(own.id, ours, NONE), picked(other_ids, theirs, NONE))
    figures = _figures(own, ours)
    baseline = _figures(other, theirs) if other else [None] * len(figures)
    columns = [Column.of("cache_line_id", Unit.ID, ids)]
    for pair in zip(figures, baseline, strict=True):
        columns += compared(*pair, request.translate)
    return Table(tuple(columns), len(ids), notices=tuple(notices))


def _figures(lines: CacheLines, places: Array) -> list[Column]:
    return [
        number_column("cache_hits", Unit.COUNT, lines.hits.number, places),
        number_column("cache_misses", Unit.COUNT, lines.misses.number, places),
        number_column("hit_share_percent", Unit.PERCENT, lines.hits.percent, places),
        number_column("miss_share_percent", Unit.PERCENT, lines.misses.percent, places),
        text_column("hit_addresses", lines.hits.addresses, places),
        text_column("miss_addresses", lines.misses.addresses, places),
    ]


ANALYSES = (OperatorAnalysis("cache-lines", 80, cache_lines, having(Kind.CACHE_LINES)),)
