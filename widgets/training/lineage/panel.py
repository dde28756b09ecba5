"""The two lineage pages, which differ only in their columns."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from lanescope.core.tables.table import Table
from lanescope.core.training.lineage.axis import Axis
from lanescope.core.training.lineage.column import LineageColumn
from lanescope.core.training.lineage.data_table import data_table
from lanescope.core.training.lineage.listing import Row, rows_of
from lanescope.core.training.lineage.marks import Marks, with_marks
from lanescope.core.training.lineage.model_table import model_table
from lanescope.core.training.run import Run
from lanescope.widgets.language import current_language, tr
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.training.lineage.board import Content, LineageBoard
from lanescope.widgets.training.panel import RootPanel
from lanescope.widgets.training.state import TrainingState


class LineagePanel(RootPanel[Content]):
    table_id: str

    def __init__(self, state: TrainingState, preferences: Preferences) -> None:
        self.no_data = f"analysis.{self.table_id}.needs"
        # The latest content, and all that it was made from.
        self._latest: tuple[object, Content] | None = None
        self._root: object = None
        super().__init__(state, preferences)
        state.notes.changed.connect(self.refresh)

    def tabulate(self, rows: Sequence[Row]) -> Table:
        raise NotImplementedError

    def prepare(self, runs: Sequence[Run]) -> Content | None:
        rows = rows_of(runs)
        marks = [Marks.of(row.run, self.state.notes.get) for row in rows]
        source = rows, marks, current_language()
        # A new table would cost the user's column widths, each time that some other log grows.
        if rows and not (self._latest and self._latest[0] == source):
            self._latest = source, self._content(rows, marks)
        return self._latest[1] if rows and self._latest else None

    def build(self) -> QWidget:
        self.board = LineageBoard(self.table_id, self.state)
        return self.board

    def present(self, prepared: Content) -> None:
        self.board.show_content(prepared)
        if self._root is not self.state.root:
            self._root = self.state.root
            self.board.show_all()

    def _content(self, rows: Sequence[Row], marks: Sequence[Marks]) -> Content:
        table = self.tabulate(rows)
        shown = np.flatnonzero([not each.is_hidden for each in marks])
        axes = {c.id: Axis(c, shown) for c in table.columns if isinstance(c, LineageColumn)}
        return Content([row.run for row in rows], with_marks(table, marks, tr), shown, axes)


class ModelLineagePanel(LineagePanel):
    table_id = "lineage"

    def tabulate(self, rows: Sequence[Row]) -> Table:
        return model_table(rows, tr)


class DataLineagePanel(LineagePanel):
    table_id = "data-lineage"

    def tabulate(self, rows: Sequence[Row]) -> Table:
        return data_table(rows, tr)
