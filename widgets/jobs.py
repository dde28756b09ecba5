"""Slow work leaves the UI thread, and only the newest request's result comes back."""

import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from shiboken6 import isValid

T = TypeVar("T")
_jobs: weakref.WeakSet["Job"] = weakref.WeakSet()


def all_idle() -> bool:
    return not any(job.is_busy and isValid(job) for job in _jobs)


class Job(QObject):
    """Runs one thing at a time. A request that is still waiting gives way to a newer one."""

    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_busy = False
        self._waiting: Callable[[], object] | None = None
        self._thread: threading.Thread | None = None
        self._deliver: Callable[[Any], None] | None = None
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        _jobs.add(self)

    def start(self, work: Callable[[], T], deliver: Callable[[T], None]) -> None:
        self._waiting, self._deliver = work, deliver
        if not self.is_busy:
            self._start_waiting()

    def cancel(self) -> None:
        self._waiting = self._deliver = None

    def finish(self) -> None:
        """Waits here for what is running, and delivers it."""
        if self._thread:
            self._thread.join()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def _start_waiting(self) -> None:
        work, self._waiting, self.is_busy = self._waiting, None, True
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], object]) -> None:
        result = failure = None
        try:
            result = work()
        except Exception as error:  # raised again on the UI thread
            failure = error
        with suppress(RuntimeError):  # the owner has gone
            self._finished.emit([result], failure)

    def _finish(self, result: list[object], failure: Exception | None) -> None:
        self.is_busy = False
        if self._waiting:
            self._start_waiting()
        elif deliver := self._deliver:
            self._deliver = None
            if failure:
                raise failure
            deliver(result[0])
