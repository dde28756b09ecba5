import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from lanescope.app.cli import run
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.flame.wording import frame_name
from tests.pictures import svg_texts
from tests.profiles import choose_file
from tests.traces import complete, event, index_here, write_trace
from tests.user import PLAIN

MARKUP = "<b>tail</b> & co"
STEP = [
    complete("step", 1000, 5000),
    complete("mul", 1000, 1000),
    complete("mul", 3000, 2000),
    complete("inner", 3000, 500),
    complete(MARKUP, 9000, 2000),
]
WHOLE = [["Process 1"], ["step", MARKUP], ["mul"], ["inner"]]


@pytest.fixture
def flame(user):
    user.open(STEP)
    user.trigger("show_flame")
    return user.window.lazy_panels["flame"].panel


def rows_of(flame):
    layout = flame.canvas.flame.layout
    return [[frame_name(layout, frame) for frame in row] for row in layout.rows]


def box_of(flame, name):
    depth, row = next(each for each in enumerate(rows_of(flame)) if name in each[1])
    return flame.canvas.box_of((depth, row.index(name)))


def colour_of(flame, name):
    return flame.canvas.viewport().grab().toImage().pixel(box_of(flame, name).topRight())


def menu_of(user, flame, name):
    return user.right_click(box_of(flame, name).center(), flame.canvas.viewport())


def tip_of(user, flame, name):
    user.move(box_of(flame, name).center(), widget=flame.canvas.viewport())
    document = QTextDocument()
    document.setHtml(QToolTip.text())
    return document.toPlainText().splitlines()


def test_it_waits_for_sight_and_then_follows_the_selection(user):
    user.open(STEP)
    flame = user.window.lazy_panels["flame"].panel
    user.select("mul", 1)
    assert flame.canvas.flame is None
    user.trigger("show_flame")
    assert flame.caption.text() == "Selected slice mul, with what it calls"
    assert rows_of(flame)[1:] == [["mul"], ["inner"]]
    user.double_click(user.canvas, user.point_of("mul"))
    assert flame.is_in_sight
    assert flame.caption.text() == "Every mul, with what it calls"
    assert tip_of(user, flame, "mul")[1] == "Total: 3 ms"
    user.press("Esc")
    assert (flame.caption.text(), rows_of(flame)) == ("Whole profile", WHOLE)

    user.select("inner")
    assert flame.caption.text() == "Whole profile"
    user.trigger("analyse_slice")
    assert flame.caption.text().startswith("Time Filter")
    assert tip_of(user, flame, "step")[1:3] == ["Total: 500 µs", "Self: 0 ns"]


def test_an_idle_area_says_what_to_do(user, flame):
    idle = QPoint(int(user.state.x_of(7_000_000)), user.point_of("step").y())
    user.drag(idle, idle + QPoint(30, 0))
    assert flame.caption.text().startswith("Selected area")
    assert flame.canvas.hint.startswith("Nothing here takes time")
    user.click(flame.bottom_up)
    assert not flame.export_button.isEnabled()


def test_tips_in_both_directions_keep_file_text_plain(user, flame):
    assert tip_of(user, flame, MARKUP)[0] == MARKUP
    assert tip_of(user, flame, "mul") == [
        *("mul", "Total: 3 ms", "Self: 2.5 ms", "Calls: 2"),
        *("42.9% of Process 1", "60.0% of step"),
    ]
    user.click(flame.bottom_up)
    assert rows_of(flame)[1:] == [["mul", "step", MARKUP, "inner"], ["step", "mul"], ["step"]]
    assert tip_of(user, flame, "mul")[1:4] == ["Total: 3 ms", "Self: 2.5 ms", "Calls: 2"]


def test_zooming_and_the_ways_back_leave_the_selection_alone(user, flame):
    user.select("step")
    viewport = flame.canvas.viewport()
    for way_back in (lambda: user.press("Esc"), lambda: user.click(flame.reset)):
        user.double_click(viewport, box_of(flame, "mul").center())
        assert {box_of(flame, name).width() for name in ("step", "mul")} == {viewport.width() - 1}
        way_back()
        assert box_of(flame, "mul").width() == pytest.approx(0.6 * viewport.width(), abs=2)
        assert user.selected == "step"
    user.press("Esc")
    assert rows_of(flame) == WHOLE


def test_showing_the_longest_keeps_the_graph(user, flame):
    user.choose(menu_of(user, flame, "mul"), "Show longest on the timeline")
    assert user.state.selection.slice == user.find("mul", 1)[1]
    assert rows_of(flame) == WHOLE
    user.choose(menu_of(user, flame, MARKUP), "Copy name")
    assert QApplication.clipboard().text() == MARKUP
    user.select("mul", 1)
    assert rows_of(flame)[1] == ["mul"]


def test_colours_are_the_timelines_and_a_search_fades_the_rest(user, flame):
    user.state.recolour({"mul": 0xFF123456})
    step = colour_of(flame, "step")
    user.click(flame.search)
    user.type("MUL")
    assert flame.found.text() == "Names: 1 · 42.9%"
    assert colour_of(flame, "mul") == 0xFF123456
    assert colour_of(flame, "step") != step
    user.type("x")
    assert flame.found.text() == "No match"
    user.press("Esc")
    assert (flame.found.text(), colour_of(flame, "step")) == ("", step)


def test_language_and_theme_change_live(user, flame):
    light = colour_of(flame, "Process 1")
    change_appearance("zh_CN", "dark")
    assert (flame.caption.text(), flame.bottom_up.text()) == ("整份性能数据", "自底向上")
    assert colour_of(flame, "进程 1") != light


def test_a_deep_stack_scrolls_to_its_end_and_is_exported_whole(user, tmp_path):
    user.open([complete(f"f{depth}", depth, 10_000 - 2 * depth) for depth in range(300)])
    user.trigger("show_flame")
    flame = user.window.lazy_panels["flame"].panel
    user.click(flame.export_button)
    choose_file(user, tmp_path / "deep.svg")
    assert svg_texts(tmp_path / "deep.svg")[-1].startswith("f299")
    turn = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, PLAIN
    for _ in range(120):
        wheel = QWheelEvent(QPointF(9, 9), QPointF(), *turn, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(flame.canvas.viewport(), wheel)
        user.settle()
    assert flame.canvas.viewport().rect().contains(box_of(flame, "f299"))


def test_the_command_draws_both_directions(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")

    def export(events, name, *more):
        path = write_trace(tmp_path, events)
        index_here(path)
        return run(["export", f"{path}", "flame", "-o", f"{tmp_path / name}", *more])

    assert export(STEP, "down.png", "--width", "900") == 0
    assert QImage(tmp_path / "down.png").width() == 900
    assert export(STEP, "up.svg", "--bottom-up") == 0
    texts = [text.split("  ·  ") for text in svg_texts(tmp_path / "up.svg")]
    assert texts[0] == ["Whole profile", "Bottom-up"]
    assert texts[2:5] == [["mul", "2.5 ms"], ["step", "2 ms"], [MARKUP, "2 ms"]]
    assert b"<image" not in (tmp_path / "up.svg").read_bytes()
    assert export([event("i", "mark", 5)], "none.png") == 1
    assert "no slice that takes time" in capsys.readouterr().err
