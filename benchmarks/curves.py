"""Times the charts of scalars on generated series. It needs a display.

python -m benchmarks.curves [--points N]
"""

import argparse
import time
from collections.abc import Callable, Mapping

import numpy as np
import shiboken6
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.timing import milliseconds_text, print_heading, print_row, seconds
from benchmarks.window import longest_stall_until
from lanescope.app.launch import start_application
from lanescope.core.training.curves.view import Zoom
from lanescope.core.training.model import Scalars
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.training.scalars.board import Board
from lanescope.widgets.training.scalars.card import Content
from lanescope.widgets.training.scalars.drawing import Style
from lanescope.widgets.training.scalars.zooming import ZoomingChart
from lanescope.widgets.training.tag_list import TagList

_FRAMES = 60


def noisy_loss(points: int, seed: int) -> Scalars:
    steps = np.arange(1, points + 1)
    noise = np.random.default_rng(seed).normal(0, 0.1, points)
    return Scalars(steps, 1.8e9 + steps / 10, 2 / np.sqrt(1 + 100 * steps / points) + noise)


def pan_frames(chart: ZoomingChart) -> list[float]:
    """With nine tenths of the points in sight."""
    chart.zooms.add(Zoom(chart.drawing.view.x.part(0.05, 0.95)))
    chart.redraw()
    start, button = chart.rect().center(), Qt.MouseButton.MiddleButton
    QTest.mousePress(chart, button, pos=start)

    def frame(offset: int) -> None:
        QTest.mouseMove(chart, start + QPoint(offset, 0))
        chart.repaint()
        while not chart.is_drawn:
            chart.repaint()

    frames = [seconds(lambda: frame(n % 12 + 1)) for n in range(_FRAMES)]  # noqa: B023
    QTest.mouseRelease(chart, button, pos=start)
    return frames


def measure(title: str, tag_count: int, lines: Mapping[str, Scalars]) -> None:
    tags, style = TagList(), Style({name: number for number, name in enumerate(lines)})
    board = Board(tags, lambda tag: Content(tag, lines, style), lambda tag, run: (run, tag))
    board.resize(1720, 950)
    board.show()
    QTest.qWaitForWindowExposed(board)

    def is_drawn() -> bool:
        return all_idle() and all(card.chart.is_drawn for card in board.grid.cards.values())

    def slide() -> bool:
        board.slider.setValue(board.slider.value() + 3)
        return board.slider.value() == board.slider.maximum() and is_drawn()

    def timed(is_done: Callable[[], bool]) -> tuple[float, float]:
        started = time.perf_counter()
        stall = longest_stall_until(is_done)
        return time.perf_counter() - started, stall

    def fill() -> None:
        tags.show_names([f"layer_{number}/loss" for number in range(tag_count)])
        board.show_names(tags.chosen)

    filling = seconds(fill)
    drawing, stall = timed(is_drawn)
    _, slider_stall = timed(slide)
    frames = pan_frames(next(iter(board.grid.cards.values())).chart)
    figures = filling + drawing, max(filling, stall), slider_stall, *np.percentile(frames, [50, 95])
    print_row(title, *map(milliseconds_text, figures))
    shiboken6.delete(board)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=1_000_000)
    points = parser.parse_args().points
    start_application()
    change_appearance("en", "light")
    stalls = "Longest stall", "Stall while smoothing"
    print_heading("Charts", "All drawn", *stalls, "Pan, median", "Pan, p95", text_columns=1)
    curve = {"run": noisy_loss(points, 0)}
    measure(f"One of {points:,} points", 1, curve)
    measure(f"10,000 tags of {points:,} points", 10_000, curve)
    for runs, length in ((8, points), (100, 1000), (1000, 1000)):
        lines = {f"run_{seed}": noisy_loss(length, seed) for seed in range(runs)}
        measure(f"{runs:,} runs of {length:,} points", 1, lines)


if __name__ == "__main__":
    main()
