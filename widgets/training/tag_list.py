"""Names to tick, narrowed by a regular expression."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QRegularExpression,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QTableView, QWidget

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import plain_label, tooltip
from lanescope.widgets.tables.model import Index
from lanescope.widgets.theme import theme

_Role, _State = Qt.ItemDataRole, Qt.CheckState
# A pattern that backtracks without end fails at this limit. The empty group keeps it from
# setting its own.
_BOUNDED = "(*LIMIT_MATCH=20000)(?i)(?:)"


def matching(pattern: str, names: Sequence[str]) -> list[str] | None:
    """None if the pattern is invalid, or too slow."""
    expression = QRegularExpression(_BOUNDED + pattern)
    if not (expression.isValid() and QRegularExpression(pattern).isValid()):
        return None
    found = []
    for name in names:
        match = expression.match(name)
        if not match.isValid():
            return None
        if match.hasMatch():
            found.append(name)
    return found


class _Names(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names: Sequence[str] = ()
        self.ticks: dict[str, bool] = {}
        self.colour_of: Callable[[str], QColor | None] = lambda _: None

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.names)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        name = self.names[index.row()]
        if role == _Role.CheckStateRole:
            return _State.Checked if self.ticks[name] else _State.Unchecked
        if role == _Role.DecorationRole:
            return self.colour_of(name)
        if role == _Role.ToolTipRole:
            return tooltip(name)
        return name if role == _Role.DisplayRole else None


class TagList(QWidget):
    """`chosen` are the names that are ticked and match. Ticks outlast a change of names."""

    # `chosen` has changed, and not through `show_names`.
    changed = Signal()

    def __init__(self, kind: str = "tags") -> None:
        """`kind` is `tags` or `runs`."""
        super().__init__()
        self._kind, self._model, self._job = kind, _Names(self), Job(self)
        self._names: Sequence[str] = ()
        self.field = QLineEdit(clearButtonEnabled=True)
        self.all_box, self.count = QCheckBox(), plain_label("quiet")
        self.problem = plain_label("notice")
        self.problem.setWordWrap(True)
        self.problem.hide()
        # Unlike a list view, a table asks only about the rows in sight.
        self.list = QTableView(showGrid=False, wordWrap=False)
        self.list.setTabKeyNavigation(False)
        self.list.setModel(self._model)
        self.list.horizontalHeader().hide()
        self.list.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.list.verticalHeader().hide()
        self.list.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.list.setIconSize(QSize(10, 10))
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setSelectionMode(QTableView.SelectionMode.NoSelection)
        heading = Bar(self.all_box, self.count)
        fill_column(self, Bar(self.field), self.problem, heading, self.list, stretched=(self.list,))

        self.field.textChanged.connect(self._narrow)
        self.all_box.clicked.connect(self._tick_all)
        self.list.clicked.connect(self._toggle)
        self.list.doubleClicked.connect(self._toggle)
        space = QShortcut(QKeySequence("Space"), self.list)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._toggle(self.list.currentIndex()))
        follow_appearance(self._refresh)

    @property
    def chosen(self) -> list[str]:
        return [name for name in self._model.names if self._model.ticks[name]]

    def show_names(self, names: Sequence[str], ticked: Collection[str] | None = None) -> None:
        """Of the names that are new to it, those in `ticked` start ticked; without it, all."""
        ticks = self._model.ticks
        ticks.update(
            {name: ticked is None or name in ticked for name in names if name not in ticks}
        )
        if list(names) == self._names:
            return
        self._names = list(names)
        if self.field.text():
            present = set(names)
            self._list([name for name in self._model.names if name in present])
            self._narrow()
        else:
            self._job.cancel()
            self._list(self._names)

    def clear(self) -> None:
        """Forgets the ticks too."""
        self.show_names(())
        self._model.ticks.clear()

    def set_colours(self, colour_of: Callable[[str], QColor | None]) -> None:
        self._model.colour_of = colour_of
        self.list.viewport().update()

    def tick(self, names: Sequence[str], is_ticked: bool) -> None:
        self._model.ticks.update(dict.fromkeys(names, is_ticked))
        self._show_ticks()
        self.changed.emit()

    def sizeHint(self) -> QSize:
        return QSize(220, 200)

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            name = self._model.names[index.row()]
            self.tick([name], not self._model.ticks[name])

    def _tick_all(self) -> None:
        self.tick(self._model.names, len(self.chosen) < len(self._model.names))

    def _narrow(self) -> None:
        self._job.start(partial(matching, self.field.text(), self._names), self._take)

    def _take(self, names: list[str] | None) -> None:
        self.problem.setVisible(names is None)
        self._list(self._names if names is None else names)
        self.changed.emit()

    def _list(self, names: Sequence[str]) -> None:
        place = self.list.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.names = names
        self._model.endResetModel()
        self.list.verticalScrollBar().setValue(place)
        self._show_ticks()

    def _show_ticks(self) -> None:
        chosen = len(self.chosen)
        some = _State.Checked if chosen == len(self._model.names) else _State.PartiallyChecked
        self.all_box.setCheckState(some if chosen else _State.Unchecked)
        self.count.setText(f"{chosen:,} / {len(self._names):,}")
        self.list.viewport().update()

    def _refresh(self) -> None:
        self.field.setPlaceholderText(tr(f"tag_list.filter_{self._kind}"))
        self.all_box.setText(tr(f"tag_list.all_{self._kind}"))
        self.problem.setText(tr("tag_list.bad_pattern"))
        # The style outlines a box in a darker window colour, which a dark list would swallow.
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Window, theme().colour("quiet_text"))
        self.list.setPalette(palette)
