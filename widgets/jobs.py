"""Slow work leaves the UI thread, and only the newest request's result comes back."""

import atexit
import threading
import weakref
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

T = TypeVar("T")
_jobs: weakref.WeakSet["Job"] = weakref.WeakSet()


def all_idle() -> bool:
    return not any(job.is_busy and isValid(job) for job in _jobs)


class _Relay(QObject):
    """Workers signal through this and not through their Job, which may be deleted meanwhile."""

    done = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._lock, self._is_closed = threading.Lock(), False
        self.done.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        atexit.register(self._close)

    def post(self, job: "weakref.ref[Job]") -> None:
        with self._lock:
            if not self._is_closed:
                self.done.emit(job)

    def _tell(self, job: "weakref.ref[Job]") -> None:
        if (alive := job()) and isValid(alive):
            alive.collect()

    def _close(self) -> None:
        with self._lock:
            self._is_closed = True


_relay = cache(_Relay)


class Job(QObject):
    """Runs one thing at a time. A request that is still waiting gives way to a newer one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_busy = False
        self._waiting: Callable[[], object] | None = None
        self._thread: threading.Thread | None = None
        self._deliver: Callable[[Any], None] | None = None
        # The worker leaves its result and its failure here.
        self._outcome: list[tuple[object, Exception | None]] = []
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
        self.collect()

    def collect(self) -> None:
        """Takes the worker's outcome, if it has one."""
        if not self._outcome:
            return
        (result, failure), self.is_busy = self._outcome.pop(), False
        if self._waiting:
            self._start_waiting()
        elif deliver := self._deliver:
            self._deliver = None
            if failure:
                raise failure
            deliver(result)

    def _start_waiting(self) -> None:
        work, self._waiting, self.is_busy = self._waiting, None, True
        arguments = work, self._outcome, partial(_relay().post, weakref.ref(self))
        self._thread = threading.Thread(target=_run, args=arguments, daemon=True)
        self._thread.start()


def _run(
    work: Callable[[], object],
    outcome: list[tuple[object, Exception | None]],
    announce: Callable[[], None],
) -> None:
    try:
        outcome.append((work(), None))
    except Exception as error:  # raised again on the UI thread
        outcome.append((None, error))
    announce()
