from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage

from lanescope.widgets.theme import theme
from tests.profiles import choose_file
from tests.traces import complete
from tests.widgets.tables.hands import click_row, column_of, rows_of

BATCHES = [
    *(complete("batch", *span) for span in [(1000, 1000), (2000, 4000), (9000, 1000)]),
    complete("batch", 1000, 50, tid=2),
]


def test_durations_lead_back_by_row_and_by_point_and_are_exported(user, qtbot, tmp_path):
    user.open(BATCHES)
    user.select("batch", 2)
    user.trigger("chart_durations")
    chart, plot = user.window.chart, user.window.chart.plot
    assert column_of(chart.table, 2) == ["1,000,000", "4,000,000", "1,000,000"]
    assert [each.tolist() for each in plot.curve.getData()] == [[0, 1e-3, 8e-3], [1e-3, 4e-3, 1e-3]]
    assert plot.mean.value() == pytest.approx(2e-3)
    click_row(qtbot, chart.table, 2)
    assert user.state.selection.slice.start_ns == 9_000_000
    point = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(1e-3, 4e-3)))
    user.move(point, widget=plot.viewport())
    user.click(plot.viewport(), point)
    assert user.state.selection.slice.start_ns == 2_000_000

    for name in ("chart.svg", "chart.png"):
        user.click(chart.picture_button)
        choose_file(user, tmp_path / name)
    svg = ElementTree.parse(tmp_path / "chart.svg").getroot()
    assert "Duration (ms)" in "".join(svg.itertext())
    peak = svg.findall(".//{*}circle")[1]
    assert [float(peak.get(side)) for side in ("cx", "cy")] == pytest.approx(point.toTuple(), abs=1)
    image = QImage(str(tmp_path / "chart.png"))
    assert image.size() == plot.size() * 2
    assert image.pixelColor(point * 2) == QColor(theme().counter)


def test_bubbles_are_the_positive_gaps_and_follow_offsets(user):
    user.open(BATCHES)
    user.select("batch", 2)
    user.trigger("chart_gaps")
    chart = user.window.chart
    assert rows_of(chart.table) == [["1", "5.000000", "3,000,000"]]
    assert chart.table.caption.text() == "Mean gap 3 ms · batch"
    user.state.offsets.apply({user.state.cards[0].root: 1_000_000})
    user.state.retime()
    user.settle()
    assert column_of(chart.table, 1) == ["4.000000"]
    user.state.selection.select(user.state.cards[0], 3)
    user.trigger("chart_gaps")
    assert chart.table.hint.text().startswith("There is no idle gap")
    assert not chart.plot.isVisible()
