import json

import pytest

from lanescope.app.cli import run
from lanescope.app.docks import OPERATOR_DOCKS
from lanescope.core.notebook import list_tables, read_table
from tests.operators import ROOFLINE, TRACE, info, record, write_operator
from tests.traces import complete

ROOF = {"bw_name": "GM", "bw": 1, "computility_name": "Vec", "computility": 4, "point": [1, 0.5]}
ROOFS = record(ROOFLINE, {"multiple_rooflines": [{"title": "GM/L2", "rooflines": [ROOF]}]})


@pytest.fixture
def launches(tmp_path):
    folder = tmp_path / "OPPROF_1"
    write_operator(folder / "add/0/visualize_data.bin", info(), ROOFS)
    write_operator(folder / "add/1/visualize_data.bin", info(duration=3.5))
    write_operator(folder / "mm/0/visualize_data.bin", info("mm", "cube"))
    return folder


@pytest.fixture
def lanescope(capsys):
    def call(*arguments):
        status = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else err

    return call


def open_docks(user):
    return {name for name, dock in user.window.docks.by_name.items() if not dock.isHidden()}


def click_item(user, text):
    explorer, top = user.window.explorer, user.window.explorer.topLevelItem(0)
    [item] = (top.child(n) for n in range(top.childCount()) if top.child(n).text(0) == text)
    user.click(explorer.viewport(), explorer.visualItemRect(item).center())
    user.settle()


def test_info_lists_each_launch(lanescope, launches):
    report = lanescope("info", launches, "--json")
    found = [(each["title"], each["duration_us"], each["sections"]) for each in report["operators"]]
    assert report["kind"] == "operator"
    assert found[:2] == [("add #0", 5, ["info", "roofline"]), ("add #1", 3.5, ["info"])]


def test_tables_cover_every_launch_or_compare_two(lanescope, launches):
    rows = lanescope("table", launches, "operator-info", "--format", "json")
    assert [row["operator"] for row in rows] == ["add #0", "add #1", "mm #0"]
    pair = launches / "add/1", "operator-info", "--baseline", launches / "add/0"
    [row] = lanescope("table", *pair, "--format", "json")
    assert (row["baseline_duration_us"], row["difference_duration_us"]) == (5, -1.5)
    frame = read_table(launches / "add/1", "operator-info", baseline=launches / "add/0")
    assert frame["difference_duration_us"].tolist() == [-1.5]
    query = "select duration_us from operator_info"
    assert lanescope("sql", launches / "add/1", query, "--format", "json") == [{"duration_us": 3.5}]
    assert "roofline" in set(list_tables(launches / "add/0")) - set(list_tables(launches / "mm"))


def test_what_cannot_be_compared_or_given_is_refused(lanescope, launches):
    add = launches / "add/0"
    for arguments, cause in (
        (("table", add, "operator-info", "--baseline", launches / "mm"), "is a cube operator"),
        (("table", add, "operator-info", "--baseline", launches), "it holds 3 operators"),
        (("table", add, "roofline", "--chip", "H100"), "no chip H100"),
        (("table", add, "roofline", "--rank", 0), "takes no rank"),
        (("table", add, "kernels"), "those that apply are: operator-info"),
    ):
        assert cause in lanescope(*arguments)


def test_a_table_that_a_cut_has_cost_says_so(lanescope, tmp_path):
    path = write_operator(tmp_path / "a.bin", info(), ROOFS[:-20])
    assert "the file ends inside this section" in lanescope("table", path, "roofline")


def test_only_the_docks_that_apply_are_shown_and_none_that_was_closed(user, launches):
    user.drop(launches)
    assert open_docks(user) == {"explorer", "operator_info", "roofline"}
    click_item(user, "add #1")
    panel = user.window.operator_docks.panels["roofline"]
    assert panel.hint.isVisible()
    assert not user.window.action_table["dock_occupancy"].isVisible()
    click_item(user, "add #0")
    assert panel.is_in_sight
    assert not panel.hint.isVisible()

    user.trigger("dock_operator_info")
    user.open([complete("a", 1, 1)])
    workspace = user.window.workspace
    for profile in [*workspace.profiles] * 2:
        workspace.show(profile)
        user.settle()
        wanted = {"roofline"} if profile.operators else {"timeline", "detail"}
        assert open_docks(user) == {"explorer", *wanted}


def test_namesakes_that_were_opened_apart_show_their_folders(user):
    for side in ("before", "after"):
        user.drop(write_operator(user.folder / side / "visualize_data.bin", info("add")))
    texts = [user.window.explorer.topLevelItem(n).child(0).text(0) for n in range(2)]
    assert texts == ["add (before)", "add (after)"]


def test_a_baseline_is_marked_and_goes_with_its_profile(user, launches):
    user.drop(launches / "add/0")
    user.trigger("set_baseline")
    user.drop(launches / "add/1")
    operators, workspace = user.window.operators, user.window.workspace
    assert operators.request.baseline.info.duration_us == 5
    assert user.window.explorer.topLevelItem(0).child(0).text(0) == "add #0 (baseline)"
    user.trigger("clear_baseline")
    assert operators.baseline is None
    operators.set_baseline(workspace.profiles[0].operators[0])
    workspace.close(workspace.profiles[0])
    assert operators.baseline is None


def test_an_embedded_trace_is_a_timeline_beside_its_operator(user):
    trace = record(TRACE, {"traceEvents": [complete("MOV", 1, 2, pid="core0", tid="MTE2")]})
    user.drop(write_operator(user.folder / "any.dat", info(), trace))
    assert "operator_info" in open_docks(user)
    click_item(user, "any.dat")
    assert open_docks(user).isdisjoint(OPERATOR_DOCKS)
    user.select("MOV")
    assert user.selected == "MOV"
    click_item(user, user.window.workspace.current.operators[0].source.title)
    assert open_docks(user) == {"explorer", "operator_info", "roofline"}


def test_each_kind_keeps_its_own_arrangement(new_user, launches):
    first = new_user()
    first.open([complete("a", 1, 1)])
    first.trigger("dock_detail")
    first.drop(launches)
    first.window.docks.by_name["operator_info"].setFloating(True)
    first.window.close()
    second = new_user()
    second.drop(launches)
    assert second.window.docks.by_name["operator_info"].isFloating()
    second.open([complete("a", 1, 1)])
    assert open_docks(second) == {"explorer", "timeline"}
