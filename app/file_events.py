"""macOS names the files to open in events, and not on the command line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent


class FileEvents(QObject):
    """A filter for the application's events. Files that come together open together."""

    def __init__(
        self, parent: QObject, open_paths: Callable[[list[Path]], object], given: list[Path]
    ) -> None:
        """`given` are the paths on the command line, which Cocoa may announce once more."""
        super().__init__(parent)
        self._open, self._given = open_paths, {path.resolve() for path in given}
        self._paths: list[Path] = []
        self._pause = QTimer(self, singleShot=True, interval=50)
        self._pause.timeout.connect(self._deliver)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        path = Path(event.file())
        if path.resolve() in self._given:
            self._given.remove(path.resolve())
        else:
            self._paths.append(path)
            self._pause.start()
        return True

    def _deliver(self) -> None:
        paths, self._paths = self._paths, []
        self._open(paths)
