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


def _set_text(action: QAction, text: str) -> None:
    if text != action.text():
        action.setText(text)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{text} ({keys})" if keys else text)


class ActionTable(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.records: dict[str, Action] = {}
        self._actions: dict[str, QAction] = {}
        follow_appearance(self._dress_all)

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
            self._dress(record)

    def refresh(self) -> None:
        """Brings what depends on the state up to date. It runs before every key press."""
        for action_id, record in self.records.items():
            action = self._actions[action_id]
            if record.text:
                _set_text(action, record.text())
            action.setVisible(record.listed())
            action.setEnabled(bool(record.enabled()))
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

    def _dress(self, record: Action) -> None:
        action = self._actions[record.id]
        if not record.text:
            _set_text(action, tr(f"action.{record.id}"))
        if record.icon:
            action.setIcon(icon(record.icon))

    def _dress_all(self) -> None:
        for record in self.records.values():
            self._dress(record)
        self.refresh()

    def _run(self) -> None:
        self.records[self.sender().objectName()].run()
        self.refresh()
