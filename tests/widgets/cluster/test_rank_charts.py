from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.cluster.axis import Axis, most_striking
from lanescope.widgets.cluster.heat import Heat, HeatMap
from lanescope.widgets.cluster.names import speed
from lanescope.widgets.cluster.stacks import StackChart, Stacks
from tests.user import LEFT, PLAIN

RANKS = [f"{rank}" for rank in range(1024)]


def shown(qtbot, chart):
    change_appearance("en", "light")
    qtbot.addWidget(chart)
    chart.resize(560, 200)
    chart.grab()
    return chart


def items_of(chart, step=1):
    plot = chart.plot.toRect()
    xs, ys = range(plot.left(), plot.right(), step), range(plot.top(), plot.bottom(), 3)
    return {chart.item_at(QPointF(x, y)): QPoint(x, y) for x in xs for y in ys}


def scroll(chart, point, notches):
    turn = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN
    event = QWheelEvent(QPointF(point), QPointF(point), *turn, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(chart, event)
    chart.grab()


@pytest.mark.parametrize("seed", range(5))
def test_a_bin_keeps_its_most_striking_item(seed):
    rng = np.random.default_rng(seed)
    bins, scores = rng.integers(-1, 30, 60), rng.random(60)
    plain = [
        max(np.flatnonzero(bins == each), key=scores.__getitem__, default=-1) for each in range(30)
    ]
    assert most_striking(bins, np.argsort(scores), 30).tolist() == plain


@pytest.mark.parametrize("count", [1, 2, 7, 100, 1024])
def test_every_bin_has_an_entry_and_labels_keep_apart(count):
    axis = Axis(RANKS[:count])
    for factor in (1, 0.3, 0.01, 1000):
        axis.zoom(factor, 0.9)
        bins = axis.bins_of(np.arange(count), 333)
        assert {*bins.tolist()} - {-1} == {*range(axis.bins(333))}
        assert (np.diff([middle for middle, _ in axis.ticks(333, 40)]) > 35).all()
    assert not axis.is_zoomed


@pytest.mark.parametrize("change", [30, -30])
def test_one_odd_rank_of_1024_has_a_bar_that_zooms_pans_and_is_clicked(qtbot, change):
    values = np.random.default_rng(0).normal(100, 1, (1024, 2))
    values[613, 0] += change
    chart = StackChart()
    titles = [f"<b>{rank}" for rank in RANKS]
    chart.show_stacks(Stacks(RANKS, titles, "Rank", {"a": 0xFF0000FF, "b": 0xFFFF0000}, values))
    point = items_of(shown(qtbot, chart))[613]
    assert "&lt;b&gt;613" in chart.tip_at(QPointF(point))
    scroll(chart, point, 8)
    assert {*range(608, 618)} < items_of(chart).keys()
    first = chart.across.first
    with qtbot.assertNotEmitted(chart.chosen):
        QTest.mousePress(chart, LEFT, PLAIN, point)
        QTest.mouseMove(chart, point + QPoint(40, 0))
        QTest.mouseRelease(chart, LEFT, PLAIN, point + QPoint(40, 0))
    assert chart.across.first < first
    chart.grab()
    with qtbot.waitSignal(chart.chosen, check_params_cb=lambda bar: bar == 613):
        QTest.mouseClick(chart, LEFT, PLAIN, items_of(chart)[613])


def test_one_odd_cell_of_many_is_seen_and_exported_as_vectors(qtbot, tmp_path):
    columns, rows = np.indices((1024, 100)).reshape(2, -1)
    values = np.random.default_rng(0).normal(0, 0.01, len(rows))
    values[odd := 613 * 100 + 41] = 1
    chart, axes = HeatMap(), (RANKS, RANKS[:100], "Rank", "Step")
    texts = str, str, lambda cell: [f"cell {cell}"]
    chart.show_heat(Heat(*axes, columns, rows, values, (-1, 1), *texts, np.abs(values)))
    point = items_of(shown(qtbot, chart), 3)[odd]
    assert f"cell {odd}" in chart.tip_at(QPointF(point))
    image = chart.grab().toImage()
    near = (point + QPoint(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
    assert "#c8400a" in {image.pixelColor(each).name() for each in near}
    chart.export(tmp_path / "heat.svg", "A <title>")
    svg = ElementTree.parse(tmp_path / "heat.svg").getroot()
    assert "A <title>" in "".join(svg.itertext())
    assert not svg.findall(".//{*}image")


def test_a_speed_stays_short_enough_for_an_axis():
    shown = list(map(speed, (0, 5e-12, 0.0005, 0.1, 1234)))
    assert shown == ["0 GB/s", "0.005 B/s", "0.5 MB/s", "0.1 GB/s", "1,230 GB/s"]
