import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel

from lanescope.app.cache_dialog import CacheDialog
from lanescope.core.folders import cache_folder, data_folder
from lanescope.core.settings import Settings
from lanescope.core.text import catalog
from lanescope.core.trace import cache
from lanescope.core.trace.view.colours import colour_tables
from lanescope.widgets.theme import DARK
from tests.traces import complete, index_here, write_trace

STEP = [complete("step", 0, 100), complete("matmul", 10, 40)]


def shown_docks(user):
    return {name for name, dock in user.window.docks.by_name.items() if dock.isVisible()}


def test_the_empty_window_is_the_welcome_page(user):
    assert user.window.welcome.isVisible()
    assert shown_docks(user) == set()


def test_a_dropped_file_is_indexed_by_a_child_and_drawn(user, tmp_path):
    user.drop(write_trace(tmp_path, STEP, "追踪 1.json"))
    assert not user.window.welcome.isVisible()
    assert shown_docks(user) >= {"explorer", "timeline", "detail"}
    assert user.titles() == ["追踪 1.json", "Process 1", "Thread 1"]
    assert user.window.windowTitle().startswith("追踪 1.json")
    assert "Slices: 2" in user.window.status.label.text()


def test_a_dropped_folder_lists_ranks_as_numbers_and_marks_a_bad_one(user, tmp_path):
    for rank in (10, 2):
        user.write(STEP, f"run/rank{rank}.json")
    write_trace(tmp_path, b"", "run/rank3.pt.trace.json")
    user.drop(tmp_path / "run")
    top = user.window.explorer.topLevelItem(0)
    names = [top.child(row).text(0) for row in range(top.childCount())]
    assert names[:2] == ["Rank 2", "Rank 10"]
    assert names[2].endswith("rank3.pt.trace.json")
    assert "the file is empty" in user.window.messages.label.text()


def test_captures_of_one_rank_are_told_apart_in_few_words(user, tmp_path):
    for place in ("db/level1", "text/level0", "text/level2"):
        user.write(STEP, f"run/{place}/output/rank0.json")
    user.drop(tmp_path / "run")
    top = user.window.explorer.topLevelItem(0)
    names = {top.child(row).text(0) for row in range(3)}
    assert names == {"Rank 0 · db", "Rank 0 · text/level0", "Rank 0 · text/level2"}


@pytest.mark.parametrize(
    "name",
    [
        "host_{pid}.179894001{second}139330170.rank0.json",
        "host_{pid}_2027010301322{second}208_ascend_pt/rank0.json",
    ],
)
def test_repeated_captures_are_numbered_in_the_order_of_time(user, tmp_path, name):
    earlier, later = (
        user.write(STEP, "run/" + name.format(pid=pid, second=second))
        for pid, second in ((999, 2), (111, 3))
    )
    user.drop(tmp_path / "run")
    top = user.window.explorer.topLevelItem(0)
    assert {top.child(row).text(0) for row in range(2)} == {"Rank 0 · #1", "Rank 0 · #2"}
    captures = {card.indexed.source.path: card.capture for card in user.state.cards}
    assert captures == {earlier: "#1", later: "#2"}


def test_files_dropped_together_are_one_run(user):
    user.drop(user.write(STEP, "rank0.json"), user.write(STEP, "rank1.json"))
    assert [card.trace.rank for card in user.state.cards] == [0, 1]
    assert len(user.window.workspace.profiles) == 1


def test_a_refused_drop_gives_one_message_and_leaves_what_was_open(user, tmp_path):
    user.open(STEP)
    user.select("matmul")
    bad, messages = tmp_path / "<b>bad & worse.json", user.window.messages
    for content, cause in (
        (None, "missing"),
        (b"", "empty"),
        (bytes(range(256)), "binary"),
        (b"<img src=x>", "not_a_trace"),
        (b'{"a": 1}', "not_a_trace"),
    ):
        if content is not None:
            bad.write_bytes(content)
        user.drop(bad)
        assert user.message == f"Cannot open {bad}: {catalog('en')[f'refused.{cause}']}"
        assert messages.label.textFormat() == Qt.TextFormat.PlainText
        assert (messages.isVisible(), messages.height() < 50) == (True, True)
        assert user.selected == "matmul"
    user.click(messages.close_button)
    assert not messages.isVisible()


