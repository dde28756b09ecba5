"""A block's memory tables: a list of their names beside the chosen one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QSplitter

from lanescope.core.operator.comparing import briefly_headed
from lanescope.core.tables.column import DIFFERENCE, Column
from lanescope.core.tables.table import Table
from lanescope.widgets.language import tr
from lanescope.widgets.tables.view import TableView

_LIST_WIDTH = 160


class TableBrowser(QSplitter):
    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False)
        self.names, self.view = QListWidget(), TableView("memory")
        self.names.setObjectName("catalog")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addWidget(self.names)
        self.addWidget(self.view)
        self.setStretchFactor(1, 1)
        self.setSizes([_LIST_WIDTH, 1])
        self._tables: Sequence[tuple[str, Table]] = ()
        self.names.currentRowChanged.connect(self._show)

    def offer(self, tables: Sequence[tuple[str, Table]]) -> None:
        """The chosen name stays chosen; failing that, its place."""
        row, names = max(self.names.currentRow(), 0), [name for name, _ in tables]
        if self._tables and names[row : row + 1] != [chosen := self._tables[row][0]]:
            row = names.index(chosen) if chosen in names else row
        self._tables = tables
        with QSignalBlocker(self.names):
            self.names.clear()
            self.names.addItems(names)
        if tables:
            self.names.setCurrentRow(row if row < len(tables) else 0)
        else:
            self.view.show_hint(tr("operator.no_data"))

    def _show(self, row: int) -> None:
        if row >= 0:
            name, table = self._tables[row]
            file_name = "-".join(["memory", *re.findall(r"\w+", name.lower())])
            self.view.show_table(_compact(table), name, file_name)


def _compact(table: Table) -> Table:
    """Hides the block, which the bar names, and each figure that neither side has."""

    def figure(column: Column) -> str:
        return column.id.removeprefix("baseline_").removeprefix(DIFFERENCE)

    known = {figure(c) for c in table.columns if not c.is_missing(c.values(table.rows)).all()}
    idle = {figure(c) for c in table.columns if known and figure(c) not in known} | {"block_id"}
    columns = (replace(briefly_headed(c, tr), is_hidden=figure(c) in idle) for c in table.columns)
    return replace(table, columns=tuple(columns))
