"""Timelines without a window."""

from lanescope.core.text import english
from lanescope.core.trace.view import merging
from lanescope.core.trace.view.board import Board
from lanescope.core.trace.view.card import cards_of
from lanescope.core.trace.view.frame import Inks
from lanescope.core.trace.view.offsets import separate_runs
from lanescope.core.trace.view.sheet import Sheet
from tests.ascend import open_profile

INKS = Inks(*range(0xFF000001, 0xFF000001 + len(Inks._fields)))


def card_of(folder, events, name="trace.json"):
    [card] = cards_of(open_profile(folder, events, name)[0])
    return card


def board_of(*cards, height=600):
    board = Board()
    board.add_cards(list(cards))
    separate_runs(board.cards)
    board.resize(height)
    board.arrange()
    return board


def restack(board):
    for node in merging.needing_stacks(board.nodes(), board.hides_flags):
        node.restacked = merging.stack_for(node, board.hides_flags)
    board.arrange()


def frame_of(board, viewport, width=100, scale=1.0, highlight=None):
    sheet = Sheet(board.visible(), (width, board.height), scale, INKS, english, highlight)
    return sheet.paint(viewport)