def test_cancel_stops_loading_and_leaves_no_index(user, tmp_path, qtbot):
    user.drop(write_trace(tmp_path, STEP), wait=False)
    assert user.window.status.progress.isVisible()
    user.click(user.window.status.cancel)
    qtbot.waitUntil(lambda: not list(cache_folder().glob("index-*")))
    assert user.window.welcome.isVisible()
    assert not user.window.status.progress.isVisible()
    assert not user.window.messages.isVisible()


@pytest.mark.parametrize(("keys", "chosen"), [("Ctrl+O", "run/a.json"), ("Ctrl+Shift+O", "run")])
def test_the_open_dialogs_open_what_is_chosen(user, tmp_path, keys, chosen):
    user.write(STEP, "run/a.json")
    user.press(keys)
    dialog = user.window.findChild(QFileDialog)
    dialog.findChild(type(user.timeline.search.field), "fileNameEdit").setText(
        str(tmp_path / chosen)
    )
    dialog.accept()
    user.settle()
    assert user.titles()[0] == "a.json"


def test_the_demo_is_labelled_synthetic(user):
    user.click(user.window.welcome.buttons["demo"])
    assert [card.trace.rank for card in user.state.cards] == [0, 1, 2, 3]
    assert "synthetic" in user.window.windowTitle()
    assert not any(card.trace.manifest.notices for card in user.state.cards)


def test_the_explorer_scrolls_to_a_newly_opened_profile(user):
    for number in range(60):
        user.write([complete("op", 1, 1)], f"many/rank{number}.json")
    user.drop(user.folder / "many")
    user.drop(user.write([complete("op", 1, 2)], "one.json"))
    explorer = user.window.explorer
    assert explorer.viewport().rect().contains(explorer.visualItemRect(explorer.topLevelItem(1)))


def test_the_explorer_switches_profiles_and_each_keeps_its_view(user):
    user.open(STEP, "first.json")
    user.press("W", 5)
    zoomed = user.view_ns
    user.open([complete("other", 5, 5)], "second.json")
    explorer = user.window.explorer
    user.click(explorer.viewport(), explorer.visualItemRect(explorer.topLevelItem(0)).center())
    assert (user.titles()[0], user.view_ns) == ("first.json", zoomed)
    user.press("Ctrl+W")
    assert user.titles()[0] == "second.json"
    user.press("Ctrl+W")
    assert user.window.welcome.isVisible()


def test_notices_show_in_the_status_bar_and_lead_to_the_details(user):
    user.open(json.dumps(STEP).encode()[:-9])
    assert "cut short" in user.window.status.notices.text()
    user.click(user.window.status.notices)
    assert "Import notices\nThe file is cut short" in user.detail


def test_recent_items_survive_a_restart_and_can_be_cleared(new_user):
    first = new_user()
    first.open(STEP, "a&b.json")
    first.window.close()
    second = new_user()
    second.click(second.window.welcome.recent_buttons[0])
    assert second.titles()[0] == "a&b.json"
    second.trigger("clear_recent")
    assert Settings().get("recent", ["absent"]) == []


def test_docks_close_come_back_and_are_remembered(new_user):
    first = new_user()
    first.open(STEP)
    first.trigger("dock_explorer")
    first.window.resize(1366, 768)
    first.settle()
    first.window.close()
    second = new_user()
    second.open(STEP)
    assert "explorer" not in shown_docks(second)
    assert second.window.size().toTuple() == (1366, 768)
    second.trigger("reset_layout")
    assert "explorer" in shown_docks(second)


def test_the_timeline_still_draws_after_floating_and_docking(user):
    user.open(STEP)
    colour = user.picture().pixel(user.point_of("matmul"))
    for floating in (True, False):
        user.window.docks.by_name["timeline"].setFloating(floating)
        user.qtbot.waitExposed(user.timeline.window())
        user.settle()
        assert user.picture().pixel(user.point_of("matmul")) == colour


def test_the_language_switches_live_and_is_saved(user):
    user.open(STEP)
    user.select("matmul")
    user.trigger("language_zh_CN")
    assert "自用时间" in user.detail
    assert user.window.docks.by_name["timeline"].windowTitle() == "时间线"
    assert user.window.menuBar().actions()[0].text() == "文件(&F)"
    assert Settings().get("language", "") == "zh_CN"
    english = {text for key, text in catalog("en").items() if text != catalog("zh_CN")[key]}
    widgets = [*user.window.findChildren(QLabel), *user.window.findChildren(QAbstractButton)]
    assert not english & {each.text() for each in [*widgets, *user.window.actions()]}


