"""The timeline and the charts, as pictures for the report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from lanescope.core.cluster.model import Place
from lanescope.core.report.page import Picture
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.view.board import LANES_TOP
from lanescope.core.trace.view.card import cards_of
from lanescope.core.trace.view.tree import PROCESS
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.timeline.export import export_timeline
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import HEADER_WIDTH

WIDTH = 1080
_TALLEST, _SHARPNESS, _MARGIN = 480, 1.5, 0.4


def drawn(export: Callable[[Path], object], is_vector: bool = True) -> Picture:
    with TemporaryDirectory() as folder:
        path = Path(folder, "chart.svg" if is_vector else "chart.png")
        export(path)
        return Picture("svg+xml" if is_vector else "png", path.read_bytes())


def timeline_picture(indexed: IndexedRank, place: Place | None = None) -> Picture:
    """Of a rank: all its time, or the place, which is shaded."""
    state, cards = TimelineState(), cards_of(indexed)
    state.add_cards(cards)
    state.resize(WIDTH - HEADER_WIDTH, _TALLEST)
    if place and place.span:
        start, end = (time + cards[0].shift for time in place.span)
        state.show_range(start, end, _MARGIN)
        state.shaded = start, end
    while not all_idle():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    _make_room(state)
    height = LANES_TOP + min(state.board.main.content_height, 2 * _TALLEST)
    state.resize(WIDTH - HEADER_WIDTH, height)
    export = partial(export_timeline, state, header_width=HEADER_WIDTH, scale=_SHARPNESS)
    return drawn(export, is_vector=False)


def _make_room(state: TimelineState) -> None:
    """Fits the lanes to what is in view, then folds the processes that have the most lanes."""
    board = state.board
    board.fits_heights = True
    state.rearrange()
    processes = [node for node in board.nodes() if node.level == PROCESS and node.can_collapse]
    for node in sorted(processes, key=lambda node: -len(list(node.walk()))):
        if board.main.content_height > _TALLEST:
            node.collapsed = True
            state.rearrange()
