"""The lineage pages, in the real window."""

from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetrics, QImage
from PySide6.QtTest import QTest

from lanescope.core.notebook import read_table
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.multi_select import MultiSelect
from lanescope.widgets.theme import theme
from lanescope.widgets.training.lineage.scene import two_lines
from tests.lineages import evaluation, pipeline, step, train, user_info, write_lineage, write_sweep


class Page:
    def __init__(self, user, root, name="model_lineage"):
        self.user = user
        user.drop(root)
        user.window.training.page_wanted.emit(None, name)
        user.settle()
        self.panel = user.window.training_docks.panels[name]

    def __getattr__(self, name):
        return getattr(self.panel.board, name)

    @property
    def axes(self):
        return [axis.column.id for axis in self.chart.scene.axes]

    def column(self, column_id):
        return [each.id for each in self.table.model.table.columns].index(column_id)

    def cells(self, column_id="run"):
        model = self.table.model
        rows = range(model.shown_rows)
        return [model.index(n, self.column(column_id)).data().removeprefix("./") for n in rows]

    def cell(self, place, column_id):
        index = self.table.model.index(place, self.column(column_id))
        self.table.grid.scrollTo(index)
        return self.table.grid.visualRect(index).center()

    def on_axis(self, column_id, height):
        drawing = self.chart.drawing
        return QPoint(drawing.x_of(self.axes.index(column_id)), round(drawing.y_of(height)))

    def brush(self, column_id, start, end):
        ends = self.on_axis(column_id, start), self.on_axis(column_id, end)
        self.user.drag(*ends, widget=self.chart.viewport())

    def act(self, place, entry):
        menu = self.user.right_click(self.cell(place, "run"), self.table.grid.viewport())
        self.user.choose(menu, entry)

    def refresh(self):
        self.user.window.training.refresh()
        self.user.settle()


@pytest.fixture
def root(tmp_path):
    runs = (
        ("a", 0.0, "SGD", 1),
        ("b", 1.0, "Adam", "<b>x"),
        ("c", 2.0, "SGD", 2),
        ("d", 4.0, "SGD", 3),
    )
    for name, loss, optimizer, mixed in runs:
        steps = (
            step("Map", {"Resize": {"size": 32}}),
            step("Batch", batch_size=8 + int(loss), workers=2),
        )
        events = pipeline(step("MnistDataset"), *steps), user_info(mixed=mixed)
        write_lineage(tmp_path / "logs" / name, *events, train(loss, optimizer=optimizer))
        write_lineage(tmp_path / "logs" / name, evaluation({"top1": 1 - loss / 4}), second=2)
    return tmp_path / "logs"


@pytest.fixture
def page(user, root):
    return Page(user, root)


def test_brushes_filter_the_table_together_but_for_a_mixed_axis(user, page):
    page.brush("loss", -0.02, 0.6)
    assert page.cells() == ["a", "b", "c"]
    page.brush("optimizer", 0.9, 0.6)
    assert page.cells() == ["a", "c"]
    assert page.chart.scene.is_kept.tolist() == [True, False, True, False]
    page.brush("loss", 0.3, 0.8)  # moves it
    assert page.cells() == ["c", "d"]
    user.click(page.chart.viewport(), page.on_axis("loss", 0.1))
    assert page.cells() == ["a", "c", "d"]
    page.brush("loss", 0.7, 0.8)
    assert page.table.hint.isVisible()
    user.click(page.show_all_button)
    assert len(page.cells()) == 4
    assert not page.chart.scene.brushes
    assert not page.show_all_button.isEnabled()
    page.brush("user_defined_mixed", 0.1, 0.3)
    assert len(page.cells()) == 4
    assert "cannot be filtered" in page.chart.tip_at(page.on_axis("user_defined_mixed", 0.5))


def test_the_tables_filter_and_sort_reach_the_chart(user, page):
    header = page.table.grid.header
    user.click(header.viewport(), QPoint(page.cell(0, "loss").x(), 8))
    assert page.cells() == ["d", "c", "b", "a"]
    QTest.keyClicks(page.table.filter_field, "adam")
    user.settle()
    assert page.chart.scene.is_kept.tolist() == [False, True, False, False]
    user.click(page.show_all_button)
    assert page.cells() == ["d", "c", "b", "a"]


def test_a_line_and_its_row_are_chosen_together(user, page):
    on_line = (page.on_axis("loss", 0.25) * 3 + page.on_axis("metric_top1", 0.75)) / 4
    assert "./b" in page.chart.tip_at(on_line)
    user.click(page.chart.viewport(), on_line)
    assert page.table.grid.currentIndex().row() == 1
    user.click(page.table.grid.viewport(), page.cell(2, "run"))
    picture = page.chart.viewport().grab().toImage()
    assert picture.pixelColor(page.on_axis("loss", 0.5)) == theme().colour("flow")
    user.click(page.chart.viewport(), QPoint(page.on_axis("loss", 0).x() + 15, 30))
    assert page.axes[page.chart.scene.colouring] == "loss"
    user.double_click(page.table.grid.viewport(), page.cell(2, "run"))
    assert user.window.training.run.source.name == "./c"


