"""Times the timeline's geometry and frames at every zoom, and prints a Markdown table.

python -m benchmarks.frames PATH...      (needs a display of at least 1920x1080)

The timeline fills the screen. At each zoom, from the whole trace down to 1 ns, it visits several
places and scroll positions, and pans at each. A frame lasts until it is on the screen.
"""

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from lanescope.app.launch import start_application
from lanescope.core.settings import DEFAULT_CACHE_LIMIT_GB
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.view.sheet import load_kernels
from lanescope.core.trace.view.tree import Card
from lanescope.core.trace.view.viewport import TICKS, Viewport
from lanescope.widgets.actions import ActionTable
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.timeline.gl_surface import surface_format
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import TimelineView

_SIZE = (1920, 1080)
_PLACES, _PANS, _ZOOM_RATIO = 5, 8, 3


class _Empty(QOpenGLWidget):
    def paintGL(self) -> None:
        self.context().functions().glClear(0x4000)


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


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


def empty_frame() -> float:
    window, widget = _show(lambda _: _Empty())
    assert isinstance(widget, _Empty) and widget.format().version() >= surface_format().version()
    times = [_milliseconds(lambda: _present(widget, widget.update)) for _ in range(300)]
    window.close()
    return float(np.percentile(times, 95))


def timeline_frames(path: Path) -> tuple[list[float], list[float]]:
    """For each zoom, the p95 of geometry alone and of whole frames."""
    state = TimelineState()
    loading = Loading(find_ranks(path), DEFAULT_CACHE_LIMIT_GB)
    state.add_cards([Card(future.result()) for future in loading.futures])
    window, view = _show(lambda parent: TimelineView(ActionTable(parent)))
    assert isinstance(view, TimelineView) and isinstance(view.canvas.surface, QOpenGLWidget)
    view.set_state(state)
    surface, chance = view.canvas.surface, random.Random(0)
    geometry, frames, span = [], [], state.whole.span
    while span >= TICKS:
        alone, whole = [], []
        for place in range(_PLACES):
            # On a slice, or most deep zooms would show nothing.
            card = chance.choice(state.cards)
            starts = card.trace.columns.start
            centre = card.extent[0] if not len(starts) else int(chance.choice(starts)) + card.shift
            state.set_viewport(Viewport(centre * TICKS - span // 2, span).within(state.limits))
            state.scroll_to(state.pane.most_scroll * place // (_PLACES - 1))
            for _ in range(_PANS):
                alone.append(_milliseconds(view.canvas.next_frame))
                whole.append(_milliseconds(lambda: _present(surface, lambda: state.pan(0.02))))
                state.pan(0.02)
        geometry.append(float(np.percentile(alone, 95)))
        frames.append(float(np.percentile(whole, 95)))
        span //= _ZOOM_RATIO
    window.close()
    return geometry, frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    options = parser.parse_args()
    _application = start_application()
    change_appearance("en", "light")
    load_kernels()
    print("| Trace | Geometry p95, worst zoom | Frame p95, worst zoom | Empty GL widget p95 |")
    print("|---|--:|--:|--:|")
    for path in options.paths:
        geometry, frames = timeline_frames(path)
        figures = (max(geometry), max(frames), empty_frame())
        print(
            f"| {path.name} | " + " | ".join(f"{each:.1f} ms" for each in figures) + " |",
            flush=True,
        )


if __name__ == "__main__":
    main()
