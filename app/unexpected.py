"""Catches what nothing else did, on any thread."""

import logging
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType


@contextmanager
def reporting_errors(tell: Callable[[str, bool], object]) -> Iterator[None]:
    """`tell` gets the cause, and whether that fault comes for the first time."""
    counts: Counter[object] = Counter()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        fault = kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace))
        counts[fault] += 1
        # The 1st, 2nd, 4th time and so on, or one fault would push all else out of the log.
        if counts[fault].bit_count() == 1:
            logging.error("Unexpected error, time %d", counts[fault], exc_info=(kind, error, trace))
        tell(repr(error), counts[fault] == 1)

    def report_thread(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and failure.exc_type is not SystemExit:
            report(failure.exc_type, failure.exc_value, failure.exc_traceback)

    before = sys.excepthook, threading.excepthook
    sys.excepthook, threading.excepthook = report, report_thread
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = before
