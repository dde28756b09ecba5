"""`lanescope export`: a picture without a window."""

from argparse import Namespace

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from lanescope.app.launch import start_application
from lanescope.app.workspace import OPEN_CARDS
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.view.board import LANES_TOP
from lanescope.core.trace.view.card import cards_of
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.timeline.export import export_timeline
from lanescope.widgets.timeline.state import TimelineState
from lanescope.widgets.timeline.view import HEADER_WIDTH

_SMALLEST, _LARGEST = 400, 16_000


def export_ranks(ranks: list[IndexedRank], options: Namespace) -> None:
    """The whole trace, with the lanes that a fresh window opens."""
    _application = QApplication.instance() or start_application()
    change_appearance(options.lang, options.theme)
    state, cards = TimelineState(), [card for rank in ranks for card in cards_of(rank)]
    for card in cards[1:]:
        card.root.collapsed = len(ranks) > OPEN_CARDS
    state.add_cards(cards)
    while not all_idle():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    # Too many lanes for one picture: fold them, from the deepest level up.
    for level in (2, 1, 0):
        if state.board.main.content_height > _LARGEST:
            for node in state.board.nodes():
                node.collapsed |= node.level == level and node.can_collapse
            state.rearrange()
    width = min(max(options.width, _SMALLEST), _LARGEST)
    state.resize(
        width - HEADER_WIDTH, LANES_TOP + min(state.board.main.content_height, 2 * _LARGEST)
    )
    export_timeline(state, options.output, HEADER_WIDTH, 1.0)