def test_a_column_that_is_hidden_takes_its_axis_and_brush_along(user, page):
    page.brush("metric_top1", 0.9, 1.02)
    assert page.cells() == ["a"]
    user.click(page.table.columns_button)
    metric, own, hyper, other = user.popup.findChildren(MultiSelect)
    assert [item.text() for item in (*metric.items, *own.items)] == ["top1 (metric)", "mixed"]
    user.click(metric.none_button)
    user.click_row(other.list, "Test samples")
    user.click(hyper.none_button)
    user.popup.close()
    assert len(page.cells()) == 4
    assert "metric_top1" not in page.axes
    assert {"loss", "user_defined_mixed", "valid_dataset_size"} <= set(page.axes)


def test_tags_remarks_and_hidden_rows_outlast_the_window(new_user, root):
    files = {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
    user = new_user()
    page = Page(user, root)
    page.act(1, "Star")
    page.act(2, "Remark…")
    user.answer("no spaces")
    assert user.dialog
    user.dialog.focusWidget().setText("最好_1.a-b")
    user.answer()
    assert page.table.grid.currentIndex().row() == 2
    page.act(3, "Hide")
    assert page.chart.scene.axes[1].ticks[0] == (1, "2")
    user.window.close()
    marks = read_table(root, "lineage")[["tag", "remark"]].stack().dropna()
    assert marks.to_dict() == {(1, "tag"): "Star", (2, "remark"): "最好_1.a-b"}

    page = Page(new_user(), root)
    assert page.cells("tag") == ["", "Star", ""]
    assert page.cells("remark") == ["", "", "最好_1.a-b"]
    assert page.unhide_button.text() == "Unhide (1)"
    page.user.click(page.unhide_button)
    page.act(1, "No tag")
    assert page.cells("tag") == [""] * 4
    page.table.grid.selectAll()
    page.user.click(page.table.row_buttons["hide"])
    assert page.cells() == []
    page.brush("loss", 0.2, 0.6)
    page.user.click(page.unhide_button)
    page.user.click(page.show_all_button)
    assert len(page.cells()) == 4
    assert files == {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_new_run_leaves_the_brush_and_the_choice(user, page, root):
    page.brush("loss", 0.2, 0.6)
    user.click(page.table.grid.viewport(), page.cell(1, "run"))
    write_lineage(root / "a2", b"\xff", train(1.5))
    write_lineage(root / "e", train(100.0))
    page.refresh()
    assert page.cells() == ["a2", "b", "c"]
    assert page.table.grid.currentIndex().row() == 2
    assert "damaged records" in page.table.notice.text()
    write_lineage(root / "b", evaluation({"top1": 0.125}), second=2)
    page.refresh()
    assert page.cells("metric_top1") == ["", "0.125", "0.5"]
    change_appearance("zh_CN", "dark")
    user.settle()
    assert page.cells() == ["a2", "b", "c"]
    assert page.show_all_button.text() == "显示全量数据"


def test_a_chinese_heading_breaks_before_its_bracket(qapp):
    metrics = QFontMetrics(qapp.font())
    width = metrics.horizontalAdvance("Accuracy（指标")
    assert list(two_lines("Accuracy（指标）", width, metrics)) == ["Accuracy", "（指标）"]


def test_a_step_shows_all_its_parameters(user, root):
    page = Page(user, root, "data_lineage")
    assert page.cells("Map_Resize") == ["size=32"] * 4
    page.brush("batch_size", 0.4, 1.02)
    user.double_click(page.table.grid.viewport(), page.cell(0, "batch_size"))
    assert list(user.dialog.table.model.table.cells()) == [("batch_size", "10"), ("workers", "2")]
    user.click_button("Close")


def test_pictures_have_the_axes_that_are_scrolled_away(user, tmp_path):
    write_sweep(tmp_path / "logs", 30, keys=25)
    page = Page(user, tmp_path / "logs")
    assert page.chart.horizontalScrollBar().isVisible()
    for name in ("a.png", "a.svg"):
        page.export(tmp_path / name)
    user.settle()
    assert QImage(str(tmp_path / "a.png")).width() > 2 * page.chart.drawing.size.width()
    tree = ElementTree.parse(tmp_path / "a.svg")
    assert {"key_24", "log scale"} <= {each.text for each in tree.iterfind(".//{*}text")}
    assert not tree.findall(".//{*}image")
