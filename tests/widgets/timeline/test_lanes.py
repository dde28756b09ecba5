from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from lanescope.widgets.timeline.header_painting import buttons_of
from tests import databases
from tests.ascend import CANN, PYTHON, hardware, process, task
from tests.traces import complete
from tests.user import Modifier

STREAMS = ["Stream 2", "Stream 3", "Stream 5"]
RANK = [
    *process(PYTHON, "Python", "CPU"),
    complete("step", 0, 1000, pid=PYTHON),
    complete("op", 100, 100, pid=PYTHON),
    *hardware(streams=(2, 3, 5)),
    *(task(f"k{n}", 100 * n, 150, n) for n in (2, 3, 5)),
]
TITLES = ["trace.json", "Ascend Hardware", *STREAMS, "Python", "Thread 1"]


def height(user, title):
    return user.state.board.find(user.node(title)).height


def test_lanes_are_selected_by_click_keys_checkbox_and_box(user):
    user.open(RANK)
    headers = user.timeline.headers
    assert user.titles() == TITLES
    user.click_name("Stream 2")
    user.click_name("Stream 5", modifier=Modifier.ControlModifier)
    assert user.checked == ["Stream 2", "Stream 5"]
    user.click_name("Stream 5", modifier=Modifier.ShiftModifier)
    assert user.checked == STREAMS
    placed = user.state.board.find(user.node("Stream 3"))
    user.click(headers, buttons_of(user.state, placed, headers.width())["check"].center())
    assert user.checked == ["Stream 2", "Stream 5"]
    user.drag(user.at(10, "Stream 3"), user.at(90, "Thread 1"))
    assert user.checked == ["Stream 3", "Stream 5", "Thread 1"]
    user.press("Esc")
    assert user.checked == []


def test_expand_and_collapse_all_are_offered_only_if_they_change_something(user):
    user.open(RANK)
    both, tall = {"expand_all", "collapse_all"}, height(user, "Thread 1")
    assert user.offered(user.lane_menu("Stream 2")) & both == set()
    assert user.offered(user.lane_menu("trace.json")) & both == {"collapse_all"}
    user.choose(user.lane_menu("trace.json"), "collapse_all")
    assert user.titles() == ["trace.json"]
    user.double_click(user.timeline.headers, user.name_of("trace.json"))
    assert user.titles() == ["trace.json", "Ascend Hardware", "Python"]
    user.choose(user.right_click(user.at(500, "Python")), "expand_all")
    assert height(user, "Thread 1") == tall
    user.click(user.canvas, user.at(500, "Ascend Hardware"))
    assert user.titles() == TITLES


def test_hidden_lanes_are_counted_unpinned_and_shown_again(user):
    user.open(RANK)
    headers = user.timeline.headers
    user.choose(user.lane_menu("Stream 2"), "pin")
    user.click_name("Stream 3", modifier=Modifier.ControlModifier)
    user.choose(user.lane_menu("Stream 3"), "hide")
    assert (user.titles()[2:4], user.state.board.pins) == (["Stream 5", "Hidden lanes: 2"], [])
    user.choose(user.lane_menu("Ascend Hardware"), "show_all")
    assert user.titles() == TITLES
    user.choose(user.slice_menu("k5"), "hide")
    note = user.name_of("Stream 3") + QPoint(0, 24)
    user.choose(user.right_click(note, headers), "show_all")
    assert user.titles() == TITLES
    top = user.name_of("trace.json")
    user.choose(user.lane_menu("trace.json"), "hide")
    assert user.titles() == ["Hidden lanes: 1"]
    user.click(headers, top)
    assert user.titles() == TITLES


def test_an_alias_is_added_and_removed(user):
    user.open_ranks(RANK, RANK)
    user.choose(user.lane_menu("Rank 1", 1), "alias")
    user.answer(" slow one ")
    assert [card.alias for card in user.state.cards] == ["", "slow one"]
    assert "Rank 1" in user.titles()
    assert "slow one" in user.window.explorer.topLevelItem(0).child(1).text(0)
    user.choose(user.lane_menu("Rank 1", 1), "alias")
    user.answer("")
    assert user.state.cards[1].alias == ""


