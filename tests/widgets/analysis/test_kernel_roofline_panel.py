from PySide6.QtCore import QPoint

from lanescope.widgets.appearance import change_appearance
from tests.core.analysis.test_kernel_roofline import shaped, subject_of
from tests.core.analysis.test_kernels import T, kernel
from tests.widgets.analysis.test_system_view import pick
from tests.widgets.tables.hands import click_row, column_of

PRODUCT = "512,512;512,512", "512,512"
ROWS = [
    shaped("MatMul", 0, *PRODUCT, dur=40_000),
    shaped("Add", 50_000, "512,512;512", "512,512", dur=30_000),
    shaped("MatMul", 100_000, *PRODUCT, dur=60_000),
    shaped("Cast", 170_000, "512", "512", dur=20_000),
    shaped("Mul", 195_000, "1;", "1", dur=100),
]


def show(user, *ranks, in_sight=True):
    for rank, rows in enumerate(ranks):
        subject_of(user.folder / f"run/rank{rank}_ascend_pt", *rows)
    user.drop(user.folder / "run")
    if in_sight:
        user.trigger("show_kernel_roofline")
    return user.window.lazy_panels["kernel_roofline"].panel


def marks(panel):
    rows = panel.view.grid.selectionModel().selectedRows()
    return panel.figure.plot.canvas.drawing.marked, [each.row() for each in rows]


def select(user, name, card=0):
    card, found = user.find(name, card=card)
    user.state.selection.select(card, found.id)
    user.settle()


def test_it_waits_for_sight_and_then_asks_for_the_chip(user):
    panel = show(user, ROWS, in_sight=False)
    select(user, "Add")
    assert panel.outcome is panel.survey is None
    user.trigger("show_kernel_roofline")
    plot = panel.figure.plot
    assert (panel.question.isVisible(), plot.chart.ceilings) == (True, [])
    assert column_of(panel.view, 1) == ["", "", ""]
    pick(user, panel.chips.box, 0)
    assert (panel.question.isVisible(), len(plot.chart.ceilings)) == (False, 2)
    assert column_of(panel.view, 2) == ["memory"] * 3
    assert marks(panel) == (1, [1])
    panel.figure.export(user.folder / "roofline.svg")
    assert "Estimates for 910B1" in (user.folder / "roofline.svg").read_text("utf-8")
    change_appearance("zh_CN")
    user.settle()
    assert column_of(panel.view, 2) == ["内存"] * 3


def test_points_rows_and_slices_lead_to_each_other_and_follow_the_range(user, qtbot):
    panel = show(user, ROWS)
    plot, selection = panel.figure.plot, user.state.selection
    user.click(plot.canvas.viewport(), plot.canvas.drawing.pixel_of(0).toPoint())
    assert (marks(panel), selection.slice.dur_ns, len(selection.chain)) == ((0, [0]), 60_000, 2)
    assert column_of(panel.side.details, 0) == ["60.000", "40.000"]
    assert plot.chart.describe(0)[:3] == ["MatMul", PRODUCT[0], "Kernels: 2, in 100 µs"]
    click_row(qtbot, panel.side.details, 1)
    assert (marks(panel), selection.slice.dur_ns) == ((0, [0]), 40_000)

    with qtbot.assertNotEmitted(selection.reveal_wanted):
        select(user, "Add")
    assert (marks(panel), column_of(panel.side.details, 0)) == ((1, [1]), ["30.000"])
    select(user, "Cast")
    assert marks(panel) == (None, [])
    assert panel.footnote.text().startswith("The selected kernel has no point: data movement only")

    assert not plot.canvas.drawing.frame.contains(plot.canvas.drawing.pixel_of(2).toPoint())
    click_row(qtbot, panel.view, 2)
    assert plot.canvas.drawing.frame.contains(plot.canvas.drawing.pixel_of(2).toPoint())
    assert user.selected == "Mul"

    for span, counts in (((45_000, 110_000), ["1", "1"]), ((85_000, 90_000), [])):
        user.state.selection.select_area(user.state.area(T + span[0], T + span[1]))
        user.settle()
        assert column_of(panel.view, 4) == counts
    user.click(panel.in_range, QPoint(8, panel.in_range.height() // 2))
    assert column_of(panel.view, 4) == ["2", "1", "1"]


def test_it_turns_to_a_selected_kernel_and_keeps_the_chip(user):
    wide = shaped("MatMul", 0, *PRODUCT, data_type="FLOAT")
    panel = show(user, [kernel("MatMul", 0)], ROWS, [wide])
    assert "Level1" in panel.view.hint.text()
    pick(user, panel.chips.box, 0)
    select(user, "Add", card=1)
    assert (panel.ranks.currentIndex(), marks(panel)) == (1, (1, [1]))
    pick(user, panel.ranks, 2)
    assert (column_of(panel.view, 0), panel.outcome.points.chip.name) == (["MatMul"], "910B1")
    assert panel.footnote.text().startswith("No roof for Cube FP32")


def test_each_device_has_its_own(user):
    panel = show(user, [ROWS[0], ROWS[1] | {"Device_id": 1}])
    assert column_of(panel.view, 0) == ["MatMul"]
    select(user, "Add")
    assert (panel.devices.currentData(), marks(panel)) == ("1", (0, [0]))
    pick(user, panel.devices, 0)
    assert (column_of(panel.view, 0), marks(panel)) == (["MatMul"], (None, []))
