"""Tells of an error that nothing expected. The window lives on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from lanescope.widgets.dialogs import opened
from lanescope.widgets.language import tr
from lanescope.widgets.message_bar import MessageBar
from lanescope.widgets.plain import shortened

_LONGEST_CAUSE = 300


class ErrorDialogs(QObject):
    """One dialog at a time, and one for each fault: one in painting comes back as it closes.

    The rest go to the message bar.
    """

    # The cause, and whether it is new. It may be emitted on any thread, or while painting.
    happened = Signal(str, bool)

    def __init__(self, window: QWidget, messages: MessageBar, log_file: Path) -> None:
        super().__init__(window)
        self._window, self._messages, self._log_file = window, messages, log_file
        self._is_showing = False
        self.happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def _show(self, cause: str, is_new: bool) -> None:
        if is_new and not self._is_showing:
            self._open(cause)
        elif is_new or not self._messages.isVisible():
            self._messages.add(partial(tr, "error.unexpected", cause=cause, log=self._log_file))

    def _open(self, cause: str) -> None:
        self._is_showing = True
        parts = tr("unexpected.text"), shortened(cause, _LONGEST_CAUSE)
        text = "\n\n".join([*parts, tr("unexpected.log", log=self._log_file)])
        box = QMessageBox(QMessageBox.Icon.Warning, "Lanescope", text, parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        box.finished.connect(self._closed)
        opened(box)

    def _closed(self) -> None:
        self._is_showing = False