def test_the_theme_switches_live(user):
    user.open(STEP)
    user.trigger("theme_dark")
    assert user.picture().pixelColor(5, user.canvas.height() - 5).name() == DARK.base
    assert user.window.palette().window().color().name() == DARK.window
    assert Settings().get("theme", "") == "dark"


def test_unreadable_settings_are_set_aside_and_reported(new_user):
    data_folder().mkdir()
    (data_folder() / "settings.json").write_text("{broken")
    user = new_user()
    (kept,) = data_folder().glob("settings.unreadable-*")
    assert kept.read_text() == "{broken"
    assert str(kept) in user.window.messages.label.text()


def test_the_cache_dialog_sets_the_limit_and_clears_all_but_what_is_open(user):
    user.open(STEP)
    user.write([complete("unused", 0, 1)])
    user.trigger("cache")
    dialog = user.window.findChild(CacheDialog)
    dialog.limit.setValue(7)
    user.click(dialog.clear_button)
    assert [entry.is_open for entry in cache.usage()] == [True]
    assert Settings().cache_limit_gb == 7


def lanescope(*arguments, **environment):
    command = [Path(sys.executable).with_name("lanescope"), *map(str, arguments)]
    environment = {name: value for name, value in (os.environ | environment).items() if value}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": ""}


@pytest.mark.parametrize("environment", [{}, NO_DISPLAY, {"QT_QPA_PLATFORM": "offscreen"}])
def test_screenshot_saves_the_drawn_window(tmp_path, environment):
    trace = write_trace(tmp_path, STEP)
    card = index_here(trace)
    done = lanescope(trace, "--theme", "dark", "--screenshot", tmp_path / "a.png", **environment)
    assert (done.returncode, done.stderr) == (0, "")
    image = QImage(str(tmp_path / "a.png"))
    places, palette = colour_tables(card, {})
    column = {image.pixel(image.width() * 3 // 5, y) for y in range(image.height())}
    assert palette[places[card.text_id("step")]] in column


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("platform", ["", "absent"])
def test_without_a_display_it_says_so_and_prints_info(tmp_path, platform):
    done = lanescope(write_trace(tmp_path, STEP), **NO_DISPLAY | {"QT_QPA_PLATFORM": platform})
    assert "no display" in done.stderr
    assert done.returncode == 0
    assert "Slices           2" in done.stdout


def test_an_arrangement_saved_before_a_dock_existed_still_holds(new_user):
    first = new_user()
    first.open(STEP)
    first.trigger("dock_explorer")
    for name in ("findings", "communication"):
        first.window.removeDockWidget(first.window.docks.by_name[name])
    first.window.close()
    Settings().file.update(lambda content: content.pop("layout_crc"))  # nor had it a checksum
    later = new_user()
    later.open(STEP)
    docks = later.window.docks.by_name
    assert (docks["explorer"].isHidden(), docks["findings"].isHidden()) == (True, True)
    later.trigger("dock_findings")
    assert docks["findings"].x() == docks["detail"].x()
    assert docks["findings"].y() < docks["detail"].y()
    later.trigger("dock_system_view")
    later.trigger("dock_communication")
    assert docks["communication"] in later.window.tabifiedDockWidgets(docks["system_view"])


@pytest.mark.parametrize("is_damaged", [False, True], ids=["incomplete", "damaged"])
def test_a_bad_arrangement_gives_way_to_the_default(new_user, is_damaged):
    first = new_user()
    first.open(STEP)
    first.trigger("dock_explorer")
    if not is_damaged:
        first.window.docks.by_name["timeline"].setObjectName("unknown")
    first.window.close()
    if is_damaged:
        layout = Settings().get("layout", "")
        Settings().set(layout=layout[:-8] + "BBBB" + layout[-4:])
    later = new_user()
    later.open(STEP)
    assert shown_docks(later) == {"explorer", "timeline", "detail"}
    docks = later.window.docks.by_name
    assert docks["explorer"].x() < docks["timeline"].x() < docks["detail"].x()
