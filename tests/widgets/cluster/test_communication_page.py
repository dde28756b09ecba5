from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextDocumentFragment

from lanescope.core.demo.scenario import SlowLink, SlowRank
from lanescope.widgets.cluster.tables import answer, values_of
from tests.cluster_outputs import write_output
from tests.widgets.cluster.hands import (
    click_item,
    click_tab,
    communication,
    open_job,
    pick,
    point_of,
    selected_rank,
    tick,
)
from tests.widgets.tables.hands import click_row, column_of


def current_name(page):
    return column_of(page.collectives, 0)[page.collectives.grid.currentIndex().row()]


@pytest.mark.parametrize("platform", ["ascend", "gpu"])
def test_from_a_collective_to_each_ranks_slice_and_back(user, qtbot, platform):
    [fault] = open_job(user, SlowRank, platform).faults
    page = communication(user)
    spreads = values_of(page.collectives.model.table, "spread_ns").tolist()
    assert spreads == sorted(spreads, reverse=True)
    assert list(page.bars.stacks.marks) == [fault.rank]
    lengths = []
    for rank in range(4):
        click_item(user, page.bars, rank)
        assert selected_rank(user) == rank
        lengths.append(user.state.selection.slice.end_ns - user.state.selection.slice.start_ns)
    assert max(lengths) - lengths[fault.rank] == spreads[0]
    assert page.bars.stacks.values.sum(axis=1).tolist() == pytest.approx(lengths, abs=1000)

    click_row(qtbot, page.collectives, len(spreads) - 1)
    name = current_name(page)
    click_row(qtbot, page.table, 2)
    card, chosen = user.state.selection.card, user.state.selection.slice
    click_row(qtbot, page.collectives, 0)
    page.collectives.filter_field.setText("hides all")
    tick(user, page.sums)
    user.trigger("bottom_panel")
    user.state.selection.reveal(card, chosen.id)
    user.settle()
    placed = user.state.board.find(card.node_of(chosen.lane))
    point = user.at(sum(user.state.selection.span) / 2000, placed.node.title(), card=2)
    point.setY(placed.row_top(chosen.depth) + 8)
    user.choose(user.right_click(point), "find_in_communication")
    assert page.isVisible() and not page.sums.isChecked()
    assert (current_name(page), page.bars.current) == (name, 2)
    assert page.step.currentText().startswith("Step 10")

    user.state.selection.reveal(card, user.find("ProfilerStep#101", card=2)[1].id)
    assert not user.window.action_table["find_in_communication"].isEnabled()


def test_a_slow_link_in_each_view(user, qtbot):
    [fault] = open_job(user, SlowLink).faults
    page = communication(user)
    assert page.matrix.isVisible() and page.sums.isChecked()
    click_tab(user, page.tabs, "Bandwidth")
    assert page.bars.stacks.values.argmin() in (fault.rank, fault.destination)
    click_tab(user, page.tabs, "Packet Sizes")
    table = page.table.model.table
    cells = zip(*(table.column(x).cells(table.rows) for x in ("transport", "packets")), strict=True)
    assert page.bars.stacks.values.sum() == sum(
        n for kind, n in cells if kind == page.transport.key
    )
    click_tab(user, page.tabs, "Link Matrix")
    heat = page.matrix.heat
    [cell] = heat.marks
    assert (heat.rows[cell], heat.columns[cell]) == (fault.rank, fault.destination)
    for measure, ending in (("Size", "B"), ("Transit time", "s"), ("Transport", "HCCS")):
        pick(user, page.measure, measure)
        assert page.matrix.heat.text(cell).endswith(ending)
    click_item(user, page.matrix, cell)
    assert selected_rank(user) == fault.rank
    click_tab(user, page.tabs, "Groups")
    click_row(qtbot, page.table, 0)
    assert page.group.currentText() == column_of(page.table, 0)[0]


def test_a_send_and_its_receive_are_one_collective(user, qtbot):
    open_job(user, platform="ascend", ranks=8)
    page = communication(user)
    click_row(qtbot, page.collectives, page.collectives.model.rowCount() - 1)
    table = page.table.model.table
    kinds = {name.split("__")[0] for name in table.column("op").cells(table.rows)}
    assert (kinds, table.row_count) == ({"hcom_send", "hcom_receive"}, 2)
    click_tab(user, page.tabs, "Link Matrix")
    assert (page.matrix.heat.rows != page.matrix.heat.columns).any()

    # The name of either end chooses both.
    cluster = page.cluster
    last = cluster.ops["collective"][cluster.is_point_to_point][-1]
    names = {cluster.texts[x] for x in cluster.ops["name"][cluster.ops["collective"] == last]}
    assert len(names) == 2
    for name in names:
        table = answer(cluster, "communication", {"op": name}).table
        assert names <= set(table.column("op").cells(table.rows))


def test_names_from_files_stay_text(user):
    output, name = write_output(user.folder, ranks=3, slow=1), "<b>a&b"
    for path in output.glob("*.json"):
        path.write_text(path.read_text().replace("HCCS", name).replace("hcom_allReduce", name))
    user.drop(output)
    page = communication(user)
    tips = [page.matrix.tip_at(QPointF(point_of(page.matrix, 0)))]
    click_tab(user, page.tabs, "Bandwidth")
    click_row(user.qtbot, page.collectives, 0)
    tips += [page.bars.tip_at(QPointF(point_of(page.bars, 0)))]
    assert all(name in QTextDocumentFragment.fromHtml(each).toPlainText() for each in tips)
    assert page.transport.currentText() == name
    assert page.bar_tile.caption.text().startswith(name)
    page.bar_tile.export(user.folder / "bars.svg")
    assert name in "".join(ElementTree.parse(user.folder / "bars.svg").getroot().itertext())
