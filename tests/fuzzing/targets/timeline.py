"""Saved views, and the timeline's geometry under odd viewports and offsets."""

import copy
import json
import random
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from lanescope.core.stored import VERSION
from lanescope.core.tables.slice_rows import SliceRows
from lanescope.core.trace.schema import TIME_LIMIT
from lanescope.core.trace.view import merging, offsets, outlook, saved
from lanescope.core.trace.view.area import Area
from lanescope.core.trace.view.arrows import arrows_for
from lanescope.core.trace.view.camera import Camera
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.fitting import rows_in_use
from lanescope.core.trace.view.flow_index import FlowIndex
from lanescope.core.trace.view.markers import Marker
from lanescope.core.trace.view.overview import activity
from lanescope.core.trace.view.picking import slice_between, value_at
from lanescope.core.trace.view.sheet import Highlight
from lanescope.core.trace.view.tree import CARD, Node
from lanescope.core.trace.view.viewport import TICKS, Viewport
from tests.ascend import hardware, task
from tests.core.trace.view.boards import board_of, card_of, frame_of, restack
from tests.fuzzing.mutating import NUMBERS, VALUES, damaged_text, damaged_value
from tests.traces import complete, event, flow

_FAR_US = TIME_LIMIT // 1000 - 10_000
# The base time, and where the events of each burst start.
_CLOCKS = (
    (None, [0]),
    (1_750_000_000_000_000_000, [5]),
    (None, [-_FAR_US, _FAR_US]),
    (TIME_LIMIT, [_FAR_US]),
    (-TIME_LIMIT, [-_FAR_US]),
)
_OFFSETS = (*NUMBERS, 2**61, -(2**61), -(10**6))


def _burst(start):
    rng = random.Random(start)
    return [
        *(task("op", start + 10 * stream, 50, stream) for stream in (2, 3, 4)),
        *(
            complete("n", start + rng.randrange(900), rng.choice([0, 0.001, 1, 300]), tid=tid)
            for tid in (1, *[2] * 150)
        ),
        *(event("C", "c", start + n, args={"v": rng.choice([-1e308, 0, 5])}) for n in range(150)),
        event("i", "mark", start + 7),
        *flow(start, start + 20, start + 800),
    ]


@cache
def _original(clock):
    """Its columns stay mapped after its folder is gone."""
    base, starts = _CLOCKS[clock]
    events = [*hardware(streams=(2, 3, 4)), *(each for at in starts for each in _burst(at))]
    with tempfile.TemporaryDirectory() as folder:
        card = card_of(Path(folder), {"baseTimeNanoseconds": base, "traceEvents": events})
    return card, FlowIndex(card.trace)


def _fresh(clock) -> Card:
    original, _ = _original(clock)
    card = copy.copy(original)
    card.siblings = [card]
    card.root = Node(original.root.branch, card, None, CARD)
    card._nodes = {node.lane.id: node for node in card.root.walk() if node.lane}
    card.nodes_by_key = {node.key: node for node in card.root.walk()}
    return card


def _camera_for(board):
    camera = Camera()
    camera.set_extent(*board.extent)
    return camera


@cache
def _good_view(clock):
    card = _fresh(clock)
    board, nodes = board_of(card, height=100), list(card.root.walk())
    streams = [node for node in nodes if node.is_stream]
    pins = {merging.merge(streams[:2]): 0, nodes[1]: 1}
    card.alias, card.root.offset, nodes[1].offset, nodes[2].hidden = "a", 5, -5, True
    board.card_filter, board.lane_filter = {card}, {"Process 1", "Ascend Hardware"}
    restack(board)
    board.main.scroll, camera = 30, _camera_for(board)
    camera.zoom(3, 0.5)
    [entries] = saved.describe(board, [Marker(1, 9, "m", 0, card.fingerprint)], pins).values()
    entries |= outlook.describe(board, camera, {"launch"}, card)
    keys = [node.key for node in board.nodes()]
    stream_keys = [node.key for node in streams]
    values = (*VALUES, *keys, [stream_keys, stream_keys[1:], stream_keys], float("inf"), 10**400)
    return entries, keys, values


