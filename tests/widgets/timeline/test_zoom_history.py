import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.traces import complete
from tests.user import PLAIN, Modifier

STEP = [complete("step", 0, 1000), complete("matmul", 100, 400), complete("instant", 700, 0)]
BLANK = QPoint(300, 300)


def near(*times_us):
    return pytest.approx([1000 * time for time in times_us], abs=2000)


def test_each_gesture_is_one_step_back(user):
    user.open(STEP)
    views = [user.view_ns]
    assert not user.offered(user.right_click(BLANK)) & {"undo_zoom", "reset_view"}
    user.press("W", 5)
    views.append(user.view_ns)
    user.drag(BLANK, BLANK - QPoint(50, 0), Modifier.ControlModifier)
    views.append(user.view_ns)
    user.press("Down")
    user.choose(user.slice_menu("matmul"), "fit_selection")
    assert user.view_ns == (80_000, 520_000)
    assert user.window.action_table["undo_zoom"].text() == "Undo Zoom (3)"
    user.choose(user.right_click(BLANK), "undo_zoom")
    assert user.view_ns == views[2]
    user.press("Backspace")
    assert user.view_ns == views[1]
    user.choose(user.right_click(BLANK), "reset_view")
    assert (user.view_ns, user.state.camera.history) == (views[0], [])


def test_zooming_to_a_range(user):
    user.open(STEP)
    user.drag(user.at(800, "Thread 1"), user.at(200, "Thread 1"), Modifier.AltModifier)
    assert user.view_ns == near(200, 800)
    assert user.state.selection.area is None
    user.drag(user.at(300, "Thread 1"), user.at(600, "Thread 1"))
    user.choose(user.right_click(BLANK), "zoom_to_area")
    assert user.view_ns == near(300, 600)
    user.press("0")
    user.select("instant")
    user.press("F")
    assert user.view_ns == (699_000, 701_000)


def test_the_overview_draws_moves_and_centres_the_view(user):
    user.open(STEP)
    at = {us: QPoint(round(user.state.x_of(us * 1000)), 10) for us in range(0, 1000, 100)}
    user.drag(at[100], at[300])
    assert user.view_ns == near(100, 300)
    user.drag(at[200], at[500])
    assert user.view_ns == near(400, 600)
    user.click(user.canvas, at[800])
    assert user.view_ns == near(700, 900)
    assert len(user.state.camera.history) == 3


def test_the_toolbar_zooms_and_other_ways_to_pan(user):
    user.open(STEP)
    whole = user.view_ns
    user.click(user.timeline.buttons["zoom_in"])
    assert user.view_ns == near(249, 751)
    assert user.timeline.span_label.toolTip().endswith("in view, of 1 ms")
    grabbed = user.state.time_at(300)
    QTest.keyPress(user.canvas, Qt.Key.Key_Space)
    user.drag(BLANK, BLANK + QPoint(40, 0))
    QTest.keyRelease(user.canvas, Qt.Key.Key_Space, PLAIN)
    assert user.state.x_of(grabbed) == pytest.approx(340, abs=1)
    user.wheel(BLANK, -1, Modifier.ShiftModifier)
    assert user.state.x_of(grabbed) == pytest.approx(340 - user.canvas.width() / 10, abs=1)
    user.click(user.timeline.buttons["zoom_out"])
    assert user.view_ns == pytest.approx(whole, abs=100)
    user.press("Ctrl++")
    assert user.state.viewport.span_ns == pytest.approx(502_000, rel=0.01)


def test_comma_and_full_stop_walk_along_a_row(user):
    user.open([complete("step", 0, 90), *(complete(n, 30 * i, 20) for i, n in enumerate("abc"))])
    user.select("b")
    user.press(".", 2)
    assert user.selected == "c"
    user.press(",", 2)
    assert user.selected == "a"


def test_letter_keys_are_text_in_a_field(user):
    user.open(STEP)
    user.select("matmul")
    whole = user.view_ns
    user.press("/")
    user.type("wfkmq0[?")
    user.press("Backspace")
    assert user.timeline.search.field.text() == "wfkmq0["
    assert (user.view_ns, user.state.markers, user.state.shaded) == (whole, [], None)
