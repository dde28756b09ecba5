import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from lanescope.core.demo.writer import write_demo
from tests.traces import index_here
from tests.user import LEFT, PLAIN
from tests.widgets.tables.hands import click_row, column_of


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    demo = tmp_path_factory.mktemp("pages") / "demo"
    write_demo(demo, ranks=2)
    return demo / "rank0_ascend_pt"


@pytest.fixture
def panel(user, folder):
    index_here(next(folder.rglob("trace_view.json")))
    user.drop(folder)
    return user.window.system_view


def test_every_table_shows_and_its_first_row_can_be_chosen(user, qtbot, panel):
    user.press("Ctrl+1")
    leading_somewhere = set()
    for table_id in list(panel.catalog.items_by_id):
        user.state.selection.select(None)
        panel.show_table(table_id)
        user.settle()
        assert panel.table.columns, panel.view.hint.text()
        if panel.table.row_count:
            click_row(qtbot, panel.view, 0)
            if slices := panel.table.slices:
                assert user.state.selection.slice.id == slices(panel.view.model.table_rows(0, 1))[0]
            if panel.side.details.model.rowCount():
                click_row(qtbot, panel.side.details, 0)
            leading_somewhere |= {table_id} if user.selected else set()
    assert {"overall", "steps", "kernels", "memcpy", "operator-types", "aicpu"} <= leading_somewhere


def test_a_bar_of_the_operator_page_opens_its_kernels(user, panel):
    user.press("Ctrl+2")
    bars = panel.side.bars
    assert bars.labels == column_of(panel.view, 0)[:15]
    user.click(bars, bars.place_of(2).center())
    assert panel.view.grid.currentIndex().row() == 2
    assert panel.side.details.model.rowCount() == panel.table.column("count").values(2)
    panel.view.filter_field.setText("matmul")
    user.settle()
    assert bars.labels == column_of(panel.view, 0) == ["MatMulV2"]


def test_a_range_on_the_memory_curves_is_the_timelines_too(user, panel):
    user.press("Ctrl+3")
    plot, everything = panel.side.curves.plot, panel.table.row_count
    panel.grab()  # the axes take their widths when first drawn
    QTest.qWait(20)
    points = [plot.getViewBox().mapViewToScene(QPointF(x, 9)).toPoint() for x in (0.02, 0.03, 0.04)]
    QTest.mousePress(plot.viewport(), LEFT, PLAIN, points[0])
    for point in points[1:]:
        QTest.qWait(20)  # pyqtgraph drops moves that come faster
        QTest.mouseMove(plot.viewport(), point)
    QTest.mouseRelease(plot.viewport(), LEFT, PLAIN, points[-1])
    user.settle()
    box = user.state.selection.box
    ends = [(end - user.state.origin_ns) / 1e9 for end in (box.start_ns, box.end_ns)]
    assert ends == pytest.approx([0.02, 0.04], abs=0.002)
    assert panel.side.curves.region.getRegion() == pytest.approx(ends)
    assert 0 < panel.table.row_count < everything
    user.press("Esc")
    assert panel.table.row_count == everything


def test_an_expert_rule_says_in_full_what_to_do(user, panel):
    user.press("Ctrl+4")
    assert panel.catalog.currentItem() is panel.catalog.items_by_id["frequency"]
    panel.show_table("affinity-optimizer")
    user.settle()
    assert panel.view.notes.isVisible()
    assert "torch_npu.optim.NpuFused" in panel.view.notes.text()


def test_a_row_of_kernel_e2e_highlights_its_chain(user, qtbot, panel):
    panel.show_table("kernel-e2e")
    user.settle()
    click_row(qtbot, panel.view, 0)
    trace = user.state.cards[0].trace
    names = [trace.slice(int(each)).name for each in user.state.selection.chain]
    for part in ("<built-in", "Enqueue", "Dequeue", "launch"):
        assert any(part in name for name in names)
