"""Commands as records. Menus, toolbars and shortcuts are all built from one table of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr


@dataclass(frozen=True)
class Action:
    """Its text is `action.<id>`, unless `text` gives it."""

    id: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    text: Callable[[], str] | None = None
    # Whether menus list it at all.
    listed: Callable[[], bool] = lambda: True
    # Its keys work only while this widget has the focus.
    within: QWidget | None = None


class ActionTable(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.records: dict[str, Action] = {}
        self._actions: dict[str, QAction] = {}
        follow_appearance(self.refresh)

    def __getitem__(self, action_id: str) -> QAction:
        return self._actions[action_id]

    def add(self, records: Iterable[Action]) -> None:
        for record in records:
            action = QAction(self._window)
            action.setObjectName(record.id)
            action.setShortcuts([QKeySequence(key) for key in record.keys])
            action.setCheckable(record.checked is not None)
            action.setIconVisibleInMenu(record.checked is None)
            action.triggered.connect(self._run)
            (record.within or self._window).addAction(action)
            if record.within:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.records[record.id], self._actions[record.id] = record, action

    def refresh(self) -> None:
        """Brings text, icon and state up to date."""
        for action_id, record in self.records.items():
            action = self._actions[action_id]
            action.setText(record.text() if record.text else tr(f"action.{action_id}"))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.text()} ({keys})" if keys else action.text())
            action.setVisible(record.listed())
            action.setEnabled(bool(record.enabled()))
            if record.icon and action.icon().cacheKey() != icon(record.icon).cacheKey():
                action.setIcon(icon(record.icon))
            if record.checked:
                action.setChecked(record.checked())

    def fill(self, menu: QMenu, action_ids: Iterable[str | None]) -> None:
        """None is a separator."""
        for action_id in action_ids:
            if action_id:
                menu.addAction(self._actions[action_id])
            else:
                menu.addSeparator()

    def button(self, action_id: str) -> QToolButton:
        button = QToolButton()
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setDefaultAction(self._actions[action_id])
        return button

    def _run(self) -> None:
        self.records[self.sender().objectName()].run()
        self.refresh()
