from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.profiles import write_hosts
from tests.widgets.tables.hands import click_heading, click_row, column_of, rows_of


def test_matches_are_listed_by_host_and_rank_and_lead_to_the_timeline(user, qtbot, tmp_path):
    user.drop(write_hosts(tmp_path / "run", "left", "left", "right"))
    user.press("/")
    user.type("laun")
    user.trigger("show_find")
    find, table = user.window.find_panel, user.window.find_panel.table
    assert column_of(table, 3) == ["Rank 0", *["Rank 1"] * 2, *["Rank 2"] * 3]
    assert rows_of(table)[2][:3] == ["launch", "0.000010", "5"]
    click_heading(qtbot, table, 1)
    click_row(qtbot, table, 0)
    assert user.state.selection.slice == user.find("launch", 2, card=2)[1]

    for box, expected in [(find.hosts, {"Rank 0", "Rank 1"}), (find.ranks, {"Rank 0"})]:
        QTest.keyClick(box, Qt.Key.Key_Down)
        user.settle()
        assert set(column_of(table, 3)) == expected
    user.timeline.search.field.setText("launch")
    user.settle()
    assert (find.hosts.currentText(), find.ranks.currentText()) == ("left", "Rank 0 (1)")
    user.timeline.search.field.setText("absent")
    user.settle()
    assert (rows_of(table), table.hint.text()) == ([], "No matches")
