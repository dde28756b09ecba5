"""Where a query is typed: colours, and completion of names."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QFontDatabase, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QFrame, QListView, QPlainTextEdit

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.sql.highlighter import Highlighter

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_ENTER_KEYS = (Key.Key_Return, Key.Key_Enter)
_COMMAND_MODIFIERS = Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
_SHORTEST_PREFIX, _POPUP_MARGIN = 2, 24


def is_run_key(event: QKeyEvent) -> bool:
    return event.key() in _ENTER_KEYS and bool(event.modifiers() & Modifier.ControlModifier)


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPointSizeF(QFont().pointSizeF())
    return font


class Editor(QPlainTextEdit):
    # Answer with `set_names`.
    names_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFont(code_font())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self._highlighter, self._names = Highlighter(self.document()), QStringListModel(self)
        self._completer: QCompleter | None = None
        self._is_completing = False
        self.cursorPositionChanged.connect(self._stop_waiting)
        follow_appearance(self._refresh)

    @property
    def query(self) -> str:
        """The selection, if there is one."""
        return self.textCursor().selection().toPlainText().strip() or self.toPlainText().strip()

    def set_query(self, text: str) -> None:
        """Undo brings back what was there."""
        self.selectAll()
        self.insertPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.setFocus()

    def set_names(self, names: Iterable[str]) -> None:
        if (listed := sorted(set(names))) != self._names.stringList():
            self._names.setStringList(listed)

    def offer_again(self) -> None:
        """After more names became known."""
        if self._is_completing and self.hasFocus():
            self._offer()

    def insert_name(self, name: str) -> None:
        self.insertPlainText(" " * bool(self._prefix) + name)
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        is_plain_key = (
            isinstance(event, QKeyEvent)
            and not event.modifiers() & _COMMAND_MODIFIERS
            and not Key.Key_F1 <= event.key() <= Key.Key_F12
        )
        if is_plain_key and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # so that it is no shortcut of the timeline
            return True
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab completes while there is a name on offer."""
        return not self._popup and super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_command = event.key(), bool(event.modifiers() & Modifier.ControlModifier)
        if (popup := self._popup) and not is_command and self._answers(popup, key):
            event.accept()
        elif key == Key.Key_Space and is_command:
            self._offer()
        elif key == Key.Key_Escape or is_run_key(event):
            self._hide_popup()
            event.ignore()  # for the console
        else:
            super().keyPressEvent(event)
            event.accept()
            is_typing = event.text().isidentifier() or (popup and event.text())
            if is_typing and not is_command and len(self._prefix) >= _SHORTEST_PREFIX:
                self._offer()
            elif key not in (Key.Key_Shift, Key.Key_Control):
                self._hide_popup()

    @property
    def _popup(self) -> QAbstractItemView | None:
        """While it shows."""
        popup = self._completer.popup() if self._completer else None
        return popup if popup and popup.isVisible() else None

    @property
    def _prefix(self) -> str:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return re.split(r"\W", cursor.selectedText(), flags=re.ASCII)[-1]

    def _answers(self, popup: QAbstractItemView, key: int) -> bool:
        """Tab takes the first name. Enter starts a new line, unless a name was picked."""
        picked = popup.currentIndex()
        if key == Key.Key_Tab or (key in _ENTER_KEYS and picked.isValid()):
            self._complete((picked if picked.isValid() else popup.model().index(0, 0)).data())
        elif key != Key.Key_Escape:
            return False
        self._hide_popup()
        return True

    def _offer(self) -> None:
        self._is_completing = True
        self.names_wanted.emit()
        completer = self._completer = self._completer or self._new_completer()
        completer.setCompletionPrefix(self._prefix)
        popup, count = completer.popup(), completer.completionCount()
        assert popup
        if not count or (count == 1 and completer.currentCompletion() == self._prefix):
            popup.hide()
            return
        place = self.cursorRect()
        place.translate(-self.fontMetrics().horizontalAdvance(self._prefix), 0)
        place.setWidth(popup.sizeHintForColumn(0) + _POPUP_MARGIN)
        completer.complete(place)

    def _new_completer(self) -> QCompleter:
        completer, popup = QCompleter(self._names, self), QListView()
        popup.setObjectName("popup")
        popup.setFont(self.font())
        completer.setPopup(popup)
        completer.setWidget(self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.activated.connect(self._complete)
        return completer

    def _stop_waiting(self) -> None:
        self._is_completing = False

    def _hide_popup(self) -> None:
        self._stop_waiting()
        if popup := self._popup:
            popup.hide()

    def _complete(self, name: str) -> None:
        cursor, keep = self.textCursor(), QTextCursor.MoveMode.KeepAnchor
        cursor.movePosition(QTextCursor.MoveOperation.Left, keep, len(self._prefix))
        cursor.insertText(name)

    def _refresh(self) -> None:
        self._highlighter.rehighlight()
