"""The table of a lineage page, and what can be done with its rows."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import QMenu, QToolButton

from lanescope.core.tables.column import Column
from lanescope.core.training.lineage.column import GROUPS, LineageColumn
from lanescope.core.training.lineage.marks import HIDDEN, REMARK, TAG, TAGS, Marks, tag_title
from lanescope.core.training.run import Run
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.tables.model import heading
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.training.lineage.details import DetailsDialog
from lanescope.widgets.training.lineage.marks import TagCell, ask_remark, tag_icon
from lanescope.widgets.training.state import TrainingState

_TAG_WIDTH = 100
_ICONS = {
    "open": "open_run",
    "details": "info",
    "tag": "row_tag",
    "remark": "remark",
    "hide": "hide",
}


class LineageTable(TableView):
    """`row_actions` work on the selected rows, or on the current one."""

    def __init__(self, name: str, state: TrainingState) -> None:
        super().__init__(name)
        self._state, self._tag_cell = state, TagCell(self)
        # One for each row of the table on screen.
        self.runs: Sequence[Run] = ()
        self.row_actions: dict[str, QAction] = {}
        self.row_buttons: dict[str, QToolButton] = {}
        work: dict[str, Callable[[], object]] = {
            "open": lambda: self.open_run(self._row()),
            "details": self._show_details,
            "tag": self._offer_tags,
            "remark": self._ask_remark,
            "hide": lambda: self._note(self._selected(), HIDDEN, True),
        }
        for place, (action_name, act) in enumerate(work.items(), 2):
            action = self.row_actions[action_name] = QAction(self)
            action.triggered.connect(act)
            button = self.row_buttons[action_name] = QToolButton()
            button.setDefaultAction(action)
            self.controls.insertWidget(place, button)
        # Some desktops would open a run at the click that is meant to choose it.
        self.grid.setStyleSheet("QTableView { activate-on-singleclick: 0; }")
        self.grid.activated.connect(self._activate)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        self.arranged.connect(self._show_tags)
        self.arranged.connect(self._enable)
        follow_appearance(self._name_actions)

    def column_groups(self) -> Mapping[str, Sequence[Column]]:
        groups = {group: [c for c in self._columns() if c.group == group] for group in GROUPS}
        return {tr(f"lineage.group.{group}"): found for group, found in groups.items() if found}

    def fill_menu(self, menu: QMenu) -> None:
        for name, action in self.row_actions.items():
            if name == TAG and action.isEnabled():
                self._fill_tags(menu.addMenu(action.icon(), action.text()))
            else:
                menu.addAction(action)

    def open_run(self, row: int) -> None:
        self._state.page_wanted.emit(self.runs[row], "dashboard")

    def _columns(self) -> list[LineageColumn]:
        return [each for each in self.model.table.columns if isinstance(each, LineageColumn)]

    def _row(self) -> int:
        return self.model.table_row(self.grid.currentIndex().row())

    def _selected(self) -> list[Run]:
        parts = self.grid.selectionModel().selection().toList()
        rows = (self.model.table_rows(part.top(), part.bottom() + 1).tolist() for part in parts)
        return [self.runs[row] for some in rows for row in some]

    def _note(self, runs: Sequence[Run], key: str, value: object) -> None:
        for run in runs:
            self._state.notes.set(run, key, value or None)

    def _activate(self, index: QModelIndex) -> None:
        column_id = self._columns()[index.column()].id
        if column_id == TAG:
            self._offer_tags(QCursor.pos())
        else:
            self.row_actions[{"run": "open", REMARK: "remark"}.get(column_id, "details")].trigger()

    def _show_details(self) -> None:
        """Of the current cell's step, or else of the whole row."""
        row, columns = self._row(), self._columns()
        column, title = columns[self.grid.currentIndex().column()], self.runs[row].source.name
        if column.stages and (stage := column.stages[row]):
            pairs = [(key, str(value)) for key, value in stage.parameters.items()]
            DetailsDialog(self, f"{title} · {stage.name}", pairs)
        else:
            cells = ((each, each.logged[row]) for each in columns)
            pairs = [(heading(each), each.shown(cell)) for each, cell in cells if cell is not None]
            DetailsDialog(self, title, pairs)

    def _offer_tags(self, place: object = None) -> None:
        menu, button = QMenu(self), self.row_buttons[TAG]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_tags(menu)
        under = button.mapToGlobal(button.rect().bottomLeft())
        menu.popup(place if isinstance(place, QPoint) else under)

    def _fill_tags(self, menu: QMenu) -> None:
        runs = self._selected()
        for tag in range(len(TAGS)):
            menu.addAction(tag_icon(tag), tag_title(tag, tr), partial(self._note, runs, TAG, tag))

    def _ask_remark(self) -> None:
        remark = Marks.of(self.runs[self._row()], self._state.notes.get).remark
        ask_remark(self, remark, partial(self._note, self._selected(), REMARK))

    def _enable(self) -> None:
        has_row = self.grid.selectionModel().hasSelection() and self.grid.currentIndex().isValid()
        for action in self.row_actions.values():
            action.setEnabled(has_row)

    def _show_tags(self) -> None:
        for index, column in enumerate(self._columns()):
            if column.id == TAG:
                self.grid.setItemDelegateForColumn(index, self._tag_cell)
                if any(column.logged):
                    self.grid.setColumnWidth(index, max(self.grid.columnWidth(index), _TAG_WIDTH))

    def _name_actions(self) -> None:
        for name, action in self.row_actions.items():
            action.setText(tr(f"lineage.row.{name}"))
            action.setIcon(icon(_ICONS[name]))
        self._enable()
