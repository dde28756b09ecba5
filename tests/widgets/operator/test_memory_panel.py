import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.jobs import all_idle
from lanescope.widgets.operator.memory.panel import MemoryWorkloadPanel
from lanescope.widgets.operator.state import OperatorState
from tests.memory_workloads import diagram, operator, path, random_diagram, table, tables
from tests.operator_files import opened, write_launch


@pytest.fixture
def settle(qtbot):
    def wait():
        for _ in range(2):  # a panel's work, then its table's
            QApplication.processEvents()
            qtbot.waitUntil(all_idle)

    return wait


@pytest.fixture
def show(qtbot, qapp, settle):
    change_appearance("en", "light")
    state = OperatorState(qapp)
    panel = MemoryWorkloadPanel(state, None)
    qtbot.addWidget(panel)
    panel.resize(850, 650)
    with qtbot.waitExposed(panel):
        panel.show()
    panel.set_in_sight(True)

    def shown(own, baseline=None):
        state.set_baseline(baseline)
        state.show(own)
        settle()
        return panel

    yield shown
    panel.set_in_sight(False)
    change_appearance("en")
    settle()
    state.deleteLater()


def label(panel, path_id):
    return panel.diagram.picture.figures.labels[path_id].lines[0][0][0]


def names(panel):
    return [panel.tables.names.item(row).text() for row in range(panel.tables.names.count())]


def cells(panel):
    return list(panel.tables.view.model.table.cells())


def block_of_tables(block, *titles):
    details = [table(title, ["requests"], Read=[block + 7]) for title in titles]
    return tables(*details, block=block, advice=[f"slow {block}"] * 2)


def test_choices_outlast_a_change_of_block_and_language(show, settle, tmp_path):
    diagrams = [diagram([path(12, 100 + block, 1 + block)], block) for block in (0, 1)]
    blocks = [block_of_tables(0, "GM", "UB"), block_of_tables(1, "UB", "GM")]
    panel = show(operator(tmp_path, diagrams, blocks))
    assert (label(panel, 12), panel.advice.text()) == ("1.000 GB/s", "slow 0")
    assert names(panel) == ["Paths", "GM", "UB"]
    listed = panel.tables.names
    place = listed.visualItemRect(listed.item(2)).center()
    QTest.mouseClick(listed.viewport(), Qt.MouseButton.LeftButton, pos=place)
    for box in (panel.show_as_box, panel.block_box):
        QTest.keyClick(box, Qt.Key.Key_Down)
        settle()
    assert (label(panel, 12), panel.advice.text(), panel.state.block) == ("101 req", "slow 1", 1)
    assert (listed.currentItem().text(), cells(panel)) == ("UB", [("Read", 8)])
    change_appearance("zh_CN")
    settle()
    assert (label(panel, 12), listed.currentItem().text()) == ("101 次", "UB")
    assert panel.tables.view.model.headerData(1, Qt.Orientation.Horizontal) == "请求数"
    panel.export(tmp_path / "a.svg")
    assert "101 次" in (tmp_path / "a.svg").read_text("utf-8")


def test_only_tables_or_only_a_diagram(show, tmp_path):
    only_tables = operator(tmp_path / "a", blocks=[block_of_tables(0, "GM")])
    panel = show(only_tables)
    assert not panel.diagram.isVisible()
    assert not panel.picture_button.isVisible()
    assert cells(panel) == [("Read", 7)]
    show(operator(tmp_path / "b", [random_diagram("310P", block="NA")]))
    assert panel.diagram.isVisible()
    assert not panel.advice.isVisible()
    assert names(panel) == ["Paths", "Hit Rate and Ratios"]
    assert panel.block_box.currentText() == "Average of all cores"


def test_what_only_the_baseline_has_is_kept(show, settle, tmp_path):
    own = operator(tmp_path / "a", blocks=[block_of_tables(0, "GM")])
    blocks = [block_of_tables(0, "L1", "HBM"), block_of_tables(1, "UB")]
    panel = show(own, operator(tmp_path / "b", [diagram([path(12)], 1)], blocks))
    assert (names(panel), cells(panel)) == (["GM", "L1"], [("Read", 7, 7, 0)])
    QTest.keyClick(panel.block_box, Qt.Key.Key_Down)
    settle()
    assert names(panel) == ["Paths", "UB"]
    assert panel.diagram.isVisible()


def test_tooltips(show, tmp_path):
    panel = show(operator(tmp_path, [diagram([path(16, 1200, 2.5, 40)], op_type="mix")]))
    view, picture = panel.diagram, panel.diagram.picture

    def tip(point):
        place = view.transform.map(QPointF(*point) + picture.origin).toPoint()
        QApplication.sendEvent(
            view, QHelpEvent(QEvent.Type.ToolTip, place, view.mapToGlobal(place))
        )
        return QToolTip.text()

    [arrow] = [each for each in picture.layout.arrows if each.arrow.path == 16]
    for point in (arrow.label.centre, (arrow.points[0][0] + 8, arrow.points[0][1])):
        for text in ("L2 → UB", "Path 16 · vector1", "1,200 req", "2.500 GB/s", "Peak: 40.000%"):
            assert text in tip(point)
    boxes = {node.name: box for node, box in picture.layout.nodes.items()}
    for name in ("L2", "Cube", "Vector"):
        assert "share of" in tip(boxes[name].centre)
    assert "divided by" in panel.show_as_box.toolTip()
    QToolTip.hideText()


@pytest.mark.parametrize("variant", ["910B mix", "910A5 mix detail"])
def test_the_diagram_fits_with_readable_text(show, tmp_path, variant):
    blocks = [tables(table("GM", ["requests"], Read=[1]), advice="abcde")]
    sides = [operator(tmp_path / f"{n}", [random_diagram(variant, n)], blocks) for n in (0, 1)]
    panel = show(*sides)
    view = panel.diagram
    assert panel.minimumSizeHint().height() < 400
    assert view.transform.m11() >= 0.8
    right, bottom = view.transform.map(*view.picture.size)
    assert right <= view.width() + 1
    assert bottom <= view.height() + 1
    assert panel.tables.height() > 70
    assert variant != "910B mix" or view.visibleRegion().boundingRect() == view.rect()


def test_a_column_without_any_value_is_out_of_sight(show, tmp_path):
    view = show(opened(write_launch(tmp_path))).tables.view
    columns = enumerate(view.model.table.columns)
    shown = [column.id for index, column in columns if not view.grid.isColumnHidden(index)]
    assert shown == ["path_id", "source", "target", "unit", "bandwidth_gb_s"]
