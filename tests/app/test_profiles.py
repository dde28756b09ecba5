"""Many ranks, added captures, and profiles without a timeline."""

import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from lanescope.core.trace import cache
from tests.ascend import HCCL, OUTPUT, process
from tests.profiles import choose_file
from tests.traces import complete, write_trace
from tests.widgets.tables.hands import click_row

COUNT = 18
GROUP = "Group dp Communication"


def write_run(user):
    for rank in range(COUNT):
        events = [
            *process(HCCL, "HCCL", threads={1: GROUP}),
            complete(f"op{rank}!", 1, 9, pid=HCCL),
        ]
        user.write(events, f"run/rank{rank}_ascend_pt/{OUTPUT}/trace_view.json")
    return user.folder / "run"


def ranks(user):
    return [card.trace.rank for card in user.state.cards]


def listed(user):
    top = user.window.explorer.topLevelItem(0)
    return {top.child(row).text(0): top.child(row) for row in range(top.childCount())}


def click_item(user, text):
    explorer = user.window.explorer
    user.click(explorer.viewport(), explorer.visualItemRect(listed(user)[text]).center())


def test_ranks_load_one_by_one_by_group_and_all_at_once(user):
    groups = {"parallel_group_info": {"dp": {"global_ranks": [0, 3, 7]}}}
    write_trace(user.folder, groups, "run/rank0_ascend_pt/profiler_metadata.json")
    user.drop(write_run(user))
    assert (ranks(user), len(listed(user))) == ([0], COUNT + 1)
    click_item(user, "Rank 5")
    assert ranks(user) == [0, 5]
    user.click(user.timeline.headers, user.header_of(GROUP))
    user.trigger("load_group")
    assert ranks(user) == [0, 3, 5, 7]
    assert not user.window.action_table["load_group"].isEnabled()

    user.window.action_table["load_all"].trigger()
    user.click(user.window.status.cancel)
    assert (ranks(user), len(listed(user))) == ([0, 3, 5, 7], COUNT + 1)
    click_item(user, "Load all (+14)")
    assert (ranks(user), len(listed(user))) == (list(range(COUNT)), COUNT)


def test_after_a_bad_first_rank_the_next_opens_and_a_search_loads_the_rest(user):
    run = write_run(user)
    (run / f"rank0_ascend_pt/{OUTPUT}/trace_view.json").write_bytes(b"\0\1")
    user.drop(run)
    assert ranks(user) == [1]
    assert "rank0_ascend_pt" in user.window.messages.label.text()
    user.press("/")
    user.type("op16!")
    assert user.timeline.search.count_label.text() == "No matches · Enter searches 16 more ranks"
    user.press("Return")
    assert (ranks(user), user.selected) == (list(range(1, COUNT)), "op16!")


def test_a_capture_joins_the_profile_on_its_clock_once(user):
    user.open([complete("step", 100, 50)], "rank0.json")
    capture = user.write([complete("runnable", 90, 20)], "sched.json")
    for _ in range(2):
        user.trigger("add_capture")
        choose_file(user, capture)
    assert list(listed(user)) == ["Rank 0", "sched.json"]
    assert [card.extent for card in user.state.cards] == [(100_000, 150_000), (90_000, 110_000)]
    assert user.state.origin_ns == 90_000


def test_tables_alone_open_and_a_raw_folder_names_its_command(user, tmp_path):
    write_trace(tmp_path, b"Name,Duration(us)\na,1\n", f"rank2/{OUTPUT}/kernel_details.csv")
    user.drop(tmp_path / "rank2")
    assert user.titles() == ["Rank 2"]
    user.press("Ctrl+A")
    user.press("K")
    user.press("/")
    user.type("a")
    user.trigger("search_in_args")
    assert user.timeline.search.count_label.text() == "No matches"
    write_trace(tmp_path, {}, "PROF_000001_20250101000000_AB/device_1/info.json.1")
    user.drop(tmp_path / "PROF_000001_20250101000000_AB")
    assert "msprof --export=on" in user.window.messages.label.text()
    assert user.titles() == ["Rank 2"]


def test_closing_a_profile_frees_its_cards_and_its_index(user, qtbot):
    user.open([complete("op", 1, 5), complete("op", 10, 5)])
    user.select("op")
    user.trigger("chart_durations")
    user.press("Ctrl+A")
    click_row(qtbot, user.window.slice_list.names, 0)
    user.timeline.search.field.setText("op")
    user.settle()
    user.trigger("show_find")
    held = (
        weakref.ref(user.state.cards[0]),
        weakref.ref(user.state.cards[0].trace.columns.start.base),
    )
    user.trigger("close")
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    assert [each() for each in held] == [None, None]
    assert [entry.is_open for entry in cache.usage()] == [False]


def test_the_timeline_gets_its_room_back_from_tables_alone(new_user):
    def share_of_tables(user):
        return user.window.docks.by_name["system_view"].height() / user.window.height()

    user = new_user()
    rows = b"Name,Start Time(us),Duration(us)\nAdd,1,2\n"
    tables = write_trace(user.folder, rows, f"rank0_ascend_pt/{OUTPUT}/kernel_details.csv")
    for is_restarted in (False, True):
        user.drop(tables.parent)
        assert share_of_tables(user) > 0.6
        if is_restarted:
            user.window.close()
            user = new_user()
        user.open([complete("a", 1, 2)])
        assert 0.3 < share_of_tables(user) < 0.5
