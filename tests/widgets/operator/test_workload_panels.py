"""Base Info, Core Occupancy and Compute Workload, on synthetic operators."""

from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip
from shiboken6 import delete

from lanescope.core.settings import Settings
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.operator.compute.panel import ComputePanel
from lanescope.widgets.operator.info.panel import InfoPanel
from lanescope.widgets.operator.occupancy.panel import OccupancyPanel
from lanescope.widgets.operator.state import OperatorState
from lanescope.widgets.preferences import Preferences
from tests.operators import ROOFLINE, info, record
from tests.workloads import figures, made, occupancy, pipes

CYCLES = {(0, "cube0"): 900, (1, "cube0"): 900, (0, "vector0"): 1000, (1, "vector0"): 3000}


def settle():
    QApplication.processEvents()
    while not all_idle():
        QTest.qWait(1)
    QApplication.processEvents()


@pytest.fixture
def show(qtbot, qapp):
    """Shows the first operator, and offers all."""
    change_appearance("en", "light")
    state, panels = OperatorState(qapp), []

    def start(kind, *operators, baseline=None):
        panel = kind(state, Preferences(Settings(), state))
        panels.append(panel)
        panel.resize(340 if kind is InfoPanel else 850, 650)
        with qtbot.waitExposed(panel):
            panel.show()
        state.offer(list(operators))
        state.show(operators[0])
        state.set_baseline(baseline)
        panel.set_in_sight(True)
        settle()
        return panel

    yield start
    QToolTip.hideText()
    for each in (*panels, state):
        delete(each)


def press(widget, key):
    QTest.keyClick(widget, key)
    settle()


def cells(view):
    return list(view.model.table.cells())


def tip(widget, point):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, point))
    return QToolTip.text()


def exported_texts(picture, folder):
    picture.export(folder / "picture.png")
    assert QImage(folder / "picture.png").height() == 2 * picture.minimumHeight()
    picture.export(folder / "picture.svg")
    return [each.text for each in ElementTree.parse(folder / "picture.svg").iterfind(".//{*}text")]


def test_base_info_shows_what_is_known_as_plain_text(show, tmp_path):
    verdict = record(ROOFLINE, {"advice": "memory bound", "multiple_rooflines": []})
    cut = pipes((0, "vector0", "FP", 1, 1))[:-9]
    own = info("<b>add</b>" + "x" * 300, cur_freq=800, rated_freq=1600, advice=["<i>tile</i>"])
    panel = show(InfoPanel, operator := made(tmp_path, own, verdict, cut))
    text = panel.summary.toPlainText()
    wanted = "<b>add</b>", "Ascend910B4", "<i>tile</i>", "50 % of the rated", "Memory bound"
    for part in (*wanted, "open a second operator", *operator.notices()):
        assert part in text
    assert "Mix Block Dim" not in text
    assert not panel.chooser.isEnabled()
    assert cells(panel.blocks) == [(0, 4.5), (1, None)]
    assert panel.minimumSizeHint().width() < 300


def test_a_baseline_is_chosen_among_namesakes(show, tmp_path):
    operators = [made(tmp_path / f"v{n}" / "run", info(duration=5 * n)) for n in (1, 2, 3)]
    panel = show(InfoPanel, *operators)
    assert [panel.chooser.itemText(n)[:4] for n in range(3)] == ["None", "v2 ·", "v3 ·"]
    press(panel.chooser, Qt.Key.Key_Down)
    assert panel.state.baseline is operators[1]
    assert "50.0% less time" in panel.summary.toPlainText()
    assert cells(panel.blocks)[0] == (0, "vector0", 4.5, 4.5, 0)
    panel.state.show(operators[1])
    settle()
    assert "This operator is the baseline" in panel.summary.toPlainText()
    panel.state.offer(operators[1:2])
    settle()
    press(panel.chooser, Qt.Key.Key_Up)
    assert (panel.state.baseline, panel.chooser.count()) == (None, 1)


def test_a_baseline_of_another_type_is_explained(show, tmp_path):
    own, other = made(tmp_path / "a", info()), made(tmp_path / "b", info(op_type="cube"))
    text = show(InfoPanel, own, other, baseline=other).summary.toPlainText()
    assert "the baseline is of type cube, and this operator is of type vector" in text
    assert "Difference" not in text


def test_an_operator_without_base_info(show, tmp_path):
    panel = show(InfoPanel, made(tmp_path, occupancy(CYCLES)))
    assert "no base info" in panel.summary.toPlainText()
    assert not panel.blocks.isVisible()


