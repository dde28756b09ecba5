"""Times the timeline's geometry and frames at every zoom, and prints a Markdown table.

python -m benchmarks.frames PATH... [--flows]      (needs a display of at least 1920x1080)

The timeline fills the screen. At each zoom, from the whole trace down to 1 ns, it visits several
places and scroll positions, and pans and zooms at each. A frame lasts until it is on the screen.
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from benchmarks.timing import seconds
from lanescope.app.launch import start_application
from lanescope.core.settings import Settings
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.view.card import cards_of
from lanescope.core.trace.view.sheet import load_kernels
from lanescope.core.trace.view.viewport import TICKS, Viewport
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.preferences import Preferences
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import TimelineView

_SIZE = (1920, 1080)
_PLACES, _MOVES, _ZOOM_RATIO = 5, 20, 6


class _Empty(QOpenGLWidget):
    def paintGL(self) -> None:
        """Qt has cleared it."""


def _milliseconds(work: Callable[[], object]) -> float:
    return seconds(work) * 1000


def _show(content: Callable[[QWidget], QWidget]) -> tuple[QWidget, QWidget]:
    window = QWidget(f=Qt.WindowType.FramelessWindowHint)
    layout, widget = QVBoxLayout(window), content(window)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(widget)
    window.resize(*_SIZE)
    window.show()
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(200)
    return window, widget


def _present(surface: QOpenGLWidget, change: Callable[[], object]) -> None:
    swaps: list[bool] = []
    connection = surface.frameSwapped.connect(lambda: swaps.append(True))
    change()
    while not swaps:
        QApplication.processEvents()
    surface.disconnect(connection)


def _bring_up(window: QWidget, surface: QOpenGLWidget) -> None:
    window.raise_()
    QTest.qWait(100)
    _present(surface, surface.update)


def _settle(view: TimelineView) -> None:
    while not all_idle() or view.is_settling:
        QTest.qWait(10)


def _some_slice_time(state: TimelineState, chance: random.Random) -> int:
    """Or most deep zooms would show nothing."""
    card = chance.choice(state.cards)
    starts = card.trace.columns.start
    return int(chance.choice(starts)) + card.shift if len(starts) else card.extent[0]


def timeline_frames(path: Path, with_flows: bool) -> tuple[float, float, float]:
    """The p95 of geometry at its worst zoom, of all frames, and of the empty widget's frames."""
    state, settings = TimelineState(), Settings()
    loading = Loading(find_ranks(path), settings.cache_limit_gb)
    state.add_cards([card for future in loading.futures for card in cards_of(future.result())])
    window, view = _show(lambda top: TimelineView(ActionTable(top), Preferences(settings, top)))
    assert isinstance(view, TimelineView) and isinstance(view.canvas.surface, QOpenGLWidget)
    view.set_state(state)
    if with_flows:
        state.flows.list_categories(lambda names: state.flows.show(set(names)))
    _settle(view)
    surface, chance, lanes = view.canvas.surface, random.Random(0), state.board.main

    def move() -> None:
        state.steer(lambda camera: camera.zoom(chance.choice((0.97, 1.03)), chance.random()))
        state.steer(lambda camera: camera.pan(0.02))

    empty_window, empty = _show(lambda _: _Empty())
    assert isinstance(empty, _Empty)
    geometry, frames, empty_frames, span = [], [], [], state.camera.whole.span
    while span >= TICKS:
        # Turn about, since the speed of a shared machine drifts.
        _bring_up(empty_window, empty)
        for _ in range(_PLACES * _MOVES):
            empty_frames.append(_milliseconds(lambda: _present(empty, empty.update)))
        _bring_up(window, surface)
        alone = []
        for place in range(_PLACES):
            state.camera.move(Viewport(_some_slice_time(state, chance) * TICKS - span // 2, span))
            state.scroll_to(lanes.most_scroll * place // (_PLACES - 1))
            for _ in range(_MOVES):
                alone.append(_milliseconds(view.canvas.next_frame))
                frames.append(_milliseconds(lambda: _present(surface, move)))
                move()
        geometry.append(float(np.percentile(alone, 95)))
        span //= _ZOOM_RATIO
    window.close()
    empty_window.close()
    return max(geometry), float(np.percentile(frames, 95)), float(np.percentile(empty_frames, 95))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--flows", action="store_true", help="also with every flow category on")
    options = parser.parse_args()
    _application = start_application()
    change_appearance("en", "light")
    load_kernels()
    print("| Trace | Geometry p95, worst zoom | Frame p95 | Empty p95 | Difference |")
    print("|---|--:|--:|--:|--:|")
    for path in options.paths:
        for with_flows in (False, True)[: 1 + options.flows]:
            geometry, frame, empty = timeline_frames(path, with_flows)
            figures = (geometry, frame, empty, frame - empty)
            cells = [
                path.name + ", all flows" * with_flows,
                *(f"{each:.1f} ms" for each in figures),
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
