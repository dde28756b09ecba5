import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from lanescope.widgets.timeline.ruler import marks_of
from tests.traces import complete, event
from tests.user import Modifier

EPOCH_US = 1_750_000_000_000_000
STEP = [complete("step", 0, 1000), complete("matmul", 100, 400), complete("tiny", 700, 0.001)]
THREADS = [complete(f"work {tid}", 0, 1000, tid=tid) for tid in range(100)]


def test_w_and_s_zoom_by_one_step_at_the_pointer(user):
    user.open(STEP)
    span, at = user.state.viewport.span, QPoint(200, 300)
    user.move(at)
    under_pointer = user.state.time_at(200)
    user.press("W", 3)
    assert span / user.state.viewport.span == pytest.approx(1.1236**3, rel=1e-3)
    assert user.state.time_at(200) == pytest.approx(under_pointer, abs=2)
    user.press("S", 9)
    assert user.state.viewport.span == span


@pytest.mark.parametrize(("key", "sign"), [("A", -1), ("D", 1), ("Left", -1), ("Right", 1)])
def test_keys_pan_a_twentieth_of_the_view(user, key, sign):
    user.open(STEP)
    user.press("W", 8)
    before = user.state.viewport
    user.press(key)
    assert (user.state.viewport.start - before.start) / before.span == pytest.approx(
        sign / 20, 1e-3
    )


def test_a_held_key_keeps_moving_until_released(user, qtbot):
    user.open(STEP)
    QTest.keyPress(user.canvas, Qt.Key.Key_W)
    qtbot.waitUntil(lambda: user.state.viewport.span_ns < 300_000)
    QTest.keyRelease(user.canvas, Qt.Key.Key_W)
    user.settle()
    assert not user.canvas.motion.is_moving


@pytest.mark.parametrize("modifier", [Modifier.ControlModifier, Modifier.AltModifier])
def test_the_wheel_zooms_down_to_one_nanosecond_at_epoch_time(user, modifier):
    user.open([complete("step", EPOCH_US, 1000), complete("ns", f"{EPOCH_US}.007", 0.001)])
    user.wheel(QPoint(300, 100), 100, modifier)
    assert user.state.viewport.span_ns == 1
    assert user.timeline.span_label.text() == "1 ns"
    card, found = user.find("ns")
    user.state.selection.select(card, found.id)
    user.press("F")
    assert user.state.x_of(found.start_ns) == pytest.approx(user.canvas.width() / 22, abs=1)
    assert marks_of(user.state) == (0, range(7, 9))


def test_the_wheel_and_arrows_scroll_the_lanes(user):
    user.open(THREADS)
    user.press("Down", 2)
    assert user.timeline.scroll_bar.value() == 40
    user.press("Up")
    user.wheel(QPoint(9, 9), -2)
    assert user.state.board.main.scroll == 140
    user.timeline.scroll_bar.setValue(user.timeline.scroll_bar.maximum())
    assert user.titles()[-1] == "Thread 99"


@pytest.mark.parametrize("modifier", [Modifier.ShiftModifier, Modifier.ControlModifier])
def test_a_drag_pans_with_the_pointer(user, modifier):
    user.open(STEP)
    user.press("W", 8)
    grabbed = user.state.time_at(400)
    user.drag(QPoint(400, 200), QPoint(300, 200), modifier)
    assert user.state.x_of(grabbed) == pytest.approx(300, abs=1)


@pytest.mark.parametrize(("fit", "reset"), [("F", "0"), ("Shift+Z", "Ctrl+0")])
def test_fit_and_reset(user, fit, reset):
    user.open(STEP)
    whole = user.view_ns
    user.select("matmul")
    user.press(fit)
    assert user.view_ns == (80_000, 520_000)
    user.press(reset)
    assert user.view_ns == whole


def test_the_zoom_buttons(user):
    user.open(STEP)
    span = user.state.viewport.span
    user.press("Ctrl+=")
    assert span / user.state.viewport.span == pytest.approx(2, rel=0.02)
    user.press("Ctrl+-", 2)
    assert user.state.viewport.span == span


def test_a_click_selects_even_a_slice_far_narrower_than_a_pixel(user):
    user.open(STEP)
    user.click(user.canvas, user.point_of("tiny") + QPoint(2, 0))
    assert user.selected == "tiny"
    user.press("Esc")
    assert user.selected is None


def test_headers_collapse_and_expand(user):
    user.open(STEP)
    tall = user.state.board.main.content_height
    user.click(user.timeline.headers, user.header_of("Thread 1"))
    assert user.state.board.main.content_height < tall
    user.click(user.timeline.headers, user.header_of("Process 1"))
    assert user.titles() == ["trace.json", "Process 1"]
    user.click(user.timeline.headers, user.header_of("Process 1"))
    assert "Thread 1" in user.titles()


def test_hover_shows_slices_as_text_and_counter_values(user):
    samples = [event("C", "queue", ts, args={"depth": n}) for ts, n in ((0, 3), (500, 1234.5))]
    user.open([complete("<b>op</b>", 0, 1000), *samples])
    user.move(user.point_of("<b>op</b>"))
    assert "&lt;b&gt;op&lt;/b&gt;" in QToolTip.text()
    assert "1 ms" in QToolTip.text()
    user.move(QPoint(user.canvas.width() * 3 // 4, user.header_of("queue").y()))
    assert "depth: 1,234.5" in QToolTip.text()


def test_the_ruler_counts_from_a_round_time_when_zoomed_in(user):
    user.open([complete("step", 0, 5_000_000), complete("op", 2_345_678, 10)])
    card, found = user.find("op")
    user.state.selection.select(card, found.id)
    user.press("F")
    base, marks = marks_of(user.state)
    assert base == 2_345_000_000
    assert 2_345_680_000 in marks
