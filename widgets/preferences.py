"""The user's settings, for widgets: a failure to save becomes a message."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from lanescope.core.settings import Settings
from lanescope.widgets.language import tr

T = TypeVar("T")


class Preferences(QObject):
    changed = Signal()
    # A function that gives the message.
    warned = Signal(object)

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings

    def get(self, key: str, default: T) -> T:
        return self.settings.get(key, default)

    def set(self, **values: object) -> None:
        self.update(lambda content: content.update(values))

    def update(self, change: Callable[[dict[str, Any]], object]) -> None:
        try:
            self.settings.update(change)
        except OSError as error:
            path, cause = self.settings.file.path, error.strerror or str(error)
            self.warned.emit(partial(tr, "message.not_saved", path=path, cause=cause))
        self.announce()

    def announce(self) -> None:
        if aside := self.settings.file.set_aside:
            self.settings.file.set_aside = None
            self.warned.emit(partial(tr, "error.set_aside", path=aside))
        self.changed.emit()
