"""The tables, and the columns of those that someone has opened or typed."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs
from lanescope.widgets.sql.engine import Described, Engine

_PLAIN_NAME = re.compile(r"[a-z_]\w*", re.ASCII | re.IGNORECASE)
_AFTER_FROM = re.compile(r'(?:\b(?:from|join|describe|summarize)\s|,)\s*"?([\w-]+)', re.IGNORECASE)
_INDENT = 14


def _as_typed(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else '"' + name.replace('"', '""') + '"'


class TableList(QTreeWidget):
    name_chosen = Signal(str)
    described = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet("QTreeView::item { padding: 0; }")
        self.setHeaderHidden(True)
        self.setIndentation(_INDENT)
        self.setExpandsOnDoubleClick(False)
        self.items: dict[str, QTreeWidgetItem] = {}
        self._engine: Engine | None = None
        self._columns: dict[str, list[str]] = {}
        self._waiting: list[str] = []
        self._job = Job(self)
        self.itemExpanded.connect(lambda item: self._describe([item.text(0)]))
        self.itemDoubleClicked.connect(self._choose)

    def offer(self, engine: Engine | None, tables: dict[str, str]) -> None:
        """Those that were open stay open."""
        opened = [name for name, item in self.items.items() if item.isExpanded()]
        self._job.cancel()
        self.clear()
        self._engine, self.items, self._columns, self._waiting = engine, {}, {}, []
        for name, about in tables.items():
            item = self.items[name] = QTreeWidgetItem(self, [name])
            item.setToolTip(0, paragraphs(about))
            _add_note(item, tr("table.working"))
            item.setExpanded(name in opened)

    def names_for(self, query: str) -> list[str]:
        """All tables, and the columns of those that it names. Unknown ones come a moment later."""
        words = (word.lower().replace("-", "_") for word in _AFTER_FROM.findall(query))
        # A query is typed from its SELECT on, before it names a table.
        named = [word for word in words if word in self.items] or list(self.items)[:1]
        self._describe(named)
        columns = (column for name in named for column in self._columns.get(name, ()))
        return list(map(_as_typed, [*self.items, *columns]))

    def _describe(self, names: list[str]) -> None:
        was_idle = not self._waiting
        known = {*self._columns, *self._waiting}
        self._waiting += [name for name in dict.fromkeys(names) if name not in known]
        if was_idle:
            self._describe_next()

    def _describe_next(self) -> None:
        if self._engine and self._waiting:
            self._job.start(partial(self._engine.describe, self._waiting[0]), self._take)

    def _take(self, found: Described) -> None:
        name = self._waiting.pop(0)
        item, types = self.items[name], {} if isinstance(found, str) else found
        self._columns[name] = list(types)
        item.takeChildren()
        if isinstance(found, str):
            _add_note(item, found)
        for column, kind in types.items():
            QTreeWidgetItem(item, [column]).setToolTip(0, paragraphs(kind, title=column))
        self._describe_next()
        self.described.emit()

    def _choose(self, item: QTreeWidgetItem) -> None:
        if not item.isDisabled():
            self.name_chosen.emit(_as_typed(item.text(0)))


def _add_note(table: QTreeWidgetItem, text: str) -> None:
    note = QTreeWidgetItem(table, [text])
    note.setFlags(Qt.ItemFlag.NoItemFlags)
    note.setToolTip(0, paragraphs(text))