def test_python_stacks_hide_and_come_back_for_a_revealed_frame(user):
    user.open([complete("ProfilerStep", 1, 8), complete("main", 0, 10, cat="python_function")])
    shown = user.titles()
    assert "flags" not in user.offered(user.lane_menu("Thread 1"))
    user.choose(user.lane_menu("Thread 1"), "Hide Python Call Stacks")
    assert user.titles() == shown[:-1]
    assert user.find("ProfilerStep")[1].depth == 0
    user.choose(user.lane_menu("Thread 1"), "python_stacks")
    assert user.titles() == shown
    user.choose(user.slice_menu("main"), "pin")
    user.choose(user.lane_menu("Thread 1"), "python_stacks")
    assert user.titles() == shown[:-1]
    card, frame = user.find("main")
    user.state.selection.reveal(card, frame.id)
    assert user.titles() == [shown[-1], *shown[:-1]]


def test_flag_events_hide_and_what_they_held_moves_up(user):
    flags = [complete("WAIT_FLAG", 0, 50), complete("SET_FLAG", 0, 100, tid=2)]
    user.open([*flags, complete("MMAD", 10, 20)])
    assert "python_stacks" not in user.offered(user.lane_menu("Thread 1"))
    user.choose(user.lane_menu("Thread 1"), "flags")
    user.click(user.canvas, user.at(20, "Thread 1"))
    assert user.selected == "MMAD"
    user.click(user.canvas, user.at(20, "Thread 2"))
    assert user.selected is None
    user.choose(user.lane_menu("Thread 1"), "Show Flag Events")
    user.click(user.canvas, user.at(20, "Thread 1"))
    assert user.selected == "WAIT_FLAG"


def test_a_real_devices_wait_event_is_no_flag(user):
    user.open([*RANK, complete("wait_event", 300, 5, pid=PYTHON)])
    assert "flags" not in user.offered(user.lane_menu("Thread 1"))


def test_heights_fit_the_depth_in_view(user):
    user.open(RANK)
    user.choose(user.lane_menu("Thread 1"), "fit_heights")
    assert height(user, "Thread 1") == 42
    user.select("k5")
    user.press("F")
    assert height(user, "Thread 1") == 24
    user.click(user.timeline.mode_bar.buttons["fit_heights"])
    assert height(user, "Thread 1") == 42


def test_a_name_is_recoloured_and_reset(user):
    user.open(RANK)
    point = user.at(900, "Thread 1")
    before = user.picture().pixelColor(point)
    user.choose(user.slice_menu("step"), "recolour")
    assert user.dialog.currentColor() == before
    user.dialog.setCurrentColor(QColor("#102030"))
    user.click_button("OK")
    user.move(QPoint(5, 300))
    assert user.picture().pixelColor(point).name() == "#102030"
    user.choose(user.bar_menu("selection"), "reset_colours")
    assert user.picture().pixelColor(point) == before


def test_each_device_of_a_rank_has_a_card_with_the_host_lanes(user):
    devices = [each for n in (0, 1) for each in (*hardware(n), task(f"k{n}", 10, device=n))]
    user.open([*process(CANN, "CANN", "CPU"), complete("launch", 0, 5, pid=CANN), *devices])
    lanes = ["Ascend Hardware", "Stream 2", "CANN", "Thread 1"]
    assert user.titles() == ["trace.json · NPU 0", *lanes, "trace.json · NPU 1", *lanes]
    user.select("k1", card=1)
    assert "NPU 1 › Ascend Hardware" in user.detail
    user.press("Ctrl+A")
    assert user.boxed == ["k0", "k1", "launch"]


def test_cards_are_grouped_under_their_hosts(user):
    for rank, host in enumerate(("node-a", "node-b", "node-a")):
        databases.write_profile(
            user.folder / "run" / f"ascend_pytorch_profiler_{rank}.db",
            TASK=[databases.task(1, 1000, 2000)],
            HOST_INFO=[{"hostUid": host, "hostName": host}],
        )
    user.drop(user.folder / "run")
    tops = [title for title in user.titles() if title.startswith(("node", "Rank"))]
    assert tops == ["node-a", "Rank 0", "Rank 2", "node-b", "Rank 1"]
    user.click(user.timeline.headers, QPoint(8, next(user.state.visible()).top + 10))
    assert user.titles()[:3] == ["node-a", "node-b", "Rank 1"]
