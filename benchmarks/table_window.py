"""Visits tables in the real window, and times how long each keeps it from responding."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import shiboken6
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.timing import milliseconds_text
from lanescope.app.window import MainWindow
from lanescope.core.analysis.registry import registered
from lanescope.core.settings import Settings
from lanescope.widgets.appearance import change_appearance

HEADING = ("Rows", "Shown after", "Sorted after", "Longest stall")
_TICK_MS = 2


def _until_idle(window: MainWindow, action: Callable[[], object]) -> tuple[float, float]:
    """How long it takes until the result is painted, and the longest gap in the event loop."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if window.is_idle:
            loop.exit()

    timer = QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    loop.processEvents()
    ticks.append(time.perf_counter())
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))


def visit(path: Path, table_ids: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """A table's id and the cells under `HEADING`. Later tables reuse what earlier ones read."""
    change_appearance("en", "light")
    window = MainWindow(Settings())
    window.resize(1920, 1080)
    window.show()
    _until_idle(window, lambda: window.open([path]))
    panel = window.system_view
    grid = panel.view.grid
    with_own_dock = {each.id for each in registered().values() if each.needs_chip}
    for table_id in (each for each in table_ids if each not in with_own_dock):
        shown, stall = _until_idle(window, partial(panel.show_table, table_id))
        if not panel.table.columns:
            raise SystemExit(f"{table_id} was not shown: {panel.view.hint.text()}")
        sort, sort_stall = _until_idle(window, lambda: grid.header.sectionClicked.emit(0))
        _, scroll_stall = _until_idle(window, grid.scrollToBottom)
        times = shown, sort, max(stall, sort_stall, scroll_stall)
        yield table_id, f"{panel.table.row_count:,}", *map(milliseconds_text, times)
    window.hide()
    shiboken6.delete(window)
