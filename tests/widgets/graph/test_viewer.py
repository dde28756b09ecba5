from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from lanescope.core.demo.writer import write_demo
from lanescope.core.graph.layout.drawing import Sort
from lanescope.widgets.graph import export
from lanescope.widgets.graph.painting import rect_from
from lanescope.widgets.theme import theme
from tests import graphs
from tests.graph_files import write_graph, write_run
from tests.traces import complete


class Hands:
    def __init__(self, user):
        self.user, self.viewer = user, user.window.training_docks.graph
        self.canvas, self.state = self.viewer.canvas, self.viewer.state

    @property
    def drawn(self):
        scene = self.state.scene
        return {scene.hierarchy.labels[item] for item in scene.drawing.boxes.items}

    @property
    def selected(self):
        return self.state.info and self.state.info.label

    @property
    def page(self):
        return self.viewer.page.toPlainText()

    def rect(self, label):
        scene = self.state.scene
        found = scene.rect_of(scene.hierarchy.labels.index(label))
        return self.canvas.camera.to_screen(rect_from(*found))

    def point(self, label):
        rect = self.rect(label)
        return QPointF(rect.center().x(), rect.top() + 10 * self.canvas.camera.scale).toPoint()

    def click(self, label):
        self.user.click(self.canvas, self.point(label))

    def find(self, text):
        self.user.press("Ctrl+F")
        self.viewer.search.field.clear()
        QApplication.clipboard().setText(text)
        self.user.press("Ctrl+V")
        self.user.press("Return")
        self.canvas.setFocus()

    def save(self, action_id, name):
        self.user.trigger(action_id)
        dialog = self.viewer.findChildren(QFileDialog)[-1]
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.user.folder / name))
        dialog.accept()
        self.user.settle()
        return self.user.folder / name


@pytest.fixture
def hands(user):
    user.drop(write_graph(user.folder))
    hands = Hands(user)
    user.press("C")
    user.double_click(hands.canvas, hands.point("Default"))
    user.press("Esc")
    user.press("F")
    return hands


def svg_texts(path):
    return {each.text.strip() for each in ElementTree.parse(path).findall(".//{*}text")}


def test_scopes_open_and_close_by_click_key_and_menu(hands):
    assert hands.drawn == {"Default", "Gradients", "net", "log", "optimizer-SGD"}
    hands.click("log")
    assert "Operators\n31" in hands.page
    hands.user.double_click(hands.canvas, hands.point("log"))
    assert {"Print-op4", "Sin[30]_0"} < hands.drawn
    assert hands.canvas.rect().contains(hands.rect("log").toRect())
    sign = hands.rect("log").topRight() + QPointF(-12, 14) * hands.canvas.camera.scale
    hands.user.click(hands.canvas, sign.toPoint())
    assert "Print-op4" not in hands.drawn
    hands.user.press("Return")
    assert "Print-op4" in hands.drawn
    hands.user.press("Esc")
    hands.user.press("E")
    assert {"Sin-op29", "m4", "ReluGrad-op5"} < hands.drawn
    hands.user.press("C")
    assert hands.drawn == {"Default", "Gradients"}

    hands.user.double_click(hands.canvas, hands.point("Default"))
    hands.user.press("F")
    menu = hands.user.right_click(hands.point("log"), hands.canvas)
    hands.user.choose(menu, "graph_open_all")
    assert ("Sin-op7" in hands.drawn, "Load-op2" in hands.drawn) == (True, False)


def test_search_the_node_page_and_stand_ins_lead_to_nodes(hands):
    hands.find("卷积/conv")
    assert hands.selected == "Conv2D-op1"
    assert (
        hands.rect("Conv2D-op1").center().toPoint() - hands.canvas.rect().center()
    ).manhattanLength() < 5
    hands.find("SIN-OP2")
    assert (hands.selected, hands.viewer.search.count.text()) == ("Sin-op2", "11 found")
    hands.viewer.search.field.setFocus()
    hands.user.press("Up")
    assert hands.selected == "Sin-op29"
    hits = hands.viewer.search.list
    hands.user.click(hits.viewport(), hits.visualRect(hits.model().index(5, 0)).center())
    assert hands.selected == "Sin-op24"

    hands.find("relu-op3")
    assert 'Default/net/<b>"act"/ReLU-op3' in hands.page
    assert "Inputs (2)\nf32[8×6]\nLoad-op2" in hands.page
    assert "Control: runs before (1)" in hands.page
    hands.user.click_link("Print-op4", hands.viewer.page)
    assert (hands.selected, "Print-op4" in hands.drawn) == ("Print-op4", True)

    hands.find("Sum-op6")
    tags = hands.state.scene.drawing.tags
    [rect] = tags.rects[(tags.sorts == Sort.STAND_IN) & (tags.texts == "m3")]
    hands.user.click(
        hands.canvas, hands.canvas.camera.to_screen(rect_from(*rect)).center().toPoint()
    )
    assert (hands.selected, "m3" in hands.drawn) == ("m3", True)


