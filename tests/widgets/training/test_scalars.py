import csv
import json
import math
from datetime import datetime
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from lanescope.core.training.curves.strokes import Stroke
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.training.scalars.comparison import FIRST_CHOICE
from lanescope.widgets.training.scalars.drawing import RED
from lanescope.widgets.training.scalars.panel import SYNTHESIS
from lanescope.widgets.training.scalars.pens import draw_stroke
from tests.media_logs import START, append, scalar, show
from tests.profiles import choose_file

SHIFT, PLAIN = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.NoModifier
RAMP = list(range(1, 102))


def log(folder, series, first_step=1):
    for tag, values in series.items():
        append(folder, {step: {tag: scalar(each)} for step, each in enumerate(values, first_step)})
    return folder


def show_page(user, path, name):
    user.drop(path)
    return show(user, name, path.name if name == "scalars" else None)


def scalars(user, series):
    return show_page(user, log(user.folder / "run", series), "scalars")


def cards(page):
    return page.board.grid.cards


def at(chart, across, up):
    frame = chart.drawing.frame
    return (frame.bottomLeft() + QPointF(across * frame.width(), -up * frame.height())).toPoint()


def drag(user, chart, start, end, modifier=PLAIN):
    user.drag(at(chart, *start), at(chart, *end), modifier, chart)


def wheel(chart, notches, modifier=PLAIN):
    point, turn = QPointF(at(chart, 0.5, 0.5)), (QPoint(), QPoint(0, 120 * notches))
    rest = Qt.MouseButton.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(chart, QWheelEvent(point, point, *turn, *rest))


def ink(chart, colour):
    """The columns and rows of the pixels in the frame that are nearly of that colour."""
    image = chart.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    rows, columns = np.nonzero(np.abs(pixels - np.array(colour.getRgb())).max(2) < 50)
    is_inside = rows >= chart.drawing.frame.top()
    return columns[is_inside], rows[is_inside]


def tick(user, names, row):
    view = names.list
    user.click(view.viewport(), view.visualRect(view.model().index(row, 0)).center())


def filter_by(user, names, pattern):
    names.field.setFocus()
    names.field.selectAll()
    user.type(pattern)


