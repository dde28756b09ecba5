"""Source, L2 Cache Map and Stall Reasons, under a user's hands."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lanescope.core.text import english
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.operator.cache_map import CacheMapPanel
from lanescope.widgets.operator.source.panel import SourcePanel
from lanescope.widgets.operator.stalls import StallsPanel
from lanescope.widgets.operator.state import OperatorState
from tests.hot_spots import (
    HEADER,
    cache_lines,
    instructions,
    lines,
    operator_of,
    program,
    source,
    stalls,
)

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


class Hands:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder

    def open(self, kind, own, baseline=None):
        change_appearance("en", "light")
        state = OperatorState(None)
        panel = self.panel = kind(state, None)
        self.qtbot.addWidget(panel)
        panel.resize(850, 650)
        with self.qtbot.waitExposed(panel):
            panel.show()
        panel.set_in_sight(True)
        state.set_baseline(baseline and operator_of(self.folder / "baseline", *baseline))
        state.show(operator_of(self.folder / "own", *own))
        self.settle()
        return panel

    def settle(self):
        self.qtbot.waitUntil(all_idle, timeout=120_000)
        QApplication.processEvents()

    def click(self, widget, point=None):
        QTest.mouseClick(widget, LEFT, pos=point or widget.rect().center())
        self.settle()

    def click_row(self, pane, place):
        cell = pane.grid.visualRect(pane.model.index(place, 0))
        self.click(pane.grid.viewport(), cell.center())

    def press(self, widget, key):
        QTest.keyClick(widget, key)
        self.settle()


@pytest.fixture
def hands(qtbot, tmp_path):
    hands = Hands(qtbot, tmp_path)
    yield hands
    hands.panel.set_in_sight(False)


def in_sight(pane, place):
    return pane.grid.viewport().rect().contains(pane.grid.visualRect(pane.model.index(place, 0)))


def column(pane, index):
    return [pane.model.index(row, index).data() for row in range(pane.model.rowCount())]


def test_lines_and_instructions_lead_to_each_other(hands):
    panel = hands.open(SourcePanel, program(filler=500))
    code, listed = panel.lines, panel.instructions
    assert column(code, 2)[1] == "\tcopy(<b>x</b>);"
    assert (code.current, listed.linked.tolist(), in_sight(listed, 500)) == (1, [500], True)
    listed.grid.scrollToTop()
    hands.click_row(code, 2)
    assert (listed.linked.tolist(), in_sight(listed, 502)) == ([502, 504], True)
    assert listed.caption.text() == "2 of 505 instructions"
    hands.click_row(listed, 500)
    assert (code.linked.tolist(), listed.linked.tolist()) == ([1], [])
    hands.click_row(listed, 501)
    assert (panel.files.currentData(), column(code, 0), code.linked.tolist()) == (
        HEADER,
        ["70"],
        [0],
    )
    assert panel.notices.text() == english("hot_spots.not_embedded")
    assert (listed.current, in_sight(listed, 501)) == (501, True)


def test_choosers_keep_the_place(hands):
    panel = hands.open(SourcePanel, program())
    hands.press(panel.cores, Key.Key_Down)
    assert (column(panel.lines, 1), panel.lines.current) == (["", "10", "50", ""], 1)
    hands.press(panel.metrics, Key.Key_Down)
    assert column(panel.lines, 1) == ["", "9", "20", ""]
    assert not panel.instructions.hottest_button.isEnabled()
    hands.press(panel.files, Key.Key_Down)
    assert column(panel.lines, 0) == ["70"]


def test_hottest_search_narrowing_and_export(hands, tmp_path):
    panel = hands.open(SourcePanel, program())
    code, listed = panel.lines, panel.instructions
    for expected in (1, 2, 1, 2):
        hands.click(code.hottest_button)
        assert code.current == expected
    hands.click(listed.linked_button)
    assert column(listed, 0) == ["0x18", "0x20"]
    listed.export(tmp_path / "rows.json")
    hands.settle()
    assert [row["cycles"] for row in json.loads((tmp_path / "rows.json").read_text())] == [44, 11]
    QTest.keyClicks(listed.search_field, "vadd")
    hands.settle()
    hands.press(listed.search_field, Key.Key_Return)
    assert (listed.current, listed.status.text()) == (4, "2 / 2")
    listed.search_field.setText("mov")
    hands.settle()
    assert (listed.current, listed.model.rowCount(), code.linked.tolist()) == (0, 5, [1])
    QTest.keyClicks(listed.search_field, "?")
    hands.settle()
    assert listed.status.text() == "No matches"


def test_source_against_a_baseline(hands):
    panel = hands.open(SourcePanel, program(), program(scale=3))
    assert column(panel.lines, 3) == ["", "-20", "0", ""]
    change_appearance("zh_CN", "dark")
    hands.settle()
    assert (panel.metrics.currentText(), panel.lines.current) == ("时钟周期", 1)
    change_appearance("en", "light")
    hands.settle()


@pytest.mark.parametrize("records", [[source()], [lines({})], [instructions([])], program()[2:]])
def test_any_record_may_stand_alone(hands, records):
    panel = hands.open(SourcePanel, records)
    assert panel.lines.isVisible() or panel.instructions.isVisible()
    panel.grab()


@pytest.mark.parametrize("last", [200, 20_000])
def test_a_cell_leads_to_its_figures(hands, tmp_path, last):
    own = cache_lines({0: (1, 1), 130: (9, 3), last: (4, 0)})
    panel = hands.open(CacheMapPanel, [own], [cache_lines({130: (2, 3)})])
    picture = panel.picture
    hit, miss = picture.places_of(1)
    assert "Hit: Difference: 7" in picture.tip_at(miss.center())
    assert not picture.tip_at(hit.center() + (hit.topRight() - hit.topLeft()) * 3)
    colour = picture.grab().toImage().pixel(hit.center())
    hands.press(panel.sides, Key.Key_Down)
    assert picture.grab().toImage().pixel(hit.center()) != colour
    hands.click(picture, hit.center())
    assert panel.table.grid.currentIndex().row() == 1
    assert "Hit Addresses: 0x10-0x1f, 0x40" in panel.addresses.text()
    hands.press(panel.table.grid, Key.Key_Down)
    assert picture.chosen == 2
    for name in ("map.png", "map.svg"):
        picture.export(tmp_path / name)
    assert QImage(tmp_path / "map.png").height() == 2 * picture.minimumHeight()
    assert "<image" not in (tmp_path / "map.svg").read_text()


def test_stalls(hands, tmp_path):
    panel = hands.open(StallsPanel, [stalls(Others=1, IBuf_Empty=3)], [stalls(Branch=2)])
    assert [pair.name for pair in panel.bars.pairs] == ["IBuf_Empty", "Others", "Branch"]
    assert "Count: 3" in panel.bars.tip_at(panel.bars.place_of(0).center())
    panel.bars.export(tmp_path / "stalls.svg")
    assert "IBuf_Empty" in (tmp_path / "stalls.svg").read_text()


@pytest.mark.parametrize(
    ("kind", "own"), [(CacheMapPanel, cache_lines({})), (StallsPanel, stalls())]
)
def test_an_empty_record_says_so(hands, kind, own):
    assert "lists no" in hands.open(kind, [own]).table.hint.text()