def test_tracing_fades_the_rest_and_the_simplified_view_hides_it(hands):
    def ink(label):
        return (
            hands.canvas.grab()
            .toImage()
            .pixelColor((hands.rect(label).bottomLeft() + QPointF(9, -5)).toPoint())
        )

    hands.find("ReluGrad")
    hands.user.press("F")
    before = ink("net"), ink("log")
    hands.user.press("U")
    assert (ink("net") == before[0], ink("log") == before[1]) == (True, False)
    hands.user.press("U")
    hands.user.press("D")
    assert (ink("net") == before[0], ink("log") == before[1]) == (False, False)

    hands.find("relu-op3")
    hands.user.choose(hands.user.bar_menu("graph"), "graph_simplified")
    assert (hands.selected, hands.drawn & {"Gradients", "Load-op2"}) == ("ReLU-op3", set())
    hands.user.trigger("graph_table")
    grid = hands.viewer.table.grid
    hands.user.click(grid.viewport(), grid.visualRect(grid.model().index(4, 1)).center())
    assert (hands.selected, hands.state.outlook.grouping.is_simplified) == ("ReluGrad-op5", False)
    hands.user.trigger("graph_aggregates")
    assert "Sin[30]_0" not in hands.state.scene.hierarchy.labels


def test_the_view_moves_and_follows_language_theme_and_full_screen(hands):
    user, canvas, camera = hands.user, hands.canvas, hands.canvas.camera
    assert not canvas.minimap.isVisible()
    start = hands.point("log")
    user.drag(start, start + QPoint(40, 30), widget=canvas)
    assert (hands.point("log"), hands.selected) == (start + QPoint(40, 30), None)
    at = QPointF(hands.point("log"))
    under, turn = camera.to_world(at), (QPoint(), QPoint(0, 600), Qt.MouseButton.NoButton)
    still = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(canvas, QWheelEvent(at, at, *turn, *still))
    user.settle()
    assert (camera.scale > 2, camera.to_world(at)) == (True, under)
    user.click(canvas.minimap, QPoint(canvas.minimap.width() // 2, canvas.minimap.height() - 1))
    assert camera.area.center().y() == pytest.approx(camera.world.bottom(), abs=10)
    user.press("F")
    assert (canvas.is_covered, canvas.minimap.isVisible()) == (True, False)

    hands.user.trigger("language_zh_CN")
    hands.user.trigger("theme_dark")
    assert "31 个算子" in hands.state.scene.drawing.boxes.captions
    assert hands.canvas.grab().toImage().pixelColor(2, 2) == theme().colour("base")
    window = hands.user.window
    for is_full in (True, False):
        hands.user.press("F11")
        assert (window.isFullScreen(), window.explorer.isVisible()) == (is_full, not is_full)


def test_the_whole_graph_and_the_view_are_exported(hands, monkeypatch):
    hands.user.press("E")
    whole = svg_texts(hands.save("graph_export_whole", "whole.svg"))
    assert {'<b>"act"', "卷积", "Sin-op29", "f32[8×6]", "7"} < whole
    hands.find("Conv2D")
    assert "Conv2D-op1" in (seen := svg_texts(hands.save("graph_export_view", "view.svg")))
    assert seen < whole
    monkeypatch.setattr(export, "_LONGEST_SIDE", 500)
    image = QImage(hands.save("graph_export_whole", "small.png"))
    assert max(image.width(), image.height()) in (500, 501)
    assert "too large for a PNG" in hands.viewer.findChild(QMessageBox).text()


def test_the_guide_shows_once(hands, new_user):
    guide = hands.viewer.guide
    for page in "123":
        assert (guide.title.text()[0], hands.viewer.legend.isVisible()) == (page, False)
        hands.user.click(guide.next)
    assert (guide.isVisible(), hands.viewer.legend.isVisible()) == (False, True)
    hands.user.trigger("graph_legend")
    hands.user.window.close()
    later = new_user()
    later.drop(later.folder / "ms_output.pb")
    viewer = Hands(later).viewer
    assert (viewer.guide.isVisible(), viewer.legend.isVisible()) == (False, False)
    later.trigger("graph_guide")
    assert viewer.guide.isVisible()


def test_the_chooser_lists_a_folder_and_keeps_what_was_open(user):
    write_graph(user.folder / "all", "a.pb")
    other = graphs.mindspore_graph([graphs.mindspore_node("1", "Neg", "Neg-op1")])
    write_graph(user.folder / "all", "b.pb", other)
    cut = write_graph(user.folder / "all", "c.pb")
    cut.write_bytes(cut.read_bytes()[:-40])
    user.drop(user.folder / "all")
    hands = Hands(user)
    hands.find("Print")
    user.press("+")
    place = hands.point("Print-op4")
    hands.viewer.chooser.setFocus()
    user.press("Down")
    assert (hands.drawn, user.window.explorer.currentItem().text(0)) == ({"Neg-op1"}, "b.pb")
    hands.viewer.chooser.setFocus()
    user.press("Down")
    assert hands.viewer.hint.isVisible()
    assert str(cut) in hands.viewer.hint.text()
    user.open([complete("step", 0, 1000)])
    explorer = user.window.explorer
    [row] = explorer.findItems("a.pb", Qt.MatchFlag.MatchRecursive)
    user.click(explorer.viewport(), explorer.visualItemRect(row).center())
    assert hands.selected == "Print-op4"
    assert (hands.point("Print-op4") - place).manhattanLength() < 3


def test_a_run_offers_its_model_and_its_data_pipeline(user):
    user.drop(write_run(user.folder / "run"))
    user.window.training.page_wanted.emit(user.window.training.run, "graph")
    user.settle()
    hands = Hands(user)
    assert (hands.viewer.chooser.currentText(), "Default" in hands.drawn) == ("Model graph", True)
    hands.viewer.chooser.setFocus()
    user.press("Down")
    assert hands.rect("MnistDataset").right() < hands.rect("Resize").left()
    hands.click("Batch")
    assert "batch_size\n32" in hands.page


def test_the_demo_colours_nodes_by_time_and_leads_to_their_slices_and_back(user):
    write_demo(user.folder / "demo", size_mb=0.01, ranks=1)
    [run] = [each.parent for each in user.folder.glob("demo/runs/*/profiler")]
    user.drop(run)
    user.window.training.page_wanted.emit(user.window.training.run, "graph")
    user.settle()
    hands = Hands(user)
    scene = hands.state.scene
    slowest = int((scene.times * ~scene.hierarchy.is_scope).argmax())
    path = scene.hierarchy.path(slowest)
    hands.find(path)
    assert "Time per step" in hands.page
    user.click_link("Show Its Slices", hands.viewer.page)
    assert user.selected == user.timeline.search.field.text() == path
    hands.state.select(None)
    user.press("G")
    assert (hands.canvas.isVisible(), hands.state.info.path) == (True, path)
    user.trigger("graph_times")
    assert hands.state.scene.times is None


def test_a_scope_that_opens_wider_than_the_view_shows_its_first_node(user):
    node = graphs.mindspore_node
    nodes = [node("0", "First", "net/first")]
    nodes += [node(f"{n}", f"T{n}", f"net/a{n}", ["0"] * (n == 1) or ["1"]) for n in range(1, 3)]
    nodes += [node(f"w{n}", f"W{n}", f"net/wide/w{n}", ["2"] * (n == 0)) for n in range(60)]
    user.drop(write_graph(user.folder, graph=graphs.mindspore_graph(nodes)))
    hands = Hands(user)
    user.press("C")
    hands.click("net")
    user.press("E")
    assert hands.canvas.rect().contains(hands.point("first"))
    hands.find("w59")
    assert hands.canvas.whereabouts.text() == "net/wide"
    user.press("F")
    assert hands.canvas.whereabouts.isHidden()


def test_going_back_to_a_timeline_keeps_the_windows_size(user):
    window = user.window
    window.resize(1100, 700)
    user.drop(write_run(user.folder / "run"))
    logs, run = window.workspace.current, window.training.run
    user.open([complete("step", 0, 1000)])
    trace, widths = window.workspace.current, (window.width(), window.detail.width())
    window.workspace.show_item(logs, run)
    window.training.page_wanted.emit(run, "graph")
    user.settle()
    window.workspace.show_item(trace, None)
    user.settle()
    assert (window.width(), window.detail.width()) == widths
