import re
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.roofline.chips import chips
from lanescope.core.roofline.operator_roofline import required_roofline
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.operator.roofline import RooflinePanel
from lanescope.widgets.operator.roofline_export import export_roofline
from lanescope.widgets.operator.state import OperatorState
from tests.operators import info, write_operator
from tests.rooflines import counted, opened, roof, stored
from tests.user import LEFT, PLAIN

CHARTS = {
    "Memory Unit(Vector)": [roof("idle", x=0), roof("UB"), roof("Read UB", x=50)],
    "GM/L2": [roof("GM Read + Write", x=12.3456)],
    "Something New": [roof("new")],
}


@pytest.fixture
def page_of(show, preferences, qtbot):
    state = OperatorState(preferences)
    panel = show(RooflinePanel(state, preferences))
    panel.set_in_sight(True)

    def page(operator, baseline=None):
        state.show(None)
        state.set_baseline(baseline)
        state.show(operator)
        qtbot.waitUntil(lambda: not panel.hint.isVisible(), timeout=30_000)
        return panel.page

    return page


def choose(tabs, index):
    QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(index).center())


def svg_text(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


def test_tabs_lead_to_every_chart_and_points_to_rows(page_of, tmp_path, qtbot):
    page = page_of(stored(tmp_path / "a.bin", CHARTS, "latency bound:memory caused"))
    assert [page.tabs.isTabEnabled(n) for n in range(4)] == [True, False, False, True]
    assert "Latency bound, caused by memory" in page.verdict.text()
    assert not page.chip_box.isVisible()
    tip = page.plot.canvas.tip_at(page.plot.canvas.drawing.pixel_of(0))
    assert all(part in tip for part in ("1.000 TB/s", "12.346 Ops", "2.000 TOps", "16.200 %"))

    choose(page.chart_tabs, 1)
    assert page.plot.chart.names == ["UB", "Read UB"]
    assert page.notice.text().endswith(": idle.")
    qtbot.waitUntil(lambda: page.table.model.shown_rows == 3)
    QTest.mouseClick(
        page.plot.canvas.viewport(), LEFT, PLAIN, page.plot.canvas.drawing.pixel_of(1).toPoint()
    )
    assert page.table.grid.currentIndex().row() == 2
    page.table.select_row(1)
    assert page.plot.canvas.drawing.marked == 0

    choose(page.tabs, 3)
    assert page.chart_tabs.tabText(0) == "Something New"
    choose(page.tabs, 0)
    change_appearance("zh_CN", "dark")
    qtbot.waitUntil(lambda: "时延瓶颈" in page.verdict.text())
    assert page.chart.title.part == "Vector"
    change_appearance("en", "light")


def test_both_sides_share_a_chart(page_of, tmp_path):
    old = stored(tmp_path / "b.bin", {"HBM/L2": [roof("HBM Read + Write", y=1)]}, "<odd>")
    page = page_of(stored(tmp_path / "a.bin", CHARTS), old)
    chart = page.plot.chart
    assert (chart.is_baseline.tolist(), chart.arrows) == ([True, False], [(0, 1)])
    assert len(chart.ceilings) == 1
    assert "Baseline: &lt;odd&gt;" in page.verdict.text()


def test_an_estimate_asks_for_the_chip_once_for_a_run(page_of, tmp_path):
    first, second = (counted(tmp_path / "OPPROF_1" / "add" / str(n)) for n in range(2))
    page = page_of(first)
    assert "Estimate" in page.notice.text()
    assert "choose one" in page.notice.text()
    assert page.plot.chart.ops_per_byte.tolist() == [0.5]
    assert page.plot.chart.ceilings[0].ridge is None
    QTest.keyClick(page.chip_box.box, Qt.Key.Key_Down)
    assert page.plot.chart.ceilings[0].bandwidth_tb_s == 8
    page.export(tmp_path / "a.svg")
    assert "Estimate: the files hold no whole roofline" in svg_text(tmp_path / "a.svg")
    assert page_of(second).chip_box.chip.name == "910B1"
    assert page_of(counted(tmp_path / "elsewhere")).chip_box.chip is None


def test_an_empty_roofline_says_how_to_collect_one(page_of, tmp_path):
    page = page_of(stored(tmp_path / "a.bin", {}))
    assert page.hint.isVisible()
    assert "--aic-metrics" in page.hint.text()
    assert page_of(stored(tmp_path / "b.bin", {"GM/L2": [roof("a", x=0)]})).plot.isVisible()


def test_the_picture_has_all_charts_and_the_verdict(preferences, tmp_path):
    request = OperatorRequest(stored(tmp_path / "a.bin", CHARTS, name="a<b"))
    export_roofline(request, tmp_path / "a.svg", 1300)
    export_roofline(request, tmp_path / "a.png", 700)
    wanted = "Roofline of a<b", "Memory bound.", "Memory Unit (Vector)", "Something New", ": idle."
    assert all(part in svg_text(tmp_path / "a.svg") for part in wanted)
    assert QImage(str(tmp_path / "a.png")).width() == 1400
    with pytest.raises(FileNotFoundError):
        export_roofline(request, tmp_path / "absent" / "a.svg", 700)


def test_no_picture_without_a_chip_or_a_chart(preferences, tmp_path):
    cases = {"no_chip": counted(tmp_path / "run"), "no_data": stored(tmp_path / "a.bin", {})}
    for code, operator in cases.items():
        with pytest.raises(RefusedError) as refusal:
            export_roofline(OperatorRequest(operator), tmp_path / "a.png", 700)
        assert refusal.value.code == code


def test_a_chosen_chip_leaves_the_side_alone_that_names_its_own(page_of, tmp_path):
    unnamed = counted(tmp_path / "unnamed")
    counted(tmp_path / "named")
    write_operator(tmp_path / "named" / "visualize_data.bin", info("add", soc="Ascend910B4"))
    named = opened(tmp_path / "named")
    roofline = required_roofline(OperatorRequest(unnamed, named, chips()["910B1"]))
    assert [side.chip.name for side in roofline.sides] == ["910B1", "910B4"]
    page = page_of(unnamed, named)
    QTest.keyClick(page.chip_box.box, Qt.Key.Key_Down)
    assert re.search("Peaks: .*910B1.* Baseline: Peaks: .*910B4", page.notice.text())


@pytest.mark.parametrize("name", ["Memory.csv", "OpBasicInfo.csv"])
def test_an_estimate_names_the_file_that_it_lacks(page_of, tmp_path, name):
    counted(tmp_path / "run")
    (tmp_path / "run" / name).unlink()
    notice = page_of(opened(tmp_path / "run")).notice.text()
    assert f"{name} is missing" in notice
    assert "choose one" not in notice
