"""One training run. Its logs are read when someone first asks."""

import threading
from typing import TYPE_CHECKING

from lanescope.core.text import Translate, english
from lanescope.core.training.discovery import RunSource

if TYPE_CHECKING:
    from lanescope.core.training.model import Logged


class Run:
    def __init__(self, source: RunSource) -> None:
        self.source, self._lock = source, threading.Lock()
        self._logged: Logged | None = None

    @property
    def logged(self) -> "Logged":
        from lanescope.core.training.plain_reading import read_logs

        with self._lock:
            self._logged = self._logged or read_logs(self.source.summaries)
            return self._logged

    def notices(self, translate: Translate = english) -> list[str]:
        return [notice(translate) for notice in self.logged.notices]

    def follow(self, source: RunSource) -> bool:
        with self._lock:
            has_news = source != self.source
            if has_news:
                self.source, self._logged = source, None
            return has_news
