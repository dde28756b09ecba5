"""Runs one query at a time off the UI thread, and keeps its time."""

import threading
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from lanescope.core.sql.cancelling import Cancellation
from lanescope.widgets.jobs import Job
from lanescope.widgets.sql.engine import Outcome

_TICK_MS = 100


class _Current:
    """Apart from the Runner, so that it can stop a query while the Runner is being deleted."""

    def __init__(self) -> None:
        self.cancellation = Cancellation()
        self.thread: threading.Thread | None = None

    def stop(self) -> None:
        """The process may not end while DuckDB still works."""
        self.cancellation.cancel()
        if self.thread:
            self.thread.join()


class Runner(QObject):
    # It began or ceased to run; or time has passed.
    changed = Signal()
    # An Outcome.
    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job, self._current = Job(self), _Current()
        self._clock, self._started_ns = QTimer(self, interval=_TICK_MS), 0
        self._clock.timeout.connect(self._tick)
        self.destroyed.connect(partial(_Current.stop, self._current))

    @property
    def is_running(self) -> bool:
        return self._clock.isActive()

    @property
    def elapsed_ns(self) -> int:
        return time.monotonic_ns() - self._started_ns

    def start(self, run: Callable[[Cancellation], Outcome]) -> None:
        """In place of one that is running."""
        self.cancel()
        current = self._current
        cancellation = current.cancellation = Cancellation()

        def work() -> Outcome:
            current.thread = threading.current_thread()
            return run(cancellation)

        self._started_ns = time.monotonic_ns()
        self._clock.start()
        self._job.start(work, self._finish)
        self.changed.emit()

    def cancel(self) -> None:
        if self.is_running:
            self._job.cancel()
            self._current.cancellation.cancel()
            self._stop_clock()

    def _tick(self) -> None:
        if self._job.is_busy:
            self.changed.emit()
        else:  # it failed in a way that the window reports
            self._stop_clock()

    def _stop_clock(self) -> None:
        self._clock.stop()
        self.changed.emit()

    def _finish(self, outcome: Outcome) -> None:
        self._stop_clock()
        self.finished.emit(outcome)
