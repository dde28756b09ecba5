"""Model lineage and data lineage."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.training.analysis import RunAnalysis, RunRequest
from lanescope.core.training.lineage.data_table import data_table
from lanescope.core.training.lineage.listing import Row, rows_of
from lanescope.core.training.lineage.marks import Marks, with_marks
from lanescope.core.training.lineage.model_table import model_table
from lanescope.core.training.lineage.reading import lineage_of
from lanescope.core.training.notes import RunNotes


def _marked(tabulate: Callable[[Sequence[Row], Translate], Table], request: RunRequest) -> Table:
    rows, notes, translate = rows_of(request.runs), RunNotes(request.runs), request.translate
    marks = [Marks.of(row.run, notes.get) for row in rows]
    table = with_marks(tabulate(rows, translate), marks, translate)
    if aside := notes.file.set_aside:
        return replace(table, notices=(*table.notices, translate("error.set_aside", path=aside)))
    return table


ANALYSES = [
    RunAnalysis("lineage", 30, partial(_marked, model_table), lambda run: bool(lineage_of(run))),
    RunAnalysis(
        "data-lineage",
        31,
        partial(_marked, data_table),
        lambda run: lineage_of(run).last_step is not None,
    ),
]