def fuzz_saved_view(rng, folder):
    clock = rng.randrange(len(_CLOCKS))
    card, (entries, keys, values) = _fresh(clock), _good_view(clock)
    facts = "hidden", "collapsed", "offset", "pin", "merges"
    more = {
        f"{rng.choice(facts)} {key}": rng.choice([True, 3, rng.choice(values)])
        for key in rng.sample(keys, 4)
    }
    ranks = {card.fingerprint: damaged_value(entries | more, rng, values)}
    content = {"version": VERSION, "kind": "lanescope-view", "ranks": ranks}
    data = json.dumps(damaged_value(content, rng) if rng.random() < 0.1 else content).encode()
    path = folder / "a.lanescope"
    path.write_bytes(damaged_text(data, rng) if rng.random() < 0.15 else data)
    entries, board = saved.read_views(path).get(card.fingerprint, {}), board_of(card, height=200)

    pins, markers = saved.restore_card(board, card, entries), saved.restore_markers(card, entries)
    board.pin(pins)
    outlook.restore_choices(board, entries)
    restack(board)
    camera = _camera_for(board)
    outlook.restore_range(camera, card, entries)
    outlook.restore_scroll(board, entries)
    frame_of(board, camera.viewport)
    card.starts_of(np.arange(3))
    assert len(set(board.rows)) == len(board.rows)
    assert {node for node in board.nodes() if node.offset} <= set(offsets.movable([card]))
    for marker in markers:
        camera.show(marker.start_ns, marker.end_ns)
    json.dumps([saved.describe(board, markers, pins), outlook.describe(board, camera, set(), card)])


def _odd_viewport(rng, card, camera):
    chosen = card.trace.slice(rng.randrange(len(card.trace.columns.start)))
    near = rng.choice([chosen.start_ns + card.node_of(chosen.lane).shift] * 3 + [*NUMBERS[-3:]])
    span = max(int(2 ** rng.uniform(10, 82)), TICKS)
    return rng.choice(
        [camera.whole, *[Viewport(near * TICKS - int(span * rng.random()), span)] * 4]
    )


def fuzz_timeline_geometry(rng, _folder):
    clocks = rng.choices(range(len(_CLOCKS)), k=rng.choice([1, 1, 2]))
    cards = list(map(_fresh, clocks))
    board, card = board_of(*cards, height=rng.choice([0, 70, 300])), cards[0]
    moved = rng.sample(offsets.movable(cards), rng.randrange(4))
    offsets.OffsetHistory().apply({node: rng.choice(_OFFSETS) for node in moved})
    for node in board.nodes():
        node.collapsed = rng.random() < 0.2
    board.arrange()
    board.main.scroll, camera = rng.randrange(500), _camera_for(board)
    viewport, width = _odd_viewport(rng, card, camera), rng.choice([1, 2, 60])
    ids = np.arange(0, len(card.trace.columns.start), rng.choice([1, 7]), dtype=np.int32)
    highlight = rng.choice([None, Highlight({card.trace: ids}, rng.random() < 0.5)])
    frame = frame_of(board, viewport, width, rng.choice([1, 1.25, 2]), highlight)
    assert (frame.labels["left"] >= 0).all() and (frame.labels["right"] <= frame.width).all()

    start, end = viewport.time_at(0), viewport.time_at(1)
    node = rng.choice(list(card.lane_nodes()))
    if node.is_counter:
        value_at(card.trace, node.lane, start - node.shift)
    else:
        slice_between(node.stack, 0, start - node.shift, end - node.shift)
    match rng.randrange(4):
        case 0:
            rows_in_use(board.main.nodes, viewport)
            offsets.offset_to_start(card.root, 0)
        case 1:
            lanes = np.append(np.ones(len(card.trace.lanes), np.uint8), np.uint8(0))
            least, most = card.shift_range
            flows = _original(clocks[0])[1].in_view({"launch"}, start - most, end - least, lanes, 9)
            arrows = arrows_for(board, card, flows, np.array(0), viewport, width)
            assert np.isfinite(arrows[["x0", "y0", "x1", "y1"]].tolist()).all()
        case 2:
            assert 0 <= activity(cards, camera.whole).max() <= 1
        case 3:
            lanes = tuple(each for each in board.nodes() if each.has_slices)
            if rows := SliceRows(Area(start, end, lanes, lanes).slices()):
                rows.slice_at(len(rows) - 1)
