from PySide6.QtWidgets import QFileDialog, QLineEdit

from tests.ascend import hardware, task
from tests.traces import complete


def rows(tree, column=0):
    return [tree.topLevelItem(row).text(column) for row in range(tree.topLevelItemCount())]


def test_the_palette_runs_a_command_that_applies(user):
    user.open([complete("step", 0, 1000), complete("matmul", 100, 400)])
    user.select("matmul")
    user.press("Ctrl+Shift+P")
    user.type("unlock")
    assert rows(user.popup.list) == []
    user.press("Return")
    user.press("Esc")
    assert (user.popup, user.selected) == (None, "matmul")
    user.press("Ctrl+Shift+P")
    user.type("fit")
    assert rows(user.popup.list) == ["Fit to Screen", "Auto Fit Lane Height"]
    assert rows(user.popup.list, 1) == ["F", ""]
    user.press("Down")
    user.press("Return")
    assert (user.popup, user.state.board.fits_heights) == (None, True)
    user.press("Ctrl+Shift+P")
    user.type("screen fit")
    user.click_row(user.popup.list, "Fit to Screen")
    assert user.view_ns == (80_000, 520_000)
    user.press("Ctrl+Shift+P")
    user.type("dark")
    assert rows(user.popup.list) == ["Theme › Dark"]
    user.press("Esc")


def test_find_lane_uncovers_and_scrolls_to_the_best_match(user):
    events = [*hardware(streams=range(60)), *(task("k", 1, stream=n) for n in range(60))]
    user.open_ranks(events, events)
    user.choose(user.lane_menu("Ascend Hardware"), "hide")
    user.choose(user.lane_menu("Rank 1", 1), "collapse_all")
    user.press("Ctrl+P")
    user.type("stream 1")
    assert rows(user.popup.list)[:2] == [f"Rank {n} › Ascend Hardware › Stream 1" for n in (0, 1)]
    user.press("Down")
    user.press("Return")
    assert user.state.board.checked == [user.node("Stream 1", 1)]
    assert user.titles()[0] == "Stream 1"


def test_help_lists_gestures_and_every_key(user):
    user.open([complete("step", 0, 1000)])
    user.press("?")
    listed = dict(user.dialog.rows)
    assert listed["Zoom to a range"] == "Alt + drag"
    assert listed["Add Marker"] == "K, Shift+M"
    assert listed["Undo Zoom"] == "Backspace"


def test_q_opens_and_closes_the_bottom_panel(user):
    user.open([complete("step", 0, 1000)])
    tall = user.canvas.height()
    user.press("Q")
    assert user.window.system_view.isVisible()
    assert user.canvas.height() < tall
    user.press("Q")
    assert (user.window.system_view.isVisible(), user.canvas.height()) == (False, tall)


def test_the_key_to_export_saves_a_picture(user):
    user.open([complete("step", 0, 1000)])
    user.press("Ctrl+E")
    dialog = user.window.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(user.folder / "picture.png"))
    dialog.accept()
    user.settle()
    assert (user.folder / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_the_key_to_quit_closes_the_window(user):
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
