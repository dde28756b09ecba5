"""Stops a query from another thread. It needs no DuckDB, so a window can make one at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lanescope.core.errors import CancelledError

_INTERRUPT_INTERVAL_S = 0.01


class Cancellation:
    def __init__(self) -> None:
        self._interrupt: Callable[[], None] | None = None
        self._changed = threading.Condition()
        self.event = threading.Event()

    def cancel(self) -> None:
        """Returns at once."""
        self.event.set()
        threading.Thread(target=self._keep_interrupting).start()

    def check(self) -> None:
        """For long work outside DuckDB to call now and then."""
        if self.event.is_set():
            raise CancelledError

    @contextmanager
    def interrupting(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """Within it, cancelling calls `interrupt`."""
        self._watch(interrupt)
        try:
            self.check()
            yield
        finally:
            self._watch(None)

    def _watch(self, interrupt: Callable[[], None] | None) -> None:
        with self._changed:
            self._interrupt = interrupt
            self._changed.notify_all()

    def _keep_interrupting(self) -> None:
        # DuckDB forgets an interrupt that comes between two statements.
        with self._changed:
            while self._interrupt:
                self._interrupt()
                self._changed.wait(_INTERRUPT_INTERVAL_S)
