"""Entries that we never write, but a file may hold."""

import json

import numpy as np

from lanescope.core.trace.view import offsets, saved
from lanescope.core.trace.view.overview import activity
from lanescope.core.trace.view.viewport import Viewport
from tests.ascend import hardware, task
from tests.core.trace.view.boards import board_of, card_of
from tests.traces import complete, write_trace

STREAMS = [*hardware(streams=(2, 3, 4)), *(task("op", 1, 5, stream) for stream in (2, 3, 4))]


def test_merges_that_share_streams_become_one(tmp_path):
    card = card_of(tmp_path, STREAMS)
    keys = [node.key for node in card.lane_nodes() if node.is_stream]
    entries = {f"merges {card.root.key}": [keys[:2], keys, keys]}
    saved.restore_card(board_of(card), card, entries)
    assert [node.title() for node in card.root.walk() if node.merges] == ["Stream Merged (2, 3, 4)"]


def test_only_cards_and_processes_take_offsets(tmp_path):
    card = card_of(tmp_path, STREAMS)
    entries = {f"offset {node.key}": 5 for node in card.root.walk()}
    saved.restore_card(board_of(card), card, entries)
    assert {node for node in card.root.walk() if node.offset} == set(offsets.movable([card]))


def test_a_colleagues_file_cannot_name_captures_to_open(tmp_path):
    ranks = {"0" * 32: {saved.CAPTURES: [str(tmp_path)], "view flows": []}}
    content = json.dumps({"version": 1, "kind": "lanescope-view", "ranks": ranks})
    assert saved.read_views(write_trace(tmp_path, content.encode())) == {
        "0" * 32: {"view flows": []}
    }


def test_the_largest_offsets_on_the_latest_clock_do_not_overflow(tmp_path):
    events = [complete("a", 1, 1), complete("b", 3, 1, pid=2)]
    card = card_of(tmp_path, {"baseTimeNanoseconds": 2**62 - 1, "traceEvents": events})
    board = board_of(card)
    offsets.OffsetHistory().apply(dict.fromkeys(offsets.movable([card]), -(10**19)))
    assert card.starts_of(np.arange(2), board.extent[0]).tolist() == [0, 2000]
    assert np.count_nonzero(activity([card], Viewport.around(*board.extent, 0.1))) == 2
