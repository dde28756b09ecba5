"""One training run. Its logs are read when someone first asks."""

import threading
from typing import TYPE_CHECKING

from lanescope.core.text import Translate, english
from lanescope.core.training.discovery import RunSource

if TYPE_CHECKING:
    from lanescope.core.training.logs import Logs
    from lanescope.core.training.model import Logged


class Run:
    def __init__(self, source: RunSource) -> None:
        self.source, self._lock = source, threading.Lock()
        self._logs: Logs | None = None
        self._read: tuple[RunSource, Logged] | None = None

    @property
    def logged(self) -> "Logged":
        """The same object until `source` changes. It may take long, so not for the UI thread."""
        from lanescope.core.training.logs import Logs  # listing runs needs no numpy

        with self._lock:
            source = self.source
            if not self._read or self._read[0] != source:
                self._logs = self._logs or Logs()
                self._read = source, self._logs.read_on(source.summaries)
            return self._read[1]

    def notices(self, translate: Translate = english) -> list[str]:
        return [notice(translate) for notice in self.logged.notices]
