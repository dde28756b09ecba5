"""Reads and clicks a table view."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lanescope.widgets.jobs import all_idle
from tests.user import LEFT, PLAIN


def rows_of(view):
    model = view.model
    columns = range(model.columnCount())
    return [[model.index(row, n).data() for n in columns] for row in range(model.rowCount())]


def column_of(view, column):
    return [row[column] for row in rows_of(view)]


def wait(qtbot):
    QApplication.processEvents()
    qtbot.waitUntil(all_idle)


def click_row(qtbot, view, row, modifier=PLAIN):
    index = view.model.index(row, 0)
    view.grid.scrollTo(index)
    QTest.mouseClick(view.grid.viewport(), LEFT, modifier, view.grid.visualRect(index).center())
    wait(qtbot)


def click_heading(qtbot, view, column):
    header = view.grid.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 20, 8)
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, at)
    wait(qtbot)
