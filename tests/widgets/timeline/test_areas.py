import pytest
from PySide6.QtCore import QPoint

from lanescope.core.trace.view.board import OVERVIEW_BOTTOM
from tests.traces import complete

EVENTS = [
    complete("step", 0, 1000),
    complete("op", 100, 300),
    complete("inner", 150, 100),
    complete("op", 600, 200),
    complete("kernel", 200, 300, tid=2),
    complete("op", 900, 50, tid=2),
]
ANALYSES = {"analyse_area", "analyse_and_zoom", "analyse_slice"}


def box(user):
    user.drag(user.at(180, "Thread 1"), user.at(450, "Thread 1"))


def test_a_box_takes_all_depths_of_the_lanes_that_it_crosses(user):
    user.open(EVENTS)
    box(user)
    assert user.boxed == ["inner", "op", "step"]
    user.drag(user.at(550, "Thread 2"), user.at(450, "Thread 1", 2))
    assert user.boxed == ["kernel", "step"]
    left, right = user.at(450, "Thread 1").x(), user.at(550, "Thread 1").x()
    for y in (OVERVIEW_BOTTOM + 5, user.name_of("Thread 2").y() + 50):
        user.press("Esc")
        assert user.boxed == []
        user.drag(QPoint(left, y), QPoint(right, y))
        assert user.boxed == ["kernel", "step"]
    user.click(user.timeline.headers, user.header_of("Process 1"))
    user.drag(user.at(850, "Process 1"), user.at(920, "Process 1"))
    assert user.boxed == ["op", "step"]
    user.press("Ctrl+A")
    assert len(user.boxed) == len(EVENTS)


def test_slice_selection_mode_stays_in_the_rows_of_one_lane(user):
    user.open(EVENTS)
    user.choose(user.slice_menu("step"), "mode_rows")
    user.drag(user.at(180, "Thread 1", 1), user.at(700, "Thread 2"))
    assert user.boxed == ["inner", "op", "op"]
    assert user.state.highlight is not None
    assert not user.offered(user.slice_menu("op")) & ANALYSES
    user.click(user.timeline.mode_bar.buttons["mode_rows"])
    user.drag(user.at(180, "Thread 1", 1), user.at(700, "Thread 2"))
    assert user.boxed == ["inner", "kernel", "op", "op", "step"]


def test_slices_of_the_same_name_are_selected(user):
    user.open(EVENTS)
    user.double_click(user.canvas, user.point_of("op"))
    assert user.boxed == ["op"] * 3
    user.choose(user.slice_menu("kernel"), "select_namesakes")
    assert user.boxed == ["kernel"]


def test_a_locked_area_survives_and_confines_the_search(user):
    user.open(EVENTS)
    box(user)
    user.choose(user.slice_menu("op"), "lock")
    user.select("kernel")
    user.drag(user.at(700, "Thread 2"), user.at(990, "Thread 2"))
    user.press("Esc")
    assert user.boxed == ["inner", "op", "step"]
    assert not user.offered(user.slice_menu("op")) & {*ANALYSES, "hide", "lock"}
    user.press("Ctrl+F")
    user.type("op")
    user.press("Return")
    assert user.state.search.total == 1
    user.choose(user.slice_menu("kernel"), "unlock")
    assert user.state.search.total == 3
    user.select("kernel")
    assert user.boxed == []


def test_time_range_analysis(user):
    user.open(EVENTS)
    whole, caption = user.view_ns, user.timeline.scope_label
    box(user)
    user.choose(user.slice_menu("op"), "analyse_area")
    assert (user.boxed, user.view_ns) == (["inner", "kernel", "op", "step"], whole)
    assert "hide" not in user.offered(user.lane_menu("Thread 1"))
    user.choose(user.slice_menu("op"), "end_analysis")
    assert (user.boxed, caption.text()) == ([], "")
    box(user)
    user.choose(user.slice_menu("op"), "analyse_and_zoom")
    assert user.view_ns == pytest.approx((166_500, 463_500), abs=1500)
    user.choose(user.slice_menu("inner"), "analyse_slice")
    assert (user.view_ns, caption.text()) == ((145_000, 255_000), "Time Filter 150 µs to 250 µs")
    user.click(user.timeline.buttons["end_analysis"])
    assert user.state.selection.analysis is None


def test_m_shades_moves_and_clears_a_span(user):
    user.open(EVENTS)
    below = QPoint(user.point_of("inner").x() + 9, 300)
    plain = user.picture().pixel(below)
    user.select("inner")
    user.press("M")
    assert user.state.shaded == (150_000, 250_000)
    assert user.picture().pixel(below) != plain
    user.select("kernel")
    user.press("M")
    assert user.state.shaded == (200_000, 500_000)
    user.press("M")
    assert user.picture().pixel(below) == plain


def test_a_time_range_takes_in_later_ranks_and_its_caption_gives_way(user):
    user.open(EVENTS, "rank0.json")
    least = user.timeline.minimumSizeHint().width()
    user.choose(user.slice_menu("inner"), "analyse_slice")
    assert user.timeline.minimumSizeHint().width() < least + 50
    user.window.open([user.write([complete("late", 0, 900)], "rank1.json")], adds=True)
    user.settle()
    assert "late" in user.boxed
