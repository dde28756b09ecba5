import csv

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel

from tests.pictures import svg_texts
from tests.traces import complete
from tests.widgets.tables.hands import click_row, column_of

NAME = "=1+1 <img src=x> <b>x</b> a&b '; --"


def as_read(tip):
    return QTextDocumentFragment.fromHtml(tip).toPlainText()


def test_in_tables_charts_flames_and_queries(user, qtbot):
    user.open([complete(NAME, 10, 50, cat="cpu_op"), complete(NAME, 20, 5, tid=NAME, cat="kernel")])
    panel, path = user.window.system_view, user.folder / "out.csv"
    panel.show_table("operator-shapes")
    user.settle()
    assert column_of(panel.view, 0) == [NAME]
    assert NAME in as_read(panel.view.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole))
    panel.side.bars.export(path.with_suffix(".svg"), NAME)
    assert svg_texts(path.with_suffix(".svg")).count(NAME) == 2
    panel.view.export(path)
    click_row(qtbot, panel.view, 0)
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1][0] == f"'{NAME}"

    user.press("Esc")
    user.trigger("show_flame")
    user.window.lazy_panels["flame"].panel.canvas.flame.save(
        path.with_suffix(".svg"), 20_000, 1, NAME
    )
    assert sum(NAME in text for text in svg_texts(path.with_suffix(".svg"))) == 2

    user.trigger("show_sql")
    console = user.window.lazy_panels["sql"].panel
    console.editor.set_query(f'SELECT DISTINCT name AS "{NAME}" FROM slices')
    user.press("Ctrl+Return")
    view = console.results.view
    tip = view.model.headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    assert NAME in as_read(tip)
    view.copy(everything=True)
    user.settle()
    assert QApplication.clipboard().text().splitlines() == [f"'{NAME}"] * 2
    for label in user.window.findChildren(QLabel):
        assert NAME not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
