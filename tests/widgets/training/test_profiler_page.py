from xml.etree import ElementTree

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImageReader

from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.graph.painting import rect_from
from tests.profiler_files import ASCEND, STEPS, step_file, write_profile
from tests.traces import index_here

TABS = "overview", "steps", "operators", "queues", "pipeline"


def open_page(user, files):
    folder = write_profile(user.folder / "run", files)
    for timeline in folder.glob("*display*"):
        index_here(timeline)
    user.drop(folder.parent)
    user.window.training.page_wanted.emit(user.window.training.root.runs[0], "step_profile")
    user.settle()
    return user.window.training_docks.panels["step_profile"]


def section(user, page, key):
    user.click(page.tabs, page.tabs.tabRect(TABS.index(key)).center())
    user.settle()
    return page.sections[key]


def choose_next(user, box):
    user.qtbot.keyClick(box, Qt.Key.Key_Down)
    user.settle()


def names(view):
    return [view.model.index(row, 0).data() for row in range(view.model.rowCount())]


def test_the_overview_leads_to_details_and_to_the_timeline(user):
    page = open_page(user, ASCEND)
    overview = page.sections["overview"]
    assert overview.steps.figures.shown["Step gap"] == "3.0000 ms · 30.00%"
    assert [share.name for share in overview.pie.shares] == ["MatMul", "Add"]
    assert overview.timeline.shown["Operator time"] == "1.1050 ms"
    assert "held up by MapOp_1" in overview.advice.toPlainText()
    assert [box.is_slow for box in overview.flow.flow.boxes] == [True, *[False] * 4]
    user.click(overview.links["queues"])
    user.settle()
    assert page.sections["queues"].isVisible()
    assert page.sections["queues"].tile.flow.boxes[1].lines == ["Empty 3 of 4", "Full 1 of 4"]
    user.click(section(user, page, "overview").timeline.open_button)
    user.settle()
    assert user.find("Cast-op4")


def test_a_step_is_typed_or_clicked_and_the_choice_outlives_a_refresh(user):
    steps = section(user, page := open_page(user, ASCEND), "steps")
    assert "Default/First-op1" in steps.boundaries[0].text()
    steps.step_box.selectAll()
    user.qtbot.keyClicks(steps.step_box, "1\r")
    assert steps.tile.figures.shown["Total"] == "57.0000 ms"
    plot = steps.charts[0].chart.plot
    user.click(plot.viewport(), plot.getViewBox().mapViewToScene(QPointF(2.9, 20)).toPoint())
    assert steps.tile.title.text() == "Step Trace · step 3"
    assert steps.tile.diagram.rows["All-reduce, stream 7"][0][1:3] == (10_000_000, 500_000)
    steps.tile.diagram.repaint()
    assert "4.0000 ms" in steps.tile.diagram.tip_at(QPointF(250, 50))
    change_appearance("zh_CN", "dark")
    user.settle()
    assert steps.tile.title.text() == "迭代轨迹 · step 3"
    assert page.tabs.tabText(0) == "性能看板"


def test_operators_expand_filter_and_show_their_tensors(user):
    operators = section(user, open_page(user, ASCEND), "operators")
    table = operators.table
    assert names(table) == ["MatMul", "Add"]
    user.qtbot.keyClicks(table.filter_field, "b/matmul")
    user.settle()
    assert names(table) == ["MatMul", "MatMul-op3"]
    user.click(table.grid.viewport(), table.grid.visualRect(table.model.index(1, 1)).center())
    user.settle()
    assert names(operators.tensors) == ["input_0", "output_0"]
    choose_next(user, operators.grouping)
    assert names(table) == ["MatMul-op3", "Add-op1", "MatMul-op2"]
    choose_next(user, operators.form)
    choose_next(user, operators.processor)
    assert (operators.bars.isVisible(), operators.bars.amounts) == (True, ["1.5000 ms"])


def test_a_queue_is_chosen_by_its_bar_or_its_node(user):
    pipeline = section(user, open_page(user, ASCEND), "pipeline")
    canvas, tile = pipeline.canvas, pipeline.depth_tile
    assert canvas.state.stage.graph.edge_labels == ["1.0 / 10", "9.0 / 10"]
    assert tile.title.text() == "Queue: MapOp_1 → BatchOp_0"
    suspect_item = canvas.state.outlook.selected
    user.click(pipeline.bars, pipeline.bars.place_of(0).center())
    user.settle()
    assert tile.title.text() == "Queue: GeneratorOp_2 → MapOp_1"
    assert list(pipeline.figures.shown.values()) == ["10", "9.00", "10 ms", "3", "2"]
    node = rect_from(*canvas.state.scene.rect_of(suspect_item))
    user.click(canvas, canvas.camera.to_screen(node).center().toPoint())
    user.settle()
    assert tile.title.text() == "Queue: MapOp_1 → BatchOp_0"


def test_damage_and_absence_cost_their_own_tile_and_many_types_end_in_other(user):
    other = {STEPS.replace("0", "3"): step_file([(1, 1, 1)])}
    types = "op_type,execution_time\n" + "".join(f"T{n},{n}\n" for n in range(1, 23))
    files = ASCEND | other | {STEPS: "nothing\n", "aicore_intermediate_0_type.csv": types}
    del files["aicore_intermediate_0_detail.csv"]
    page = open_page(user, files)
    overview = page.sections["overview"]
    assert f"{STEPS}: it has no header" in overview.steps.notice.text()
    assert (overview.pie.isVisible(), len(overview.pie.shares)) == (True, 6)
    *top, rest = section(user, page, "operators").pie.shares
    assert (len(top), rest.name, rest.time) == (19, "Other", 6_000_000)
    section(user, page, "overview")
    choose_next(user, page.devices)
    assert (page.devices.currentText(), overview.steps.notice.isVisible()) == ("Device 3", False)
    assert all(
        tile.hint.isVisible() for tile in (overview.flow, overview.operators, overview.timeline)
    )
    assert section(user, page, "operators").tile.hint.isVisible()
    assert section(user, page, "queues").tile.hint.isVisible()
    assert section(user, page, "pipeline").graph_tile.hint.isVisible()


def test_every_chart_exports(user):
    page, count = open_page(user, ASCEND), 0
    for key in TABS:
        for button in section(user, page, key).findChildren(PictureButton):
            count += 1
            png, svg = (user.folder / f"{count}.{suffix}" for suffix in ("png", "svg"))
            button._export(png)
            button._export(svg)
            user.settle()
            assert QImageReader(str(png)).size().width() > 100
            assert ElementTree.parse(svg).findall(".//{*}text")
    assert count == 16
