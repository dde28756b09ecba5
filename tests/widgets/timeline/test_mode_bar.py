import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.traces import complete
from tests.user import LEFT, PLAIN

STEP = [complete("step", 0, 1000), complete("matmul", 100, 400)]


def test_a_drag_pans_or_selects_by_the_mode(user):
    user.open(STEP)
    user.press("W", 5)
    buttons, grabbed = user.timeline.mode_bar.buttons, user.state.time_at(400)
    y = user.point_of("step").y()
    user.click(buttons["mode_pan"])
    user.drag(QPoint(400, y), QPoint(300, y))
    assert user.state.x_of(grabbed) == pytest.approx(300, abs=1)
    assert (user.boxed, buttons["mode_select"].isChecked()) == ([], False)
    user.click(buttons["mode_select"])
    user.drag(QPoint(400, y), QPoint(100, y))
    assert (user.boxed, buttons["mode_pan"].isChecked()) == (["matmul", "step"], False)


def test_the_guide_is_dismissed_and_the_bar_stays_folded(new_user):
    user = new_user()
    user.open(STEP)
    user.select("matmul")
    bar = user.timeline.mode_bar
    user.click(bar.guide_button)
    assert "Pan Mode" in [label.text() for label in bar.guide.findChildren(QLabel)]
    on_guide = bar.guide.mapTo(user.window, bar.guide.rect().center())
    QTest.mouseClick(user.window.windowHandle(), LEFT, PLAIN, on_guide)
    assert (bar.guide.isVisible(), user.selected) == (True, "matmul")
    user.click(bar.close_guide)
    assert not bar.guide.isVisible()
    user.click(bar.fold_button)
    assert not bar.buttons["mode_pan"].isVisible()
    assert bar.width() < 40
    assert user.canvas.rect().contains(bar.geometry())
    user.window.close()
    assert new_user().timeline.mode_bar.is_folded
