"""Opens an operator as the command does, and prints the times that `benchmarks.operator` lists.

Its arguments are the file, and the time at which this process was started.
"""

import json
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from benchmarks.timing import usual_seconds
from lanescope.app.opening import Opening
from lanescope.core.settings import Settings

_TICK_MS = 2


def _longest_stall_until(is_done: Callable[[], bool]) -> float:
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


def main() -> None:
    settings = Settings()
    opening = Opening([Path(sys.argv[1])], settings.cache_limit_gb)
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
    panels = window.operator_docks.panels

    def is_drawn() -> bool:
        in_sight = [panel for panel in panels.values() if panel.is_in_sight]
        return len(in_sight) > 1 and not any(panel.hint.isVisible() for panel in in_sight)

    _longest_stall_until(is_drawn)
    first = time.time() - float(sys.argv[2])
    _longest_stall_until(lambda: window.is_idle)
    started = time.perf_counter()
    window.docks.bring_back("source")
    stall = _longest_stall_until(lambda: bool(panels["source"].view))
    source = time.perf_counter() - started
    grid = panels["source"].instructions.grid
    bar = grid.verticalScrollBar()

    def turn_page() -> None:
        bar.setValue((bar.value() + bar.maximum() // 7) % (bar.maximum() + 1))
        grid.viewport().grab()

    print(json.dumps([first, source, stall, usual_seconds(turn_page)]))
    window.workspace.stop()
    window.hide()
    shiboken6.delete(window)


if __name__ == "__main__":
    main()
