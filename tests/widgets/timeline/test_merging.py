from PySide6.QtWidgets import QToolTip

from tests.ascend import HARDWARE, hardware, task
from tests.traces import complete, event
from tests.user import Modifier

MERGED = "Stream Merged (2, 5)"
RANK = [
    *hardware(streams=(2, 3, 5)),
    *(task(f"k{n}", 100 * n, 400, n) for n in (2, 3, 5)),
    complete("launch", 0, 50),
    event("s", "go", 0, id=1, cat="go"),
    event("f", "go", 500, HARDWARE, 5, id=1, cat="go", bp="e"),
]


def merge(user, first, second, card=0):
    user.click_name(first)
    user.click_name(second, card, Modifier.ControlModifier)
    user.choose(user.lane_menu(first), "merge")


def streams(user):
    return [title for title in user.titles() if title.startswith("Stream")]


def test_merged_streams_stack_and_hover_flows_and_search_still_work(user):
    user.open(RANK)
    merge(user, "Stream 5", "Stream 2")
    assert streams(user) == [MERGED, "Stream 3"]
    user.move(user.at(550, MERGED, 1))
    assert "k5" in QToolTip.text()
    assert "Stream 5" in QToolTip.text()
    user.select("launch")
    [arrow] = user.canvas.next_frame().arrows
    assert arrow["y1"] == user.at(500, MERGED, 1).y() - 6
    user.press("]")
    assert user.selected == "k5"
    assert "Ascend Hardware › Stream 5" in user.detail
    user.drag(user.at(520, MERGED), user.at(580, MERGED))
    assert user.boxed == ["k2", "k5"]
    user.press("Ctrl+F")
    user.type("k2")
    user.press("Return")
    assert (user.selected, streams(user)) == ("k2", [MERGED, "Stream 3"])


def test_a_merged_lane_takes_more_streams_and_gives_all_back(user):
    user.open(RANK)
    merge(user, "Stream 2", "Stream 5")
    merge(user, "Stream 3", MERGED)
    assert streams(user) == ["Stream Merged (2, 3, 5)"]
    user.choose(user.lane_menu("Stream Merged (2, 3, 5)"), "unmerge")
    assert streams(user) == ["Stream 2", "Stream 3", "Stream 5"]
    user.select("k5")
    assert user.selected == "k5"


def test_other_lanes_and_mixed_cards_are_refused(user):
    user.open_ranks(RANK, RANK)
    merge(user, "Stream 2", "Thread 1")
    assert user.message == "Only Stream lanes can be merged."
    user.click(user.window.messages.close_button)
    merge(user, "Stream 2", "Stream 5", card=1)
    assert user.message == "Choose Stream lanes of a single card to merge."
    assert len(streams(user)) == 6


def test_the_streams_of_a_graph_are_merged_on_load(user):
    models = {2: 7, 3: 4294967295, 5: 7}
    tasks = [task("k", 10 * n, stream=n, **{"Model Id": model}) for n, model in models.items()]
    user.open([*hardware(streams=models), *tasks])
    assert streams(user) == [MERGED, "Stream 3"]


def test_the_instants_of_a_merged_stream_stay_in_view(user):
    streams = [complete("kernel", 0, 10, tid=f"stream {n}") for n in (1, 2)]
    user.open([*streams, event("i", "tick", 5, tid="stream 2")])
    user.state.board.checked = [user.node("stream 1"), user.node("stream 2")]
    user.trigger("merge")
    assert user.titles()[2:] == ["Stream Merged (1, 2)", "Instants"]
    user.select("tick")
    assert user.selected == "tick"
