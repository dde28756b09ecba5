from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage

from lanescope.core.cluster.analysis import cluster_tables
from lanescope.core.demo.scenario import HostStall, SlowRank
from lanescope.core.errors import RefusedError
from lanescope.widgets.cluster.export import export_rank_heat_map, export_rank_summary
from tests.cluster_outputs import write_output
from tests.widgets.cluster.hands import (
    click_item,
    click_tab,
    communication,
    open_job,
    pick,
    point_of,
    selected_rank,
    summary,
    tick,
)
from tests.widgets.tables.hands import click_row, column_of


def test_a_slow_gpu_is_named_marked_sorted_first_and_exported(user, qtbot, tmp_path):
    [fault] = open_job(user, SlowRank, "gpu").faults
    page = summary(user)
    assert page.verdict.text().startswith(f"Rank {fault.rank} held up the job")
    assert "computes" in page.verdict.text()
    assert list(page.bars.stacks.marks) == [fault.rank]
    click_row(qtbot, page.table, 0)
    assert selected_rank(user) == fault.rank == page.bars.current

    pick(user, page.step, "Step 102")
    click_tab(user, page.tabs, "Rank Summary")
    table = page.table.model.table
    assert column_of(page.table, 1) == ["102"] * 4
    assert page.bars.stacks.values.sum(axis=1).tolist() == table.column("total_ns").cells(
        table.rows
    )
    click_row(qtbot, page.table, 3)
    assert (selected_rank(user), user.selected) == (3, "ProfilerStep#102")

    pick(user, page.order, "Sort: Computing")
    assert page.bars.stacks.labels[0] == page.heat.heat.across[0] == f"{fault.rank}"
    user.window.choose_appearance(language="zh_CN", theme="dark")
    user.settle()
    assert page.step.currentText() == "迭代 102"
    assert page.verdict.text().startswith(f"卡 {fault.rank}")
    page.tiles[0].export(tmp_path / "bars.svg")
    assert "迭代 102" in "".join(ElementTree.parse(tmp_path / "bars.svg").getroot().itertext())
    for export in (export_rank_summary, export_rank_heat_map):
        export(page.cluster, tmp_path / "alone.png", 700)
        assert QImage(f"{tmp_path / 'alone.png'}").width() == 1400


def test_a_stall_is_the_hottest_cell_and_its_rank_loads_on_a_click(user, monkeypatch):
    monkeypatch.setattr("lanescope.app.opening.EAGER_RANKS", 1)
    [fault] = open_job(user, HostStall, ranks=8).faults
    page = summary(user)
    assert len(user.state.cards) == 1 < len(page.cluster.digests) and fault.rank
    assert "host" in page.verdict.text()
    cell = int(page.heat.heat.values.argmax())
    assert f"Rank {fault.rank} · " in page.heat.tip_at(QPointF(point_of(page.heat, cell)))
    click_item(user, page.heat, cell)
    assert (selected_rank(user), user.selected) == (fault.rank, f"ProfilerStep#{100 + fault.step}")
    assert len(user.state.cards) == 2

    computing = page.bars.stacks.values[:, :2].sum(axis=1)
    pick(user, page.by, "Data parallel")
    sets = page.cluster.strategy["dp"]
    assert page.bars.stacks.labels == [f"{member}" for each in sets for member in each]
    assert len(page.bars.stacks.groups) == len(sets)
    tick(user, page.merges)
    merged = page.bars.stacks.values[:, :2].sum(axis=1)
    assert np.allclose(merged, [computing[list(each)].max() for each in sets])


def test_the_vendors_output_alone_fills_both_pages(user, tmp_path):
    user.drop(write_output(tmp_path, 300, slow=177))
    page = summary(user)
    assert page.verdict.text().startswith("Rank 177 ")
    click_item(user, page.bars, 177)
    assert user.message == "Rank 177 has no timeline to show."
    page = communication(user)
    click_tab(user, page.tabs, "Communication Time")
    tick(user, page.sums)
    assert page.bar_tile.caption.text().startswith("Rank 177 arrived last")
    click_tab(user, page.tabs, "Link Matrix")
    [cell] = page.matrix.heat.marks
    assert "Rank 177 → 178 is slow" in page.matrix.tip_at(QPointF(point_of(page.matrix, cell)))


def test_the_pages_say_what_is_missing(user, tmp_path):
    open_job(user, ranks=1)
    page = summary(user)
    assert "single rank" in page.verdict.text() and page.bars.isVisible()
    user.timeline.setFocus()
    user.press("Ctrl+9")
    assert "no collectives" in user.window.lazy_panels["communication"].panel.hint.text()
    user.open([{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 5}])
    user.press("Ctrl+8")
    assert "No rank has work on a device" in page.hint.text()
    assert not page.bars.isVisible()
    with pytest.raises(RefusedError):
        cluster_tables()["rank-summary"].require_data(page.cluster, tmp_path)


@pytest.mark.parametrize("folder", ["ascend/pytorch/db/level1", "pytorch/trace_filter"])
def test_real_ranks(user, samples, folder):
    user.drop(samples / folder)
    click_item(user, summary(user).bars, 1)
    assert selected_rank(user) == 1 and user.selected.startswith("ProfilerStep#")
    page = communication(user)
    click_item(user, page.bars, 0)
    assert selected_rank(user) == 0 and user.selected.startswith(("hcom_", "nccl"))
