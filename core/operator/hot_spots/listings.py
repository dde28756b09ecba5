"""Source lines and instructions as columns, for one core or for all."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.container import Kind
from lanescope.core.operator.hot_spots.code import Code
from lanescope.core.operator.hot_spots.columns import (
    Side,
    figure_columns,
    picked,
    text_column,
    with_baseline_only,
)
from lanescope.core.operator.hot_spots.parsing import Instructions, Lines
from lanescope.core.operator.hot_spots.records import parsed_baseline, parsed_or_noted
from lanescope.core.operator.hot_spots.source_file import (
    NONE,
    SourceFile,
    matched_files,
    matched_lines,
    same_texts,
)
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts
from lanescope.core.text import Translate


class FilePair(NamedTuple):
    """A source file's path in the operator and in its baseline. One of them may be None."""

    own: str | None
    baseline: str | None

    @property
    def path(self) -> str:
        return self.own or self.baseline or ""


class LineRows(NamedTuple):
    """The lines of a file, then the baseline's lines that have figures and no match."""

    # Each MISSING where that side lacks the line.
    number: Array
    baseline_number: Array
    text: Coded
    # Rows of each side's `Lines`, or NONE.
    figures: Array
    baseline_figures: Array

    @property
    def unmatched(self) -> int:
        """How many lines with figures only one side has."""
        ours = (self.figures != NONE) & (self.baseline_number == MISSING)
        return int(np.count_nonzero(ours | (self.number == MISSING)))


class Listing(NamedTuple):
    """Columns, for the caller to put in order."""

    row_count: int
    # By id: those that say what a row is.
    names: dict[str, Column]
    figures: dict[str, list[Column]]

    @property
    def columns(self) -> tuple[Column, ...]:
        return *self.names.values(), *(each for group in self.figures.values() for each in group)


def baseline_code(request: OperatorRequest, notices: list[str]) -> Code | None:
    lines = parsed_baseline(request, Kind.LINES, notices)
    return Code(request.baseline, lines, None) if request.baseline and lines else None


def baseline_instructions(
    request: OperatorRequest, own: Instructions, notices: list[str]
) -> Instructions | None:
    other = parsed_or_noted(request.baseline, Kind.INSTRUCTIONS, notices, request.translate)
    if other and _is_same_program(own, other):
        return other
    notices += [request.translate("hot_spots.other_program")] * bool(request.baseline)
    return None


def file_pairs(code: Code, baseline: Code | None) -> list[FilePair]:
    others = baseline.paths if baseline else []
    matches = matched_files(code.paths, others)
    taken = set(matches.values())
    own = [FilePair(path, matches.get(path)) for path in code.paths]
    rest = (path for path in others if path not in taken)
    return own + [FilePair(None, path) for path in rest if baseline and len(baseline.rows_in(path))]


def line_rows(code: Code, baseline: Code | None, pair: FilePair) -> LineRows:
    """Raises RefusedError."""
    own = code.source(pair.own)
    other = baseline.source(pair.baseline) if baseline else code.source(None)
    matches = matched_lines(own, other) if len(other.number) else np.full(len(own.number), NONE)
    ours, theirs = with_baseline_only(matches, other.measured)
    return LineRows(
        picked(own.number, ours, MISSING),
        picked(other.number, theirs, MISSING),
        _followed_by(own, [other.line(row) for row in theirs[len(matches) :]]),
        picked(own.figures, ours, NONE),
        picked(other.figures, theirs, NONE),
    )


def line_listing(
    rows: LineRows, own: Lines | None, other: Lines | None, core: str | None, translate: Translate
) -> Listing:
    names = [Column.of("line", Unit.ID, rows.number)]
    if other:
        heading = translate("compare.baseline_of", name=translate("column.line"))
        names.append(Column.of("baseline_line", Unit.ID, rows.baseline_number, heading=heading))
    names.append(Column.text("source_text", rows.text))
    side = Side(own.fields, own.cores, rows.figures) if own else Side((), (), rows.figures)
    baseline = Side(other.fields, other.cores, rows.baseline_figures) if other else None
    figures = figure_columns(side, baseline, core, translate)
    return Listing(len(rows.number), {each.id: each for each in names}, figures)


def _is_same_program(one: Instructions, other: Instructions) -> bool:
    """Only then do instructions match: after any change, addresses and registers shift."""
    ours, theirs = one.disassembly, other.disassembly
    is_same = np.array_equal(ours.codes, theirs.codes) and same_texts(ours.texts, theirs.texts)
    return is_same and len(ours.texts) > 0


def instruction_listing(
    own: Instructions, other: Instructions | None, core: str | None, translate: Translate
) -> Listing:
    """`other` is the same program."""
    rows = np.arange(len(own.address))
    texts = {
        "address": own.address_text,
        "pipe": own.pipe,
        "disassembly": own.disassembly,
        "origin": own.origin,
    }
    names = {name: text_column(name, coded, rows) for name, coded in texts.items()}
    baseline = Side(other.fields, other.cores, rows) if other else None
    figures = figure_columns(Side(own.fields, own.cores, rows), baseline, core, translate)
    return Listing(len(rows), names, figures)


def _followed_by(file: SourceFile, lines: list[str | None]) -> Coded:
    if not lines:
        return file.text
    (codes, texts), (more_codes, more) = file.text, Coded.of(lines)
    starts = np.append(texts.starts[:-1], more.starts + len(texts.text))
    more_codes = np.where(more_codes == NO_TEXT, NO_TEXT, more_codes + len(texts))
    return Coded(np.append(codes, more_codes), Texts(np.append(texts.text, more.text), starts))
