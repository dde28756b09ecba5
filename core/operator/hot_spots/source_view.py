"""One source file beside all instructions, for the chosen core and metric."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.comparing import briefly_headed
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.code import Code
from lanescope.core.operator.hot_spots.fields import of_core
from lanescope.core.operator.hot_spots.links import Links
from lanescope.core.operator.hot_spots.listings import (
    FilePair,
    Listing,
    baseline_code,
    baseline_instructions,
    file_pairs,
    instruction_listing,
    line_listing,
    line_rows,
)
from lanescope.core.operator.hot_spots.records import parsed_or_noted
from lanescope.core.tables.column import DIFFERENCE
from lanescope.core.tables.filters import with_text
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate

_USUAL_METRIC = "Cycles"


class Choice(NamedTuple):
    """What is not on offer gives way to the hottest file, all cores, and cycles."""

    path: str | None = None
    core: str | None = None
    metric: str | None = None


class Sheet(NamedTuple):
    table: Table
    # The place of the column of code, and of the chosen metric if these rows have it.
    code: int
    metric: int | None
    # By row, from 0 to 1 of the largest value.
    heat: Array
    # The rows with any heat, hottest first.
    hottest: Array
    # The row of each column's largest figure.
    widest: Array


class SourceView(NamedTuple):
    choice: Choice
    paths: list[str]
    cores: list[str]
    metrics: list[str]
    line_numbers: Array
    lines: Sheet
    instructions: Sheet | None
    links: Links | None
    is_compared: bool
    notices: list[str]


def source_view(request: OperatorRequest, wanted: Choice) -> SourceView:
    """Raises RefusedError."""
    notices: list[str] = []
    operator, translate = request.operator, request.translate
    lines = parsed_or_noted(operator, Kind.LINES, notices, translate)
    instructions = parsed_or_noted(operator, Kind.INSTRUCTIONS, notices, translate)
    code, baseline = Code(operator, lines, instructions), baseline_code(request, notices)
    parts = [part for part in (lines, instructions) if part]
    cores = list(dict.fromkeys(core for part in parts for core in part.cores))
    fields = [field for part in parts for field in part.fields if field.numbers is not None]
    metrics = sorted(dict.fromkeys(field.name for field in fields), key=_USUAL_METRIC.__ne__)
    core = wanted.core if wanted.core in cores else None
    metric = wanted.metric if wanted.metric in metrics else next(iter(metrics), None)
    pairs = sorted(file_pairs(code, baseline), key=lambda pair: _rank(code, pair))
    pair = next((each for each in pairs if each.path == wanted.path), None)
    pair = pair or next(iter(pairs), FilePair(None, None))

    rows, other = line_rows(code, baseline, pair), baseline.lines if baseline else None
    if pair.own is not None and pair.own not in code.embedded:
        notices.append(translate("hot_spots.not_embedded"))
    if baseline and other:
        if reason := _why_not_compared(code, baseline, pair):
            notices.append(translate(reason))
        elif core and other.cores and core not in other.cores:
            notices.append(translate("hot_spots.baseline_lacks_core", core=core))
        elif rows.unmatched:
            notices.append(translate("hot_spots.unmatched", count=f"{rows.unmatched:,}"))
    listing = line_listing(rows, lines, other, core, translate)
    line_sheet, sheet = _sheet(listing, metric, ("source_text",), translate), None
    if instructions:
        same = baseline_instructions(request, instructions, notices) if baseline else None
        listing = instruction_listing(instructions, same, core, translate)
        sheet = _sheet(listing, metric, ("pipe", "disassembly"), translate)
    choice, paths = Choice(pair.path, core, metric), [each.path for each in pairs]
    return SourceView(
        choice,
        paths,
        cores,
        metrics,
        rows.number,
        line_sheet,
        sheet,
        code.links,
        bool(other),
        notices,
    )


def _rank(code: Code, pair: FilePair) -> tuple[bool, bool, bool, float]:
    """Files that can be read come first, by their hottest line."""
    rows, peak = code.rows_in(pair.own), 0.0
    for field in code.lines.fields if code.lines else ():
        if field.name == _USUAL_METRIC and field.numbers is not None:
            peak = np.fmax.reduce(of_core(field.numbers, (), None, np.nan)[rows], initial=0)
    return pair.own is None, not len(rows), pair.own not in code.embedded, -peak


def _why_not_compared(code: Code, baseline: Code, pair: FilePair) -> str | None:
    if pair.own is None:
        return "hot_spots.only_baseline_file"
    if pair.baseline is None:
        return "hot_spots.no_baseline_file"
    has_texts = pair.own in code.embedded and pair.baseline in baseline.embedded
    return None if has_texts else "hot_spots.no_text_to_match"


def _sheet(
    listing: Listing, metric: str | None, code_ids: tuple[str, ...], translate: Translate
) -> Sheet:
    """The chosen metric stands before the code, and all others after it."""
    group = [each for each in listing.figures.get(metric or "", ()) if each.texts is None]
    group[1:] = [briefly_headed(each, translate) for each in group[1:]]
    first, *_ = listing.names.values()
    front = {each.id: each for each in (first, *group, *map(listing.names.__getitem__, code_ids))}
    rest = sorted(listing.columns, key=lambda each: each.id in listing.names)
    columns = *front.values(), *(each for each in rest if each.id not in front)
    heat = np.zeros(listing.row_count)
    if group:
        values = group[0].values(np.arange(listing.row_count))
        heat = np.where(values > 0, values, 0.0)
    warm = np.flatnonzero(heat)
    hottest = warm[np.argsort(-heat[warm], kind="stable")]
    rows, figures = np.arange(listing.row_count), (c for c in columns if c.texts is None)
    # A difference is no wider than its sides, and slow to work out.
    stored = (each for each in figures if len(rows) and not each.id.startswith(DIFFERENCE))
    widest = np.array([np.nan_to_num(each.values(rows)).argmax() for each in stored], np.int64)
    table, metric_place = Table(columns, listing.row_count), 1 if group else None
    heat /= heat.max(initial=0) or 1
    return Sheet(table, len(front) - 1, metric_place, heat, hottest, widest)


def rows_containing(sheet: Sheet, text: str) -> Array:
    """In any column of text, whatever the case."""
    return np.flatnonzero(with_text(sheet.table, sheet.table.rows, text))
