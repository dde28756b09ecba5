import json
import subprocess
import sys
import threading

import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lanescope.core.folders import data_folder
from lanescope.core.settings import Settings
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.sql import history
from lanescope.widgets.theme import DARK, LIGHT
from tests.ascend import OUTPUT, hardware, task
from tests.device_time import write_table
from tests.operators import info, write_operator
from tests.queries import SLOW, gpu_events
from tests.traces import write_trace
from tests.training_logs import scalar_records, summary_name, write_log


def opened(user):
    user.open_ranks(gpu_events(), gpu_events(7))
    user.trigger("show_sql")
    user.click(user.window.lazy_panels["sql"].panel.editor.viewport())
    return user.window.lazy_panels["sql"].panel


@pytest.fixture
def console(user):
    return opened(user)


def run(user, query):
    user.window.lazy_panels["sql"].panel.editor.set_query(query)
    user.press("Ctrl+Return")


def start_slow(user):
    console = user.window.lazy_panels["sql"].panel
    console.editor.set_query(SLOW)
    QTest.keyClick(console.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    user.qtbot.waitUntil(lambda: console.status.text() not in ("", "0.0 s"))


def type_keys(user, text):
    """As the window system does, to the list of names while it shows."""
    for key in text:
        QTest.keyClick(user.popup or QApplication.focusWidget(), key)
        user.settle()


def rows(console):
    return list(console.results.view.model.table.cells())


def test_tables_of_all_ranks_of_runs_and_of_a_chosen_chip(user):
    header = "Name,Type,Start Time(us),Duration(us),Input Shapes,Input Data Types,Output Shapes"
    write_table(user.folder / "all/rank0", "kernel_details", header, "k,Abs,10.000,5,8,FLOAT,")
    user.write([*hardware(), task("k", 10)], f"all/rank0/{OUTPUT}/trace_view.json")
    write_log(user.folder / "all/run" / summary_name(), scalar_records([(1, 0.5), (2, 0.25)]))
    user.drop(user.folder / "all")
    user.trigger("show_sql")
    console = user.window.lazy_panels["sql"].panel
    run(user, "SELECT min(value), (SELECT count(*) FROM rank_summary) FROM scalars")
    assert rows(console) == [(0.25, 1)]
    assert {"findings", "scalars", "kernel_roofline"} <= console.tables.items.keys()
    run(user, "SELECT count(*) >= 0 FROM kernel_roofline")
    assert "Choose one above" in console.results.error.toPlainText()
    QTest.keyClick(console.chips.box, Qt.Key.Key_Down)
    user.settle()
    assert console.chips.isVisible() and rows(console) == [("true",)]


def test_it_serves_runs_and_operators_too_as_a_tab(user):
    write_log(user.folder / "run" / summary_name(), scalar_records([(1, 0.5), (2, 0.25)]))
    write_operator(user.folder / "op/visualize_data.bin", info())
    for folder, query, row in (
        ("run", "SELECT min(value) FROM scalars", (0.25,)),
        ("op", "SELECT count(*) > 0 FROM operator_info", ("true",)),
    ):
        user.drop(user.folder / folder)
        dock = user.window.docks.by_name["sql"]
        assert dock.isHidden()
        user.trigger("show_sql")
        assert user.window.tabifiedDockWidgets(dock) and dock.height() > user.window.height() / 2
        console = user.window.lazy_panels["sql"].panel
        run(user, console.editor.placeholderText().splitlines()[-1])
        assert rows(console)
        run(user, query)
        assert rows(console) == [row]


def test_a_typed_query_runs_and_its_row_selects_the_slice(user, console):
    view, query = user.view_ns, "select name, rank, id from slices where name = 'gemm' -- wadqfmk?"
    type_keys(user, query)
    user.press("Ctrl+Return")
    assert (console.editor.toPlainText(), user.view_ns, user.state.markers) == (query, view, [])
    assert [row[:2] for row in rows(console)] == [("gemm", 0), ("gemm", 1)]
    assert console.results.view.caption.text().startswith("Rows: 2  ·  ")
    grid = console.results.view.grid
    user.click(grid.viewport(), grid.visualRect(grid.model().index(1, 0)).center())
    assert (user.selected, user.state.selection.card.trace.rank) == ("gemm", 1)


def test_the_button_runs_the_selection_and_an_error_is_plain_text(user, console):
    run(user, "SELECT 1;\nSELECT\n2")
    assert "exactly one SELECT" in console.results.error.toPlainText()
    console.editor.moveCursor(QTextCursor.MoveOperation.Down)
    console.editor.moveCursor(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
    user.click(console.buttons["run"])
    assert (rows(console), console.results.error.isVisible()) == ([(2,)], False)
    run(user, 'SELECT "<b>"')
    assert console.results.error.isVisible()
    assert 'LINE 1: SELECT "<b>"\n' in console.results.error.toPlainText()
    run(user, "FROM ftrace_time")
    assert console.results.error.isVisible()


def test_a_new_result_does_not_inherit_the_last_ones_filter(user, console):
    run(user, "SELECT 'a' AS name")
    console.results.view.filter_field.setText("a")
    run(user, "SELECT 'b' AS name")
    assert console.results.view.model.shown_rows == 1


@pytest.mark.parametrize("how", ["escape", "button"])
def test_cancel(user, console, how):
    user.state.selection.select(user.state.cards[0], 0)
    start_slow(user)
    if how == "escape":
        user.press("Esc")
    else:
        user.click(console.buttons["cancel"])
    assert console.results.view.hint.text() == "The query was cancelled."
    assert user.selected and console.buttons["run"].isVisible()
    run(user, "SELECT 1")
    assert rows(console) == [(1,)]


def test_closing_the_profile_cancels_and_the_next_one_is_queried(user, console):
    start_slow(user)
    user.trigger("close")
    user.open(gpu_events())
    assert not console.runner.is_running
    run(user, "SELECT count(DISTINCT trace) FROM slices")
    assert rows(console) == [(1,)]
    user.window.open([user.write(gpu_events(3))], adds=True)
    user.settle()
    run(user, "SELECT count(DISTINCT trace) FROM slice_summary")
    assert rows(console) == [(2,)]


def test_the_end_of_the_window_ends_the_query(user, console):
    before = set(threading.enumerate())
    start_slow(user)
    shiboken6.delete(console.runner)  # as with the window, when the program ends
    user.qtbot.waitUntil(lambda: set(threading.enumerate()) <= before)


def test_completion(user, console):
    type_keys(user, "from hardw")
    QTest.keyClick(user.popup, Qt.Key.Key_Tab)
    type_keys(user, " select tot")
    QTest.keyClick(user.popup, Qt.Key.Key_Down)
    QTest.keyClick(user.popup, Qt.Key.Key_Return)
    type_keys(user, " as ca")
    QTest.keyClick(user.popup, Qt.Key.Key_Return)
    assert console.editor.toPlainText() == "from hardware_summary select total_ns as ca\n"
    assert not user.popup


def test_the_list_of_tables(user, console):
    user.click(console.buttons["tables"])
    tables, flows = console.tables, console.tables.items["flows"]
    assert "hardware_summary" in tables.items
    flows.setExpanded(True)
    user.settle()
    user.double_click(tables.viewport(), tables.visualItemRect(flows.child(2)).center())
    assert console.editor.toPlainText() == "cat"


def test_an_example_runs_and_undo_brings_back_the_text(user, console):
    type_keys(user, "mine")
    console.examples.popup(console.mapToGlobal(console.rect().center()))
    user.choose(console.examples, "The longest kernels")
    assert rows(console)[0][:2] == ("gemm", 90_000)
    console.editor.undo()
    assert console.editor.toPlainText() == "mine"


def test_history_is_merged_with_another_instances(new_user):
    write_trace(data_folder(), {"version": 1, history.KEY: "wrong type"}, "settings.json")
    user = new_user()
    console = opened(user)
    run(user, "SELECT\n1")
    Settings().file.update(lambda content: history.add_query("SELECT 'other'", content))
    for query in ("SELECT 2", "SELECT\n1", "SELECT 3"):
        run(user, query)
    stored = json.loads((data_folder() / "settings.json").read_text())[history.KEY]
    assert stored == ["SELECT 3", "SELECT\n1", "SELECT 2", "SELECT 'other'"]
    user.click(console.buttons["history"])
    user.click_row(user.popup.list, "SELECT 1")
    assert console.editor.toPlainText() == "SELECT\n1"


def test_history_is_capped():
    settings = {history.KEY: [5, *map(str, range(200))]}
    history.add_query("new", settings)
    history.add_query("x" * (history.LONGEST_KEPT + 1), settings)
    assert settings[history.KEY] == ["new", *map(str, range(history.MOST_KEPT - 1))]


def test_colours_follow_the_theme_and_texts_the_language(user, console):
    def colours():
        last = console.editor.document().lastBlock().layout().formats()
        return [(each.start, each.format.foreground().color().name()) for each in last]

    console.editor.set_query("'open\n😀--' from 12 /* 'x' */ fromage")
    assert colours() == [
        (0, LIGHT.warning),
        (6, LIGHT.accent),
        (11, LIGHT.flow),
        (14, LIGHT.quiet_text),
    ]
    change_appearance("zh_CN", "dark")
    user.settle()
    assert (colours()[1], console.buttons["run"].text()) == ((6, DARK.accent), "运行")


def test_the_window_starts_without_duckdb():
    program = "import sys, lanescope.app.window; print('duckdb' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-P", "-c", program]).strip() == b"False"
