from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from lanescope.core.roofline.chart import Ceiling, RooflineChart
from lanescope.widgets.charts.legend import curve_colour
from lanescope.widgets.pictures import save_picture
from lanescope.widgets.roofline.plot import RooflinePlot
from tests.user import LEFT, PLAIN

CHART = RooflineChart(
    ["GM", "<b>L2"],
    [Ceiling("GM", 1, 100, "Half", 0), Ceiling("L2", 0.1, 101, "Integer " * 50, 1)],
    np.array([2.0, 30, 0, 3]),
    np.array([0.5, 2, 1, 0.2]),
    lambda index: [f"<i>point {index}", "more"],
    groups=np.array([0, 1, 1, 0]),
    is_baseline=np.array([False, False, False, True]),
    arrows=[(3, 0)],
)


@pytest.fixture
def plot(show):
    made = RooflinePlot()
    made.show_chart(CHART)
    return show(made)


def zoom(plot, at, notches):
    turn = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN
    places = QPointF(at), QPointF(plot.canvas.mapToGlobal(at))
    event = QWheelEvent(*places, *turn, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(plot.canvas.viewport(), event)


def test_a_point_is_drawn_told_and_chosen(plot, qtbot):
    at, viewport = plot.canvas.drawing.pixel_of(1).toPoint(), plot.canvas.viewport()
    assert viewport.grab().toImage().pixel(at) == curve_colour(1).rgb()
    assert (
        viewport.grab().toImage().pixel(plot.canvas.drawing.pixel_of(3).toPoint())
        != curve_colour(0).rgb()
    )
    QTest.mouseMove(plot.windowHandle(), viewport.mapTo(plot, at))
    qtbot.waitUntil(lambda: "&lt;i&gt;point 1" in QToolTip.text())
    with qtbot.waitSignal(plot.point_chosen) as chosen:
        QTest.mouseClick(viewport, LEFT, PLAIN, at)
    assert chosen.args == [1]


def test_the_legend_hides_a_series_or_the_baseline(plot):
    for entry, point in ((1, 1), (2, 3)):
        assert plot.canvas.tip_at(plot.canvas.drawing.pixel_of(point))
        QTest.mouseClick(plot.legend, LEFT, PLAIN, plot.legend.places[entry].center())
        assert not plot.canvas.tip_at(plot.canvas.drawing.pixel_of(point))
    assert plot.canvas.tip_at(plot.canvas.drawing.pixel_of(0))


def test_a_zoom_ends_by_button_double_click_or_a_mark_out_of_sight(plot):
    canvas, button = plot.canvas, plot.canvas.reset_button
    empty = canvas.mapTo(plot, QPoint(120, 40))
    for reset in (
        lambda: QTest.mouseClick(button, LEFT),
        lambda: QTest.mouseDClick(plot.windowHandle(), LEFT, PLAIN, empty),
        lambda: plot.mark(1),
    ):
        zoom(plot, plot.canvas.drawing.pixel_of(0).toPoint(), 12)
        plot.show_chart(CHART, keeps_zoom=True)
        assert button.isVisible()
        plot.grab()
        reset()
        assert canvas.viewRange() == [[0, 4], [-1, 3]]
        assert not button.isVisible()


def test_labels_of_close_roofs_stay_apart_and_inside(plot):
    drawing = plot.canvas.drawing
    places = [place for _, place in drawing.labels(QFontMetricsF(plot.font()))]
    assert len(places) == 2
    assert all(map(drawing.frame.contains, places))
    assert not any(a.intersects(b) for a, b in combinations(places, 2))


def test_export_has_the_legend_and_the_outermost_decades(plot, tmp_path):
    save_picture(tmp_path / "a.svg", plot.size(), 1, plot.draw)
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()}
    assert {"<b>L2", "Baseline", "0.1", "10000", "Intensity (Ops/Byte)"} <= texts
    assert "<image" not in (tmp_path / "a.svg").read_text()


def test_a_crowd_keeps_its_lone_point_and_may_lack_figures(plot):
    x, y = 10 ** np.random.default_rng(0).normal(0, 0.2, (2, 30_000))
    x[7], roofs = 500, [Ceiling("a", 1, None), Ceiling("b", None, 9), Ceiling("c", None, None)]
    plot.show_chart(RooflineChart(["a"], roofs, x, y, list, sizes=np.full(len(x), 8)))
    assert (
        plot.canvas.viewport()
        .grab()
        .toImage()
        .pixelColor(plot.canvas.drawing.pixel_of(7).toPoint())
        .red()
        < 128
    )
    assert plot.canvas.drawing.point_at(plot.canvas.drawing.pixel_of(7)) == 7


def test_an_axis_has_a_few_different_labels_at_any_zoom(plot):
    axis, rng = plot.canvas.getAxis("bottom"), np.random.default_rng(0)
    for low, span in zip(rng.uniform(-8, 8, 300), 10 ** rng.uniform(-2, 1.2, 300), strict=True):
        _, ticks = axis.tickValues(low, low + span, 700)[0]
        assert 2 <= len(ticks) == len(set(axis.tickStrings(ticks, 1, 1))) <= 16