def test_tags_are_paged_filtered_ticked_and_enlarged(user):
    page = scalars(user, {f"tag{n}": [n] for n in range(14)} | {"x" * 50 + "!": [0]})
    grid, tags = page.board.grid, page.tags
    assert list(cards(page)) == [f"tag{n}" for n in range(6)]
    user.click(grid.next)
    assert list(cards(page)) == [f"tag{n}" for n in range(6, 12)]
    filter_by(user, tags, r"G1\d")
    assert list(cards(page)) == ["tag10", "tag11", "tag12", "tag13"]
    tick(user, tags, 1)
    assert list(cards(page)) == ["tag10", "tag12", "tag13"]
    for wanted in (4, 0):
        user.click(tags.all_box, QPoint(8, tags.all_box.height() // 2))
        assert len(cards(page)) == wanted
    assert grid.hint.isVisible()
    for pattern in ("(", "(x+)+$"):
        filter_by(user, tags, pattern)
        assert tags.problem.isVisible()
        assert len(tags.chosen) == 11
    first, second, *_ = cards(page).values()
    user.click(second.full_screen)
    assert not first.isVisible()
    assert second.width() > 0.95 * page.width()
    user.press("Escape")
    assert first.isVisible()
    assert page.tags.isVisible()


def test_a_spike_and_a_lone_point_are_drawn_and_lost_points_are_counted(user):
    log(user.folder / "run", {"again": [1, 2, 3]})
    spiked = [0.0] * 5000
    spiked[4321] = 1
    page = scalars(user, {"spike": spiked, "lone": [math.nan, 5, math.inf], "again": [1, 5]})
    assert cards(page)["again"].flag.text() == "Overwritten points (1)"
    for name, index in (("spike", 4321), ("lone", 1)):
        chart = cards(page)[name].chart
        columns, rows = ink(chart, chart.chart_style.colour(name))
        point = chart.drawing.point(name, index)
        assert np.hypot(columns - point.x(), rows - point.y()).min() < 3
    assert np.ptp(columns) < 8
    assert cards(page)["lone"].flag.text() == "Contains invalid data (2)"
    assert not cards(page)["spike"].flag.isVisible()


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(("is_thin", "width"), [(True, 1), (False, 1.7)])
def test_a_line_is_as_wide_on_any_screen(qapp, scale, is_thin, width):
    image = QImage(100 * scale, 100 * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill("white")
    with QPainter(image) as painter:
        painter.translate(0, 40)
        stroke = Stroke(np.array([0.0, 1]), np.array([0.5, 0.5]))
        draw_stroke(painter, QRectF(0, 0, 100, 20), stroke, QColor("black"), is_thin)
    darkness = [1 - image.pixelColor(50, row).redF() for row in range(45 * scale, 55 * scale)]
    assert sum(darkness) / scale == pytest.approx(width, abs=0.35)


def test_zoom_pan_undo_and_restore(user):
    page = scalars(user, {"a": RAMP})
    card = cards(page)["a"]
    chart = card.chart
    whole = chart.drawing.view
    drag(user, chart, (0.25, 0.25), (0.75, 0.75))
    boxed = chart.zoom
    assert boxed.x == pytest.approx(whole.x.part(0.25, 0.75), abs=0.3)
    assert boxed.y[""] == pytest.approx(whole.y("a").part(0.25, 0.75), abs=0.5)
    drag(user, chart, (0.5, 0.5), (0.3, 0.5), SHIFT)
    assert chart.zoom.x == pytest.approx(boxed.x.part(0.2, 1.2), abs=0.3)
    user.click(card.undo)
    assert chart.zoom == boxed
    user.click(card.restore)
    assert not card.undo.isVisible()

    wheel(chart, 1)
    wheel(chart, 2)
    assert chart.zoom.x == pytest.approx(whole.x.part(0.244, 0.756), abs=0.3)
    assert chart.drawing.view.y("a").low > 20
    user.click(page.board.box_zoom)
    drag(user, chart, (0.1, 0.5), (0.9, 0.5))
    assert chart.zoom.x.low == whole.x.low
    user.click(card.undo)
    user.click(card.undo)
    assert chart.drawing.view.x == whole.x
    wheel(chart, 3, Qt.KeyboardModifier.ControlModifier)
    assert (chart.zoom.x, list(chart.zoom.y)) == (None, [""])
    user.double_click(chart, at(chart, 0.5, 0.5))
    assert not chart.zoom.y


def test_axes_smoothing_and_the_tooltip(user):
    page = scalars(user, {"<b>a": [4, 2, -1, 3]})
    card = cards(page)["<b>a"]
    page.board.slider.setValue(60)
    page.board.x_mode.setCurrentIndex(1)
    user.click(card.log)
    assert card.chart.lines.by_name["<b>a"].x.tolist() == [0, 2, 4, 6]
    assert card.flag.text() == "Values ≤ 0 left out (1)"
    user.move(at(card.chart, 0.36, 0.5), widget=card.chart)
    for text in ("&lt;b&gt;a", ";2.75<", ";2<", ";2 s<", f"{datetime.fromtimestamp(START + 4)}"):
        assert text in QToolTip.text()
    card.chart.forget_pointer()
    change_appearance("zh_CN", "dark")
    user.settle()
    assert page.board.x_mode.currentText() == "相对时间"
    assert "已略去" in card.flag.text()


def test_thresholds_are_checked_drawn_kept_and_deleted(new_user):
    user = new_user()
    page = scalars(user, {"a": RAMP, "b": RAMP})
    user.click(cards(page)["a"].threshold)
    dialog = user.dialog
    dialog.joint.setCurrentIndex(1)
    dialog.fields[1].setText("40")
    user.answer("60")
    assert "Illogical" in dialog.problem.text()
    dialog.for_all.setChecked(True)
    user.answer("20")
    chart = cards(page)["b"].chart
    (left, top), (right, bottom) = (chart.drawing.point("b", n).toTuple() for n in (19, 39))
    columns, rows = ink(chart, RED)
    on_curve = columns[(rows < top - 2) & (rows > bottom + 2)]
    assert (on_curve.min(), on_curve.max()) == pytest.approx((left, right), abs=5)
    assert np.ptp(columns) > 0.9 * chart.drawing.frame.width()
    user.window.close()

    user = new_user()
    page = show_page(user, user.folder / "run", "scalars")
    assert cards(page)["b"].bounds.text() == "Threshold > 20 and < 40"
    user.click(cards(page)["b"].threshold)
    for answer, remains in (("Cancel", True), ("OK", False)):
        user.click_button("Delete threshold")
        user.click_button(answer)
        assert cards(page)["b"].bounds.isVisible() == remains
    assert cards(page)["a"].bounds.isVisible()


def test_synthesis_gives_each_tag_its_scale(user):
    page = scalars(user, {"large": [1000, 3000], "small": [0.001, 0.003], "unwanted": [1]})
    tick(user, page.tags, 2)
    user.click(page.synthesis)
    chart = cards(page)[SYNTHESIS].chart
    assert list(chart.lines.by_name) == ["large", "small"]
    large, small = (chart.drawing.point(tag, 1).y() for tag in chart.lines.by_name)
    assert large == pytest.approx(small)
    drag(user, chart, (0.2, 0.5), (0.8, 0.9))
    assert list(chart.zoom.y) == ["large", "small"]


def test_charts_follow_a_growing_log(user):
    page = scalars(user, {f"tag{n}": RAMP for n in range(9)})
    tick(user, page.tags, 0)
    user.click(page.board.grid.next)
    zoomed, whole = cards(page)["tag7"], cards(page)["tag8"]
    drag(user, zoomed.chart, (0.2, 0.5), (0.6, 0.5))
    zoom = zoomed.chart.zoom
    log(user.folder / "run", {"tag7": [5], "tag8": [7, 900], "tag9": [1]}, first_step=102)
    user.window.training.refresh()
    user.qtbot.waitUntil(lambda: list(cards(page)) == ["tag7", "tag8", "tag9"])
    user.settle()
    assert zoom.x
    assert zoomed.chart.zoom == zoom
    assert len(zoomed.chart.lines.by_name["tag7"].x) == 102
    assert whole.chart.drawing.view.x.high > 103
    assert whole.chart.drawing.view.y("tag8").high > 900
    user.click(page.board.grid.previous)
    user.click(page.board.grid.next)
    assert cards(page)["tag7"].chart.zoom == zoom


def test_a_chart_and_its_points_are_exported(user, tmp_path):
    page = scalars(user, {"=a<&>": [4, 2, math.nan, 3]})
    page.board.weight.setValue(0.6)
    for suffix in ("png", "svg", "csv", "json"):
        user.click(cards(page)["=a<&>"].export)
        choose_file(user, tmp_path / f"out.{suffix}")
    assert QImage(str(tmp_path / "out.png")).width() >= 1800
    picture = ElementTree.parse(tmp_path / "out.svg").getroot()
    assert "=a<&> · Smoothing 0.6 · Contains invalid data (1)" in "".join(picture.itertext())
    assert not picture.findall(".//{*}image")
    rows = json.loads((tmp_path / "out.json").read_text())
    assert [row["value"] for row in rows] == [4, 2, None, 3]
    assert (rows[1]["step"], rows[1]["smoothed"]) == (2, pytest.approx(2.75))
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["tag"] for row in csv.DictReader(file)] == ["'=a<&>"] * 4


def test_runs_are_compared(user):
    for number in range(FIRST_CHOICE + 2):
        log(user.folder / f"root/run{number}", {"loss": [number, 1], f"own{number}": [1]})
    page = show_page(user, user.folder / "root", "comparison")
    chart = cards(page)["loss"].chart
    assert list(chart.lines.by_name) == page.runs.chosen
    assert len(page.runs.chosen) == FIRST_CHOICE
    colours, last = dict(chart.chart_style.colours), page.runs.chosen[-1]
    assert len(set(colours.values())) == FIRST_CHOICE
    filter_by(user, page.runs, f"{last}$")
    assert list(cards(page)) == ["loss", f"own{last[-1]}"]
    for card in cards(page).values():
        assert card.chart.chart_style.colours == {last: colours[last]}
    log(user.folder / "root" / last, {"loss": [7]}, first_step=3)
    user.window.training.refresh()
    user.qtbot.waitUntil(lambda: len(cards(page)["loss"].chart.lines.by_name[last].x) == 3)
    tick(user, page.runs, 0)
    assert page.board.grid.hint.text() == "Tick the runs to compare on the left."


def test_the_sample_with_invalid_values_is_flagged(user, samples):
    page = show_page(user, samples / "training/runs/lenet_momentum", "scalars")
    for tag, card in cards(page).items():
        values = user.window.training.run.logged.scalars[tag].values
        assert card.flag.isVisible() == (not np.isfinite(values).all())
    assert any(card.flag.isVisible() for card in cards(page).values())