def test_cores_wrap_and_say_their_level(show, tmp_path):
    cores = occupancy(CYCLES, advice="\t1) core1 is slow\n", throughput=2048)
    panel = show(OccupancyPanel, made(tmp_path, info(op_type="mix"), cores))
    cards = panel.cards
    assert len(cards.places) == 20
    assert all(cards.rect().contains(place) for place in cards.places.values())
    assert "core1 is slow" in panel.advice.text()
    equal, busy, idle = (tip(cards, place.center()) for _, place in cards.tiles_of(1))
    assert ("all equal" in equal, "Level 6" in busy, "idle" in idle) == (True, True, True)
    assert {"3,000", "=", "Core 19", "10"} <= {*exported_texts(cards, tmp_path)}
    assert panel.show_as.count() == 3
    press(panel.show_as, Qt.Key.Key_Down)
    change_appearance("zh_CN", "dark")
    settle()
    assert {"2.00 KB", "空闲"} <= {*exported_texts(cards, tmp_path)}


def test_cores_against_a_baseline(show, tmp_path):
    own = made(tmp_path / "a", occupancy(CYCLES))
    other = made(tmp_path / "b", occupancy({(0, "vector0"): 1200, (2, "cube0"): 7}))
    without = made(tmp_path / "c", info())
    panel = show(OccupancyPanel, own, other, without, baseline=other)
    assert {"1,000 (1,200)", "Δ -200", "idle (7)"} <= {*exported_texts(panel.cards, tmp_path)}
    assert cells(panel.figures)[1][:5] == (0, "vector0", 1000, 1200, -200)
    panel.state.set_baseline(without)
    settle()
    assert "baseline has no" in panel.advice.text()


def test_simt_adds_its_table_and_gives_way_where_it_is_absent(show, tmp_path):
    simt = {"instructions": 9, "instruction_per_cycle": 0.5}
    cycles = {(0, "vector0"): 1, (0, "vector1"): 2}
    older = made(tmp_path / "b", occupancy(cycles))
    newer = made(tmp_path / "a", occupancy(cycles, simt_vf_instructions=simt))
    panel = show(OccupancyPanel, newer, older)
    assert not panel.issue_rates.isVisible()
    press(panel.show_as, Qt.Key.Key_End)
    assert cells(panel.issue_rates) == [(0, 0.5, 0.5)]
    panel.state.show(older)
    settle()
    assert (panel.show_as.currentText(), panel.issue_rates.isVisible()) == ("Cycles", False)


def test_the_block_and_the_unit_are_chosen(show, tmp_path):
    shares = [
        (0, "cube0", "FP", 5, 50),
        (0, "vector0", "<b>", 130, 1300),
        (1, "cube0", "FP", 7, 70),
    ]
    counts = [(n, unit, "All", 1, 10 + n) for n in range(3) for unit in ("cube0", "vector0")]
    stored = figures(*counts, (1, "vector0", "Wait", 0, 2.5))
    panel = show(ComputePanel, made(tmp_path, pipes(*shares), stored))
    assert "130.00 %, 1,300 cycles" in tip(panel.bars, panel.bars.place_of(0).center())
    assert {"<b>", "150 %"} <= {*exported_texts(panel.bars, tmp_path)}
    QTest.mouseClick(panel.units, Qt.MouseButton.LeftButton, pos=panel.units.tabRect(1).center())
    press(panel.block_box, Qt.Key.Key_Down)
    assert [pair.own.percent for pair in panel.bars.pairs] == [7]
    assert cells(panel.figures) == [("All", 11, None), ("Wait", None, 2.5)]
    press(panel.block_box, Qt.Key.Key_Down)
    assert not panel.bars.isVisible()


def test_pipes_against_a_baseline(show, tmp_path):
    def side(block, share):
        stored = pipes((block, "cube0", "FP", share, 10 * share), ("NA", "cube0", "FP", share, 1))
        return made(tmp_path / str(block), stored, figures((block, "cube0", "All", 1, share)))

    own, other = side(0, 40), side(1, 25)
    panel = show(ComputePanel, own, other, baseline=other)
    assert panel.block_box.count() == 3
    assert "baseline has no" in panel.advice.text()
    assert cells(panel.figures) == [("All", "Instructions", 40, None, None)]
    press(panel.block_box, Qt.Key.Key_Home)
    assert {"40.00 %", "25.00 %", "+15 %"} <= {*exported_texts(panel.bars, tmp_path)}
    assert "Difference: +15 %, 0 cycles" in tip(panel.bars, panel.bars.place_of(0).center())
    assert panel.figures.hint.isVisible()
