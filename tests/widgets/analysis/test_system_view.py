import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Link, Table
from lanescope.widgets.analysis.linking import follow
from tests.device_time import HEADER, kernel_row, write_table
from tests.profiles import write_hosts
from tests.traces import complete
from tests.widgets.tables.hands import click_row, column_of

HOST = [
    complete("aten::mm", 1000, 100, cat="cpu_op"),
    complete("aten::mm", 1400, 200, cat="cpu_op"),
    complete("aten::add", 1800, 50, cat="cpu_op", tid=2),
    complete("f", 1000, 900, cat="python_function", tid=3),
]
DEVICES = [complete(f"k{pid}", 1200, 10, pid=pid, cat="kernel") for pid in (7, 8)]


def show(user, title):
    user.press("Ctrl+1")
    panel = user.window.system_view
    [item] = panel.catalog.findItems(f"  {title}", Qt.MatchFlag.MatchExactly)
    panel.catalog.scrollToItem(item)
    user.click_row(panel.catalog, item.text())
    return panel


def pick(user, box, index):
    for _ in range(abs(steps := index - box.currentIndex())):
        QTest.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
    user.settle()


def test_nothing_is_computed_until_the_dock_shows(user):
    user.open(HOST)
    assert not user.state.cards[0].trace.kept
    user.click(user.window.status.tools[0])
    assert user.window.system_view.table.row_count


def test_a_row_opens_to_its_slices_and_those_lead_to_the_timeline(user, qtbot):
    user.open(HOST)
    panel = show(user, "Python API Summary")
    assert column_of(panel.view, 0) == ["f", "aten::mm", "aten::add"]
    pick(user, panel.options.boxes["stacks"], 1)
    assert column_of(panel.view, 1) == ["85.71", "14.29"]
    click_row(qtbot, panel.view, 0)
    assert column_of(panel.side.details, 0) == ["0.000000", "0.400000"]
    click_row(qtbot, panel.side.details, 1)
    assert user.state.selection.slice.start_ns == 1_400_000
    user.click(panel.side.close_button)
    assert not panel.side.isVisible()


