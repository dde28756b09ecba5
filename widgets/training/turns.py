"""Cards take turns to work: several workers at once would starve the UI thread."""

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_turn = threading.Lock()


def in_turn(work: Callable[[], T]) -> T:
    with _turn:
        return work()
