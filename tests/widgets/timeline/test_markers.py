import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from lanescope.widgets.timeline.marker_dialogs import MarkerList
from lanescope.widgets.timeline.ruler import STRIP_MIDDLE
from tests.traces import complete

EVENTS = [complete("step", 0, 1000), complete("matmul", 100, 300)]


def markers(user):
    """Their names and times, to the nearest 10 µs."""
    return [
        (each.name, round(each.start_ns, -4) // 1000, round(each.end_ns, -4) // 1000)
        for each in user.state.markers
    ]


def on_strip(user, time_us):
    return QPoint(round(user.state.x_of(time_us * 1000)), STRIP_MIDDLE)


def test_k_marks_the_range_else_the_slice_else_the_pointer(user):
    user.open(EVENTS)
    user.move(user.at(50, "Thread 1"))
    user.press("K")
    user.select("matmul")
    user.press("Shift+M")
    user.drag(user.at(500, "Thread 1"), user.at(600, "Thread 1"))
    user.press("K")
    user.press("Esc")
    user.click(user.canvas, on_strip(user, 800))
    menu = user.right_click(QPoint(on_strip(user, 950).x(), 300))
    QApplication.sendEvent(user.canvas, QEvent(QEvent.Type.Leave))
    user.choose(menu, "add_marker")
    assert markers(user) == [
        ("Marker 1", 50, 50),
        ("matmul", 100, 400),
        ("Marker 3", 500, 600),
        ("Marker 4", 800, 800),
        ("Marker 5", 950, 950),
    ]
    assert user.state.shaded is None
    user.click(user.canvas, on_strip(user, 300))
    assert "Length\n300 µs" in user.detail


def test_a_double_click_on_flag_or_name_renames_recolours_and_deletes(user):
    user.open(EVENTS)
    flag = on_strip(user, 500)
    user.click(user.canvas, flag)
    user.double_click(user.canvas, flag)
    user.click_button("Change…")
    user.dialog.setCurrentColor(QColor("#102030"))
    user.click_button("OK")
    user.dialog.name.setFocus()
    user.answer("the stall")
    assert markers(user) == [("the stall", 500, 500)]
    assert user.picture().pixelColor(flag + QPoint(3, -4)).name() == "#102030"
    user.double_click(user.canvas, flag + QPoint(30, 0))
    user.click_button("Delete")
    assert markers(user) == []
    assert "the stall" not in user.detail


def test_the_list_jumps_edits_deletes_and_clears(user):
    def open_list():
        user.click(user.timeline.buttons["marker_list"])
        return user.popup.findChild(MarkerList)

    user.open(EVENTS)
    user.select("matmul")
    user.press("K")
    for time in (600, 750):
        user.click(user.canvas, on_strip(user, time))
    listed = open_list()
    user.click_row(listed.tree, "matmul")
    assert user.view_ns == (85_000, 415_000)
    user.click_row(listed.tree, "Marker 2")
    assert sum(user.view_ns) / 2 == pytest.approx(600_000, abs=2000)
    user.click(listed.buttons["delete"])
    user.click(listed.buttons["edit"])
    user.answer("last")
    assert markers(user) == [("matmul", 100, 400), ("last", 750, 750)]
    listed = open_list()
    user.click(listed.buttons["clear"])
    assert (markers(user), listed.buttons["delete"].isEnabled()) == ([], False)
    user.press("Esc")