def test_tables_follow_the_boxed_range_without_being_covered(user):
    user.open(HOST)
    panel = show(user, "Slice Summary")
    user.drag(user.at(1300, "Thread 1"), user.at(1700, "Thread 1"))
    assert (column_of(panel.view, 0), panel.is_in_sight) == (["f", "aten::mm"], True)
    assert column_of(panel.view, 4) == ["1", "1"]
    user.click(panel.in_range, QPoint(12, panel.in_range.height() // 2))
    assert panel.table.row_count == 3


def test_a_moved_process_is_taken_where_it_is_drawn(user):
    user.open([*HOST, DEVICES[0]])
    user.node("Process 7").offset = -500_000
    user.state.retime()
    panel = show(user, "Hardware Task Summary")
    for start, count in ((1_190_000, 0), (1_690_000, 1)):
        user.state.selection.select_area(user.state.area(start, start + 30_000))
        user.settle()
        assert panel.table.row_count == count
    panel.view.select_row(0)
    user.settle()
    assert column_of(panel.side.details, 0) == ["0.700000"]


def test_rank_and_device_are_chosen(user):
    user.open_ranks(HOST, [*HOST, *DEVICES])
    panel = show(user, "Hardware Task Summary")
    assert "ProfilerActivity.CUDA" in panel.view.hint.text()
    assert not panel.devices.isVisible()
    pick(user, panel.ranks, 1)
    assert column_of(panel.view, 0) == ["k7"]
    pick(user, panel.devices, 1)
    assert column_of(panel.view, 0) == ["k8"]
    explorer = user.window.explorer
    user.click(
        explorer.viewport(), explorer.visualItemRect(explorer.topLevelItem(0).child(0)).center()
    )
    assert panel.ranks.currentText() == "Rank 0"


def test_captures_of_one_rank_are_told_apart(user):
    for run in ("before", "after"):
        user.write(HOST, f"runs/{run}/rank0.json")
    user.drop(user.folder / "runs")
    ranks = show(user, "Slice Summary").ranks
    assert {ranks.itemText(0), ranks.itemText(1)} == {"Rank 0 · before", "Rank 0 · after"}
    assert user.window.explorer.topLevelItem(0).child(0).text(0) == ranks.itemText(0)


def test_a_lane_is_shown_in_events_view(user, qtbot):
    user.open_ranks(DEVICES, HOST)
    user.choose(user.lane_menu("Thread 1", card=1), "show_events")
    panel = user.window.system_view
    assert (column_of(panel.view, 0), panel.ranks.currentText()) == (["aten::mm"] * 2, "Rank 1")
    assert "Thread 1" in panel.view.caption.text()
    click_row(qtbot, panel.view, 1)
    assert user.state.selection.card is user.state.cards[1]


def test_it_speaks_the_language_of_the_moment(user):
    user.open(HOST)
    panel = show(user, "Python API Summary")
    user.trigger("language_zh_CN")
    assert panel.catalog.currentItem().text().strip() == "Python API 汇总"
    assert panel.view.model.headerData(0, Qt.Orientation.Horizontal) == "名称"
    assert "自用时间" in panel.tip_button.toolTip()


def test_a_chain_stands_out_until_something_else_is_selected(user):
    user.open(HOST)
    (card, first), (_, second) = user.find("aten::add"), user.find("aten::mm", 1)
    follow(user.state, Link(card.trace, (first.id, second.id)))
    user.settle()
    assert user.selected == "aten::add"
    assert user.state.highlight[0][card.trace].tolist() == sorted([first.id, second.id])
    assert 1_300_000 < user.view_ns[0] <= 1_400_000 < 1_850_000 <= user.view_ns[1]
    user.select("f")
    assert user.state.highlight is None


def test_closing_the_profile_empties_it(user):
    user.open(HOST)
    panel = show(user, "Slice Summary")
    user.trigger("close")
    user.open([complete("other", 1, 1)])
    assert column_of(panel.view, 0) == ["other"]


def test_keys_bring_the_flame_graph_and_the_console_forward(user):
    user.open(HOST)
    window = user.window
    user.press("Ctrl+5")
    assert (
        window.lazy_panels["flame"].panel.is_in_sight,
        window.lazy_panels["sql"].panel.is_in_sight,
    ) == (True, False)
    user.press("Ctrl+6")
    assert (
        window.lazy_panels["flame"].panel.is_in_sight,
        window.lazy_panels["sql"].panel.is_in_sight,
    ) == (False, True)
    assert window.lazy_panels["sql"].panel.hasFocus()
    user.press("Ctrl+7")
    assert window.lazy_panels["kernel_roofline"].panel.is_in_sight


def test_the_dock_comes_back_as_tall_as_it_was(user):
    user.open(HOST)
    height = show(user, "Slice Summary").height()
    for _ in range(4):
        user.press("Q")
    assert abs(user.window.system_view.height() - height) <= 2


def test_each_profile_keeps_its_rank_but_not_the_filter(user):
    user.open_ranks(HOST, DEVICES)
    panel, first = show(user, "Slice Summary"), user.window.workspace.current
    pick(user, panel.ranks, 1)
    QTest.keyClicks(panel.view.filter_field, "nothing")
    user.settle()
    assert panel.view.hint.text() == "No row passes the filters."
    user.open(HOST)
    assert panel.view.model.rowCount() == 3
    user.window.workspace.show(first)
    user.settle()
    assert panel.ranks.currentText() == "Rank 1"


def test_a_box_within_one_rank_is_about_that_rank(user):
    user.open_ranks(DEVICES, HOST)
    panel = show(user, "Slice Summary")
    user.state.selection.select_area(user.state.area(0, 10**7, [user.node("Thread 1", card=1)]))
    user.settle()
    assert (panel.ranks.currentText(), panel.table.row_count) == ("Rank 1", 3)


def test_a_page_for_another_kind_of_trace_says_so(user):
    user.open(HOST)
    user.press("Ctrl+4")
    assert "another kind of trace" in user.window.system_view.view.hint.text()


def test_a_profile_of_tables_alone_opens_on_them_and_counts_from_its_first_kernel(user):
    rows = [kernel_row(1_700_000_000_000_000 + start, 5) for start in (0, 2000)]
    write_table(user.folder / "profile", "kernel_details", HEADER, *rows)
    user.drop(user.folder / "profile")
    user.settle()
    panel = user.window.system_view
    assert panel.height() > user.timeline.height()
    assert column_of(show(user, "Kernel Details").view, 3) == ["0.000000", "2.000000"]


def test_an_export_can_be_stopped_and_holds_up_quitting_once(user):
    user.open(HOST)
    view, gate = show(user, "Slice Summary").view, threading.Event()

    def values(rows):
        if len(rows) > 1000:
            gate.wait()
        return rows

    view.show_table(Table((Column("index", Unit.COUNT, values),), 10**5), "")
    user.settle()
    view.export(user.folder / "big.csv")
    assert not user.window.close()
    assert "still being exported" in user.message
    QTest.mouseClick(view.export_button, Qt.MouseButton.LeftButton)
    gate.set()
    user.settle()
    assert not list(user.folder.glob("*big.csv*"))


def test_ranks_on_several_hosts_name_them(user):
    user.drop(write_hosts(user.folder / "run", "north", "south"))
    user.press("Ctrl+1")
    assert user.window.system_view.ranks.itemText(1) == "Rank 1 · south"
