"""The user's settings, for widgets: a failure to save becomes a message."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from lanescope.core.settings import Settings
from lanescope.widgets.dialogs import not_saved
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr

T = TypeVar("T")
_Change = Callable[[dict[str, Any]], object]


class Preferences(QObject):
    changed = Signal()
    # A function that gives the message.
    warned = Signal(object)

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        self._unsaved: list[_Change] = []
        self._job = Job(self)

    def get(self, key: str, default: T) -> T:
        return self.settings.get(key, default)

    def set(self, **values: object) -> None:
        self.update(lambda content: content.update(values))

    def update(self, change: _Change) -> None:
        """Saved in the background: just after indexing, a write can wait seconds for the disk."""
        change(self.settings.values)
        self._unsaved.append(change)
        self._job.start(self._save, self._report)
        self.changed.emit()

    def save_now(self) -> None:
        self._job.cancel()
        self._job.finish()
        self._report(self._save())

    def _save(self) -> OSError | None:
        """What fails is kept for the next time."""
        changes = self._unsaved.copy()
        try:
            if changes:
                self.settings.file.update(lambda content: [each(content) for each in changes])
        except OSError as error:
            return error
        del self._unsaved[: len(changes)]
        return None

    def _report(self, error: OSError | None) -> None:
        if error:
            self.warned.emit(not_saved(self.settings.file.path, error))
        self.announce()

    def announce(self) -> None:
        if aside := self.settings.file.set_aside:
            self.settings.file.set_aside = None
            self.warned.emit(partial(tr, "error.set_aside", path=aside))
        self.changed.emit()
