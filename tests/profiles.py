"""Profiles for tests of the window, and the dialogs that ask for files."""

from PySide6.QtWidgets import QFileDialog, QLineEdit

from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.view.board import Board
from lanescope.core.trace.view.card import cards_of
from tests.databases import call, write_profile
from tests.traces import index_here, write_trace


def board_of(folder, *ranks):
    board = Board()
    for rank, events in enumerate(ranks):
        trace = index_here(write_trace(folder, events))
        source = RankSource(trace.entry.source, rank)
        board.add_cards(cards_of(IndexedRank(source, trace.entry, trace.manifest)))
    return board


def write_hosts(folder, *hosts):
    """A database for each rank, with one more slice than its number."""
    for rank, host in enumerate(hosts):
        path = write_profile(
            folder / f"msprof_{rank}.db",
            CANN_API=[call("launch", 10 * n + 10, 10 * n + 15) for n in range(rank + 1)],
            RANK_DEVICE_MAP=[{"rankId": rank, "deviceId": 0}],
            HOST_INFO=[{"hostUid": host, "hostName": host}],
        )
        index_here(path)
    return folder


def choose_file(user, path):
    [dialog] = [each for each in user.window.findChildren(QFileDialog) if each.isVisible()]
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    user.settle()
