import json

from PySide6.QtCore import QPoint

from lanescope.widgets.appearance import change_appearance
from tests.profiles import choose_file
from tests.traces import complete
from tests.widgets.tables.hands import click_heading, click_row, column_of, rows_of

STEP = [
    complete("step", 1000, 4000),
    complete("mul", 1000, 1000),
    complete("mul", 3000, 2000),
    complete("tail", 9000, 2000),
]


def test_an_area_is_summed_and_an_instance_is_revealed(user, qtbot, tmp_path):
    user.open(STEP)
    names, instances = user.window.slice_list.names, user.window.slice_list.instances
    user.press("Ctrl+A")
    assert names.isVisible()
    assert rows_of(names)[:2] == [
        ["step", "4.000000", "1.000000", "4.000000", "4.000000", "4.000000", "1"],
        ["mul", "3.000000", "3.000000", "1.500000", "2.000000", "1.000000", "2"],
    ]
    totals = ["9.000000", "6.000000", "2.250000", "4.000000", "1.000000", "4"]
    assert names.totals.texts[1:] == totals
    assert names.caption.text() == "Busy 6 ms of 10 ms (60.0%)"
    click_heading(qtbot, names, 0)
    click_row(qtbot, names, 0)
    assert rows_of(instances) == [["1", "0.000000", "1,000,000"], ["2", "2.000000", "2,000,000"]]
    click_row(qtbot, instances, 1)
    assert user.state.selection.slice == user.find("mul", 1)[1]
    change_appearance(theme="dark")
    user.settle()
    assert (names.grid.currentIndex().row(), len(rows_of(instances))) == (0, 2)
    user.click(names.export_button)
    choose_file(user, tmp_path / "list.json")
    first = json.loads((tmp_path / "list.json").read_bytes())[0]
    assert (first["name"], first["total_ns"], first["count"]) == ("mul", 3_000_000, 2)

    idle = QPoint(int(user.state.x_of(6_000_000)), user.point_of("step").y())
    user.drag(idle, idle + QPoint(30, 0))
    assert names.hint.text() == "No slice touches the selected area."


def test_a_time_range_covers_every_card_and_follows_offsets(user, qtbot):
    user.open_ranks(STEP, [complete("mul", 500, 500), complete("mul", 5001, 10)])
    names, instances = user.window.slice_list.names, user.window.slice_list.instances
    user.select("step")
    user.trigger("analyse_slice")
    assert names.caption.text().startswith("Time Filter")
    assert [(row[0], row[-1]) for row in rows_of(names)] == [("step", "1"), ("mul", "3")]
    user.state.offsets.apply({user.state.cards[1].root: 1000})
    user.state.retime()
    user.settle()
    click_row(qtbot, names, 1)
    assert column_of(instances, 3) == ["Rank 0", "Rank 0", "Rank 1"]
    assert rows_of(instances)[2][1:3] == ["4.500000", "10,000"]
    user.trigger("end_analysis")
    assert rows_of(names) == []
