"""Searches the graph while the user types, and leads to a hit."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListView, QWidget

from lanescope.core.graph.search import Finder
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.graph.state import GraphState
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import plain_label, tooltip
from lanescope.widgets.tables.model import Index

_MOST_ROWS, _BATCH = 8, 500


class _Hits(QAbstractListModel):
    finder: Finder | None = None

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.items: list[int] = []

    def rowCount(self, _: Index | None = None) -> int:
        return len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not self.finder or role not in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.ToolTipRole,
        ):
            return None
        path = self.finder.hierarchy.path(self.items[index.row()])
        return path if role == Qt.ItemDataRole.DisplayRole else tooltip(path)


class SearchBox(QWidget):
    def __init__(self, state: GraphState) -> None:
        super().__init__()
        self._state, self._job, self._hits = state, Job(self), _Hits(self)
        self._finder: Finder | None = None
        self._steps_owed = 0
        self.field, self.count = QLineEdit(clearButtonEnabled=True), plain_label("quiet")
        self.list = QListView(uniformItemSizes=True, batchSize=_BATCH)
        self.list.setObjectName("hits")
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self._hits)
        self.list.hide()
        fill_column(self, Bar(self.field, self.count), self.list, stretched=())
        self.field.textChanged.connect(self._search)
        self.list.clicked.connect(self._reveal)
        self.list.selectionModel().currentChanged.connect(self._reveal)
        state.changed.connect(self._follow_graph)
        follow_appearance(self._refresh)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def step(self, steps: int) -> None:
        """It waits for a search that is on its way."""
        self._steps_owed = steps if self._job.is_busy else 0
        if self._hits.items and not self._steps_owed:
            row = self.list.currentIndex().row()
            row = max(row, 0) if steps < 0 else row
            index = self._hits.index((row + steps) % len(self._hits.items))
            self.list.setCurrentIndex(index)
            self._reveal(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.step(-1 if is_shifted or event.key() == Qt.Key.Key_Up else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.field.clear()
        else:
            super().keyPressEvent(event)

    def _follow_graph(self) -> None:
        hierarchy = self._state.scene and self._state.scene.hierarchy
        if hierarchy is not (self._finder and self._finder.hierarchy):
            self._finder = Finder(hierarchy) if hierarchy else None
            self._job.cancel()
            self._show([])
            self._search()

    def _search(self) -> None:
        if self._finder:
            self._job.start(partial(self._finder.find, self.field.text()), self._show)

    def _show(self, items: list[int]) -> None:
        self._hits.beginResetModel()
        self._hits.finder, self._hits.items = self._finder, items
        self._hits.endResetModel()
        self.list.setVisible(bool(items))
        if items:
            self.list.setFixedHeight(min(len(items), _MOST_ROWS) * self.list.sizeHintForRow(0) + 2)
        self._refresh()
        if self._steps_owed:
            self.step(self._steps_owed)

    def _reveal(self, index: QModelIndex) -> None:
        if index.isValid():
            self._state.reveal(self._hits.items[index.row()])

    def _refresh(self) -> None:
        self.field.setPlaceholderText(tr("graph.search"))
        count = len(self._hits.items)
        self.count.setText(
            tr("graph.hits", count=f"{count:,}") if self.field.text().strip() else ""
        )
