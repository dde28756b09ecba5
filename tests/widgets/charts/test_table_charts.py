import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from shiboken6 import delete

from lanescope.core.tables.charts import Curve, Curves, TopBars
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.widgets.analysis.side import SidePane
from lanescope.widgets.appearance import change_appearance
from tests.pictures import svg_texts
from tests.user import LEFT, PLAIN

EPOCH = 1_750_000_000_000_000_000
COLUMNS = (
    Column.text("name", Coded.of(["a", "<b>", "c", "d"])),
    Column.of("total_ns", Unit.MICROSECONDS, np.array([1000, 5000, MISSING, 2000])),
)


@pytest.fixture
def side(qtbot, qapp):
    change_appearance("en", "light")
    side = SidePane()
    side.resize(600, 300)
    yield side
    delete(side)


def shown(qtbot, side, chart):
    with qtbot.waitExposed(side):
        side.show_for(Table(COLUMNS, 4, chart=chart))


def memory():
    times, sizes = EPOCH + np.arange(100_000) * 10_000, np.full(100_000, 2**20)
    sizes[54_321] = 9 * 2**20
    curves = Curve("<held>", times, sizes), Curve("other", times[:1], sizes[:1] * 20)
    return Curves(curves, "Time", "Memory", Unit.MEBIBYTES, EPOCH)


def test_bars_are_the_largest_rows_and_lead_to_them(qtbot, side):
    shown(qtbot, side, TopBars("name", "total_ns"))
    assert side.bars.labels == ["<b>", "d", "a"]
    side.top_count.setValue(2)
    assert side.bars.amounts == ["5.000 µs", "2.000 µs"]
    with qtbot.waitSignal(side.bar_chosen) as chosen:
        QTest.mouseClick(side.bars, LEFT, PLAIN, side.bars.place_of(1).center())
    assert chosen.args == [3]


def test_curves_keep_their_peaks_and_can_be_switched_off(qtbot, side):
    shown(qtbot, side, memory())
    chart = side.curves
    assert (chart.lines[0].yData.max(), len(chart.lines[0].yData) < 5000) == (9, True)
    assert chart.values_at(0.543215) == ["<held>: 9.00 MiB", "other: 20.00 MiB"]
    QTest.mouseClick(chart.legend, LEFT, PLAIN, chart.legend.places[1].center())
    assert 9 < chart.plot.getViewBox().viewRange()[1][1] < 10


def test_a_drag_across_curves_chooses_a_range(qtbot, side):
    shown(qtbot, side, memory())
    side.grab()  # the axes take their widths when first drawn
    QTest.qWait(20)
    box, target = side.curves.plot.getViewBox(), side.curves.plot.viewport()
    points = [box.mapViewToScene(QPointF(x, 5)).toPoint() for x in (0.2, 0.4, 0.6)]
    with qtbot.waitSignal(side.range_chosen) as chosen:
        QTest.mousePress(target, LEFT, PLAIN, points[0])
        for point in points[1:]:
            QTest.qWait(20)  # pyqtgraph drops moves that come faster
            QTest.mouseMove(target, point)
        QTest.mouseRelease(target, LEFT, PLAIN, points[-1])
    assert [(end - EPOCH) / 1e9 for end in chosen.args[0]] == pytest.approx([0.2, 0.6], abs=0.01)


@pytest.mark.parametrize("text", ["<b>", "<held>"])
def test_charts_export_as_pictures_with_text_as_text(qtbot, side, tmp_path, text):
    shown(qtbot, side, memory() if text == "<held>" else TopBars("name", "total_ns"))
    for name in ("a.svg", "a.png"):
        (side.curves or side.bars).export(tmp_path / name, "title")
    assert text in svg_texts(tmp_path / "a.svg")
    assert QImage(str(tmp_path / "a.png")).width() == (1200 if side.curves else 2000)
