import csv
import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox
from shiboken6 import delete

from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.tables.output import MOST_COPIED_ROWS
from lanescope.widgets.tables.view import TableView
from tests.user import Modifier
from tests.widgets.tables.hands import click_heading, click_row, column_of, rows_of, wait

NAMES = ["beta", "=SUM(A1)", "Alpha", '算子\t"x"\ny']
TIMES = [1_500_000, -7, 2**62 + 1, 1_500_000]


def table_of(names=NAMES, times=TIMES):
    codes, texts = Coded.of(names)
    columns = (
        Column("name", Unit.TEXT, codes.__getitem__, texts),
        Column("start_ns", Unit.MILLISECONDS, np.array(times).__getitem__),
    )
    return Table(columns, len(names), {"start_ns": 1234})


@pytest.fixture
def view(qtbot, qapp):
    change_appearance("en", "light")
    view = TableView("test")
    view.resize(600, 300)
    view.show_table(table_of(), "caption")
    with qtbot.waitExposed(view):
        view.show()
    wait(qtbot)
    yield view
    delete(view)


def copied(qtbot, view):
    QTest.keyClick(view.grid, Qt.Key.Key_C, Modifier.ControlModifier)
    wait(qtbot)
    return list(csv.reader(QApplication.clipboard().text().splitlines(True), "excel-tab"))


def test_cells_are_exact_and_numbers_stand_to_the_right(view):
    assert rows_of(view)[1:] == [
        ["=SUM(A1)", "-0.000007"],
        ["Alpha", "4,611,686,018,427.387905"],
        ['算子\t"x" y', "1.500000"],
    ]
    assert view.model.headerData(1, Qt.Orientation.Horizontal) == "Start Time (ms)"
    alignment = view.model.data(view.model.index(0, 1), Qt.ItemDataRole.TextAlignmentRole)
    assert alignment & Qt.AlignmentFlag.AlignRight
    assert view.totals.texts == ["Totals", "0.001234"]


def test_sorted_and_filtered_rows_still_lead_to_their_own(qtbot, view):
    chosen = []
    view.row_chosen.connect(chosen.append)
    view.grid.setFocus(Qt.FocusReason.TabFocusReason)
    for column, order in [(0, [1, 2, 0, 3]), (0, [3, 0, 2, 1]), (1, [2, 0, 3, 1])]:
        click_heading(qtbot, view, column)
        assert [name[0] for name in column_of(view, 0)] == [NAMES[n][0] for n in order]
    assert chosen == []
    QTest.keyClicks(view.filter_field, "A")
    wait(qtbot)
    assert column_of(view, 0) == ["Alpha", "beta", "=SUM(A1)"]
    assert (view.status.text(), view.totals.isVisible()) == ("3 of 4 rows", False)
    click_row(qtbot, view, 0)
    QTest.keyClick(view.grid, Qt.Key.Key_Down)
    assert chosen[-2:] == [2, 0]


def test_a_row_of_a_table_that_is_being_replaced_leads_nowhere(qtbot, view):
    view.show_table(table_of(["one"], [1]), "")
    with qtbot.assertNotEmitted(view.row_chosen):
        view.grid.selectRow(3)
    wait(qtbot)
    assert rows_of(view) == [["one", "0.000001"]]


def test_copy_takes_the_chosen_rows_or_all_and_no_formula(qtbot, view):
    assert [row[1] for row in copied(qtbot, view)][2:4] == ["-0.000007", "4611686018427.387905"]
    click_row(qtbot, view, 3)
    click_row(qtbot, view, 1, Modifier.ControlModifier)
    assert copied(qtbot, view) == [
        ["Name", "Start Time (ms)"],
        ["'=SUM(A1)", "-0.000007"],
        [NAMES[3], "1.500000"],
    ]


def test_more_rows_than_a_spreadsheet_holds_are_not_copied(qtbot, view):
    view.show_table(Table((Column("index", Unit.COUNT, abs),), MOST_COPIED_ROWS + 1), "")
    wait(qtbot)
    view.copy()
    assert "Export the table instead" in view.findChild(QMessageBox).text()


def test_export_is_exact_and_in_the_order_shown(qtbot, view, tmp_path):
    click_heading(qtbot, view, 0)
    for name in ("a.csv", "a.json", "absent/a.csv"):
        view.export(tmp_path / name)
        wait(qtbot)
    rows = [{"name": NAMES[n], "start_ns": TIMES[n]} for n in (1, 2, 0, 3)]
    assert json.loads((tmp_path / "a.json").read_bytes()) == rows
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["name", "start_ns"],
            ["'=SUM(A1)", "-7"],
            *([row["name"], str(row["start_ns"])] for row in rows[1:]),
        ]
    assert view.findChild(QMessageBox).text().startswith(f"Cannot save {tmp_path / 'absent'}")
    assert view.export_button.isEnabled()
