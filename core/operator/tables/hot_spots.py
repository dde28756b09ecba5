"""The tables of all source lines with figures, and of all instructions."""

import numpy as np

from lanescope.core.operator.analysis import OperatorAnalysis, OperatorRequest
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.code import Code
from lanescope.core.operator.hot_spots.listings import (
    FilePair,
    LineRows,
    baseline_code,
    baseline_instructions,
    file_pairs,
    instruction_listing,
    line_listing,
    line_rows,
)
from lanescope.core.operator.hot_spots.presence import having
from lanescope.core.operator.hot_spots.records import parsed
from lanescope.core.operator.hot_spots.source_file import NONE
from lanescope.core.tables.column import Column
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded


def source_lines(request: OperatorRequest) -> Table:
    notices: list[str] = []
    code = Code(request.operator, parsed(request.operator, Kind.LINES), None)
    baseline, translate = baseline_code(request, notices), request.translate
    paths: list[str] = []
    texts: list[str | None] = []
    parts = []
    # The first, which has no lines, keeps the arrays' types where there is no file.
    for pair in [FilePair(None, None), *file_pairs(code, baseline)]:
        is_measured = len(code.rows_in(pair.own)) or (
            baseline and len(baseline.rows_in(pair.baseline))
        )
        rows = line_rows(code, baseline, pair if is_measured else FilePair(None, None))
        kept = np.flatnonzero((rows.figures != NONE) | (rows.baseline_figures != NONE))
        paths += [pair.path] * len(kept)
        texts += rows.text.texts.strings(rows.text.codes[kept]).tolist()
        arrays = rows.number, rows.baseline_number, rows.figures, rows.baseline_figures
        parts.append(np.stack([each[kept] for each in arrays]))
    number, baseline_number, *figures = np.hstack(parts)
    stripped = Coded.of([text and text.strip() for text in texts])
    rows = LineRows(number, baseline_number, stripped, *figures)
    if baseline and rows.unmatched:
        notices.append(translate("hot_spots.unmatched", count=f"{rows.unmatched:,}"))
    listing = line_listing(rows, code.lines, baseline.lines if baseline else None, None, translate)
    columns = Column.text("file", Coded.of(paths)), *listing.columns
    return Table(columns, listing.row_count, notices=tuple(notices))


def instructions(request: OperatorRequest) -> Table:
    notices: list[str] = []
    own = parsed(request.operator, Kind.INSTRUCTIONS)
    other = baseline_instructions(request, own, notices)
    listing = instruction_listing(own, other, None, request.translate)
    return Table(listing.columns, listing.row_count, notices=tuple(notices))


ANALYSES = (
    OperatorAnalysis("source-lines", 70, source_lines, having(Kind.LINES)),
    OperatorAnalysis("instructions", 75, instructions, having(Kind.INSTRUCTIONS)),
)
