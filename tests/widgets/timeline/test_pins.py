from PySide6.QtCore import QPoint

from lanescope.widgets.timeline.header_painting import buttons_of
from tests.ascend import HCCL, hardware, process, task
from tests.traces import complete, event

STREAMS = [*hardware(streams=(2, 3)), task("a", 1), task("b", 2, stream=3)]


def pins(user):
    return [(node.card.trace.rank, node.title()) for node in user.state.board.pinned.nodes]


def test_pins_go_to_the_top_and_are_reordered_by_dragging(user):
    user.open_ranks(STREAMS, STREAMS)
    headers = user.timeline.headers
    user.choose(user.lane_menu("Stream 3", 1), "pin")
    placed = user.state.board.find(user.node("Stream 2"))
    user.click(headers, buttons_of(user.state, placed, headers.width())["pin"].center())
    assert user.titles()[:3] == ["Stream 3", "Stream 2", "Rank 0"]
    user.drag(user.name_of("Stream 3", 1), user.name_of("Stream 2") + QPoint(0, 6), widget=headers)
    assert pins(user) == [(0, "Stream 2"), (1, "Stream 3")]
    user.select("b", card=1)
    assert user.selected == "b"
    user.choose(user.lane_menu("Stream 2"), "unpin")
    user.choose(user.lane_menu("Ascend Hardware"), "pin")
    assert pins(user) == [(1, "Stream 3"), (0, "Ascend Hardware"), (0, "Stream 2"), (0, "Stream 3")]
    user.choose(user.lane_menu("Rank 1", 1), "unpin_all")
    assert (pins(user), user.titles()[0]) == ([], "Rank 0")


def test_pin_by_name_matches_communication_lanes_by_their_group(user):
    def rank(*endings):
        lanes = {n: f"Group {n} Communication" for n in range(len(endings))}
        names = (f"hcom_allReduce__{ending}_0_1" for ending in endings)
        ops = [complete(name, 1, 1, pid=HCCL, tid=n) for n, name in enumerate(names)]
        return [*STREAMS, *process(HCCL, "HCCL", threads=lanes), *ops]

    user.open_ranks(rank("097", "271"), rank("271", "097"))
    assert "pin_by_name" not in user.offered(user.lane_menu("Ascend Hardware"))
    user.choose(user.lane_menu("Stream 3", 1), "Pin by Name (Stream 3)")
    assert pins(user) == [(0, "Stream 3"), (1, "Stream 3")]
    user.choose(user.lane_menu("Group 0 Communication"), "pin_by_name")
    user.choose(user.lane_menu("Stream 3"), "unpin_by_name")
    assert pins(user) == [(0, "Group 0 Communication"), (1, "Group 1 Communication")]


def test_only_100_are_pinned_and_they_scroll_on_their_own(user):
    names = [event("M", "thread_name", 0, pid, args={"name": "main"}) for pid in range(130)]
    user.open([*names, *(complete("op", 0, 5, pid=pid) for pid in range(130))])
    user.choose(user.lane_menu("main"), "pin_by_name")
    board = user.state.board
    assert len(board.pins) == 100
    assert user.message == "130 lanes have this name. Only the first 100 were pinned."
    user.wheel(QPoint(9, board.pinned.top + 9), -1)
    assert (board.pinned.scroll, board.main.scroll) == (60, 0)
    user.wheel(QPoint(9, board.main.top + 9), -2)
    assert (user.timeline.pinned_bar.value(), user.timeline.scroll_bar.value()) == (60, 120)
