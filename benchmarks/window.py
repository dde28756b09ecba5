"""Opens the window as the command does, and watches its thread."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.app.opening import Opening
from lanescope.core.settings import Settings

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow

_TICK_MS = 2


def longest_stall_until(is_done: Callable[[], bool]) -> float:
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if is_done():
            loop.exit()

    timer = QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    loop.processEvents()
    return max(later - earlier for earlier, later in pairwise([*ticks, time.perf_counter()]))


@contextmanager
def window_on(path: Path) -> Iterator["MainWindow"]:
    settings = Settings()
    opening = Opening([path], settings.cache_limit_gb)
    # As in the command, Qt loads while the file is being opened.
    import shiboken6

    from lanescope.app.launch import start_application
    from lanescope.app.window import MainWindow
    from lanescope.widgets.appearance import change_appearance

    start_application()
    change_appearance("en", "light")
    window = MainWindow(settings)
    window.workspace.take(opening)
    window.show()
    yield window
    window.workspace.stop()
    window.hide()
    shiboken6.delete(window)
