import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget
from shiboken6 import delete

from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.tables.tree import ROOT, Tree
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.tables.view import TableView
from tests.user import LEFT, PLAIN
from tests.widgets.tables.hands import click_heading, click_row, column_of, wait

TREE = Table(
    (
        Column.text("name", Coded.of(["a", "a1", "deep", "a2", "b"])),
        Column.of("percent", Unit.PERCENT, np.array([80.0, 20, 10, 60, np.nan])),
        Column.of("count", Unit.COUNT, np.array([1, 2, 3, 4, MISSING])),
        Column.of("calls", Unit.COUNT, np.arange(5), is_hidden=True),
    ),
    5,
    tree=Tree(np.array([ROOT, 0, 1, 0, ROOT])),
    notices=("<b>odd</b>",),
)


@pytest.fixture
def view(qtbot, qapp):
    change_appearance("en", "light")
    view = TableView("tree")
    view.resize(600, 300)
    view.show_table(TREE, "")
    with qtbot.waitExposed(view):
        view.show()
    wait(qtbot)
    yield view
    delete(view)


def click(qtbot, widget, *place):
    QTest.mouseClick(widget, LEFT, PLAIN, *place)
    wait(qtbot)


def test_arrows_and_keys_fold_without_choosing_a_row(qtbot, view):
    assert column_of(view, 0) == ["a", "a1", "a2", "b"]
    click_row(qtbot, view, 2)
    with qtbot.assertNotEmitted(view.row_chosen):
        click(qtbot, view.grid.viewport(), QPoint(22, view.grid.rowViewportPosition(1) + 9))
    assert column_of(view, 0) == ["a", "a1", "deep", "a2", "b"]
    assert view.grid.currentIndex().row() == 3
    click_heading(qtbot, view, 1)
    assert column_of(view, 0) == ["a", "a2", "a1", "deep", "b"]
    click_row(qtbot, view, 0)
    for key, count in ((Qt.Key.Key_Left, 2), (Qt.Key.Key_Right, 5)):
        QTest.keyClick(view.grid, key)
        wait(qtbot)
        assert view.model.rowCount() == count


def test_a_tree_that_is_computed_again_keeps_its_folds_and_its_sort_arrow(qtbot, view):
    view.fold(1, True)
    wait(qtbot)
    click_heading(qtbot, view, 2)
    view.show_table(replace(TREE), "")
    wait(qtbot)
    assert "deep" in column_of(view, 0)
    header = view.grid.header
    assert (header.isSortIndicatorShown(), header.sortIndicatorSection()) == (True, 2)


def test_a_share_has_a_bar_as_long_as_it_is(view):
    picture, grid = view.grid.viewport().grab().toImage(), view.grid

    def is_barred(row, share):
        cell = grid.visualRect(view.model.index(row, 1))
        x, y = cell.left() + round(cell.width() * share), cell.top() + 4
        return picture.pixel(x, y) != picture.pixel(cell.left(), y)

    assert [is_barred(0, 0.7), is_barred(1, 0.1), is_barred(1, 0.4)] == [True, True, False]
    assert not is_barred(3, 0.1)


def test_each_column_has_a_filter_and_matches_come_out_of_their_folds(qtbot, view):
    click(qtbot, view.filters_button)
    fields = view.grid.header.fields
    QTest.keyClicks(fields["count"], ">")
    assert fields["count"].property("unreadable")
    QTest.keyClicks(fields["count"], "2")
    wait(qtbot)
    assert column_of(view, 0) == ["a", "a1", "deep", "a2"]
    QTest.keyClicks(fields["name"], "DE")
    wait(qtbot)
    assert (column_of(view, 0), view.status.text()) == (["a", "a1", "deep"], "3 of 5 rows")
    click(qtbot, view.filters_button)
    assert view.model.rowCount() == 5


def test_chosen_columns_are_copied_and_all_are_exported(qtbot, view, tmp_path):
    click(qtbot, view.columns_button)
    choices = QApplication.activePopupWidget().findChild(QListWidget)
    for row in (0, 2):
        click(qtbot, choices.viewport(), choices.visualItemRect(choices.item(row)).center())
    QApplication.activePopupWidget().close()
    view.copy()
    view.export(tmp_path / "a.json")
    wait(qtbot)
    assert QApplication.clipboard().text().splitlines()[::4] == ["Name\tCount\tCalls", "b\t\t4"]
    deep = {"path": "a/a1/deep", "depth": 2, "name": "deep", "percent": 10, "count": 3, "calls": 2}
    assert json.loads((tmp_path / "a.json").read_bytes())[2] == deep


def test_each_name_keeps_its_own_sort_and_filter(qtbot, view):
    QTest.keyClicks(view.filter_field, "b")
    for name, rows in (("other", 4), ("tree", 1)):
        view.show_table(TREE, "", name)
        wait(qtbot)
        assert view.model.rowCount() == rows


def test_no_rows_give_a_reason_and_notices_stay_text(qtbot, view):
    assert (view.notice.text(), view.notice.textFormat()) == ("<b>odd</b>", Qt.TextFormat.PlainText)
    view.show_table(Table(TREE.columns, 0), "", empty="Nothing found")
    wait(qtbot)
    assert [each.isVisible() for each in (view.hint, view.grid, view.notice)] == [
        True,
        False,
        False,
    ]


def test_ten_million_rows_are_read_only_where_they_show(qtbot, view):
    asked = []

    def values(rows):
        asked.append(len(rows))
        return rows

    view.show_table(Table((Column("index", Unit.COUNT, values),), 10**7), "")
    wait(qtbot)
    view.grid.scrollToBottom()
    view.grab()
    assert view.model.index(10**7 - 1, 0).data() == "9,999,999"
    assert sum(asked) < 1000
