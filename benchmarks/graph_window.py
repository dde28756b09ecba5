"""Opens a graph as the command does, and prints the times that `benchmarks.graph` lists.

Its arguments are the file, and the time at which this process was started.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles
from typing import TYPE_CHECKING

from benchmarks.timing import seconds
from benchmarks.window import longest_stall_until, window_on

if TYPE_CHECKING:
    from lanescope.app.window import MainWindow
    from lanescope.widgets.graph.canvas import GraphCanvas

_FRAMES, _FRAME_SECONDS, _PIXELS_PER_FRAME = 120, 1 / 60, 20


def _pan(canvas: "GraphCanvas") -> tuple[float, float]:
    """The 95th percentile of a frame's time, and the share of frames that had a blank edge."""
    from PySide6.QtCore import QPointF

    times, blank = [], 0
    for frame in range(_FRAMES):
        started = time.perf_counter()
        canvas.pan(QPointF(0, _PIXELS_PER_FRAME * (-1 if frame < _FRAMES // 2 else 1)))
        canvas.repaint()
        blank += not canvas.is_covered
        longest_stall_until(lambda end=started + _FRAME_SECONDS: time.perf_counter() >= end)
        times.append(time.perf_counter() - started)
    return quantiles(times, n=20)[-1], blank / _FRAMES


def _measure(window: "MainWindow", launched: float) -> dict[str, float]:
    def is_drawn() -> bool:
        viewer = window.training_docks.graph
        return bool(viewer and viewer.canvas.is_covered)

    def settled(change: Callable[[], object]) -> float:
        def wait() -> None:
            change()
            stalls.append(longest_stall_until(lambda: window.is_idle))

        return seconds(wait)

    window.resize(1920, 1080)
    stalls = [longest_stall_until(is_drawn)]
    figures = {"first": time.time() - launched}
    from lanescope.core.graph.scene import Stage
    from lanescope.widgets.graph.fonts import advance

    viewer = window.training_docks.graph
    state, canvas = viewer.state, viewer.canvas
    hierarchy = state.scene.hierarchy
    largest = 1 + int(hierarchy.child_counts[1:].argmax())
    # Afresh and all closed, since the first view may have laid that scope out.
    closed = state.outlook._replace(hierarchy=None, depth=0)
    settled(lambda: state.resume(Stage(hierarchy.graph, advance), closed))
    settled(lambda: state.reveal(largest))
    figures |= {"children": int(hierarchy.child_counts[largest])}
    figures["scope"] = settled(lambda: state.toggle(largest))
    settled(lambda: state.select(None))
    figures["all"] = settled(lambda: state.open_all(True))
    near = _pan(canvas)
    figures["fit"] = settled(canvas.fit)
    settled(lambda: canvas.zoom(8))
    figures["frame"], figures["blank"] = map(max, near, _pan(canvas))
    return figures | {"stall": max(stalls)}


if __name__ == "__main__":
    with window_on(Path(sys.argv[1])) as opened:
        print(json.dumps(_measure(opened, float(sys.argv[2]))))
