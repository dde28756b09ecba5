import json
import shutil
import threading

import pytest

from lanescope.core.folders import data_folder
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.view import merging, saved
from tests.ascend import hardware, task
from tests.profiles import choose_file, write_hosts
from tests.traces import complete, flow, write_trace


def rank_events(rank):
    tasks = [task(f"op{rank}", 100 * stream, 50, stream) for stream in (2, 3, 4)]
    threads = [complete("host", 10, 900, tid=tid) for tid in range(1, 30)]
    return [*hardware(streams=(2, 3, 4)), *tasks, *threads, *flow(1, 20, 30)]


def open_run(user, count=3):
    user.open_ranks(*map(rank_events, range(count)))


def work(user):
    state, board = user.state, user.state.board
    merged = merging.merge([user.node("Stream 2", 1), user.node("Stream 4", 1)])
    board.pin([user.node("Stream 3", 2), user.node("Stream 3"), merged, user.node("Thread 1", 2)])
    board.hide([user.node("Thread 2")])
    user.node("Process 1", 2).collapsed = True
    state.cards[1].alias = "慢 <b>"
    state.offsets.apply({state.cards[2].root: -70, user.node("Process 1"): 5})
    board.card_filter = set(state.cards[1:])
    board.lane_filter = {"Process 1", "Ascend Hardware"}
    board.hides_python_stacks = True
    state.flows.show({"launch"})
    state.add_marker(100_000, 200_000, "gap")
    state.rebuild()
    state.show_range(150_000, 450_000)
    user.settle()
    state.scroll_to(50)


def facts(user):
    state, board = user.state, user.state.board
    return {
        "pins": [pin.path() for pin in board.pins],
        "rows": [node.path() for node in board.main.nodes],
        "nodes": [(n.path(), n.hidden, n.collapsed, n.offset) for n in board.nodes()],
        "aliases": [card.alias for card in state.cards],
        "markers": [(m.start_ns, m.end_ns, m.name, m.colour) for m in state.markers],
        "choices": (board.lane_filter, board.hides_python_stacks, state.flows.shown),
        "place": (user.view_ns, board.main.scroll),
    }


def reopen(user, *paths):
    user.trigger("close")
    user.drop(*paths)


@pytest.fixture
def arrive(monkeypatch, qtbot):
    """Opens a folder with its ranks arriving one by one. Those left out never do."""
    load, turns = Loading._open_or_build, {}

    def in_turn(self, source, report):
        turns.setdefault(source.path.stem[-1], threading.Event()).wait(20)
        return load(self, source, report)

    def run(user, folder, *order):
        turns.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Loading, "_open_or_build", in_turn)
            patch.setattr("lanescope.core.trace.loading._RANKS_PER_CHILD", 1)
            patch.setattr("lanescope.core.trace.loading._cores", lambda: 8)
            user.drop(folder, wait=False)
            for count, rank in enumerate(order, 1):
                turns.setdefault(str(rank), threading.Event()).set()
                qtbot.waitUntil(lambda count=count: len(user.state.cards) == count)
        if all(turn.is_set() for turn in turns.values()):
            user.settle()

    yield run
    for turn in turns.values():
        turn.set()


def test_everything_comes_back_in_a_new_window_for_a_moved_profile(new_user, tmp_path):
    first = new_user()
    open_run(first)
    work(first)
    made = facts(first)
    assert made["place"] == ((150_000, 450_000), 50)
    first.window.close()
    second = new_user()
    second.drop(shutil.copytree(tmp_path / "run", tmp_path / "moved"))
    assert facts(second) == made
    second.press("Backspace")
    assert second.state.viewport == second.state.camera.whole


def test_ranks_may_arrive_in_any_order_alone_or_not_at_all(user, tmp_path, arrive):
    open_run(user)
    work(user)
    made = facts(user)
    for rank in range(3):
        reopen(user, tmp_path / f"run/rank{rank}.json")
        user.press("W")
        user.press("Backspace")
    user.trigger("close")
    arrive(user, tmp_path / "run", 2, 1, 0)
    assert facts(user) == made
    user.trigger("close")
    arrive(user, tmp_path / "run", 2, 0)
    user.trigger("cancel_loading")
    reopen(user, tmp_path / "run")
    assert facts(user) == made

    reopen(user, tmp_path / "run/rank0.json")
    user.state.show_range(200_000, 300_000)
    reopen(user, tmp_path / "run")
    assert facts(user) == made | {"place": ((200_000, 300_000), 50)}


def test_copies_of_a_rank_and_hosts_keep_their_own_in_any_order(user, tmp_path, arrive):
    user.open_ranks(*[rank_events(0)] * 3)
    user.state.cards[1].alias = "middle"
    for order in [(1, 2, 0), (2, 0, 1)]:
        user.trigger("close")
        arrive(user, tmp_path / "run", *order)
        assert [card.alias for card in user.state.cards] == ["", "middle", ""]
    user.trigger("close")
    arrive(user, write_hosts(tmp_path / "hosts", "a", "a"), 0, 1)
    user.state.toggle(user.state.board.roots[0])
    user.trigger("close")
    arrive(user, tmp_path / "hosts", 1, 0)
    assert user.titles() == ["a"]


def test_ranks_loaded_on_demand_come_back_as_they_were(user, tmp_path):
    def load(rank):
        user.state.load([source for source in user.state.unloaded if source.rank == rank])
        user.settle()

    open_run(user, 17)
    for rank in (9, 5):
        load(rank)
    work(user)
    reopen(user, tmp_path / "run")
    user.state.board.pins.reverse()
    pins = facts(user)["pins"]
    for rank in (10, 11, 12):
        load(rank)
    made = facts(user)
    assert made["pins"] == pins
    reopen(user, tmp_path / "run")
    assert facts(user) == made


def test_an_added_capture_comes_back_until_removed_and_markers_stay_with_their_run(user, tmp_path):
    later = user.open([complete("step", 5000, 100)], "b/rank0.json")
    user.state.add_marker(5_010_000, 5_020_000, "here")
    user.window.open([user.write([complete("step", 1000, 900)], "a/rank0.json")], adds=True)
    user.settle()
    assert user.state.markers[0].start_ns - user.state.origin_ns == 10_000
    user.state.board.pin([user.node("Thread 1")])
    user.state.show_range(1_500_000, 1_800_000)
    user.state.rearrange()
    made = facts(user)
    reopen(user, later)
    assert facts(user) == made
    saved.export_views(tmp_path / "a.lanescope", user.window.workspace.current.keeper.entries())
    assert "rank0.json" not in (tmp_path / "a.lanescope").read_text()
    user.trigger("remove_captures")
    assert len(user.state.cards) == len(user.window.workspace.profiles) == 1
    reopen(user, later)
    assert (len(user.state.cards), user.state.markers[0].start_ns) == (1, 5_010_000)


def test_two_instances_keep_each_others_work(new_user, tmp_path):
    first, second = new_user(), new_user()
    open_run(first, 1)
    first.state.add_marker(1, 1, "dropped")
    first.window.workspace.save()
    second.drop(tmp_path / "run")
    first.state.set_markers([])
    first.state.add_marker(2, 2, "first")
    first.state.flows.show({"launch"})
    second.state.add_marker(3, 3, "second")
    second.state.show_range(20_000, 30_000)
    first.window.close()
    reopen(second, tmp_path / "run")
    assert [marker.name for marker in second.state.markers] == ["first", "second"]
    assert (second.state.flows.shown, second.view_ns) == ({"launch"}, (20_000, 30_000))


def test_it_saves_unasked_and_sets_an_unreadable_file_aside(user, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr("lanescope.widgets.timeline.keeper._SAVE_PAUSE_MS", 50)
    open_run(user, 1)
    user.state.add_marker(1, 1, "kept")
    file = data_folder() / f"views/{user.state.cards[0].fingerprint}.json"
    qtbot.waitUntil(file.exists)
    user.trigger("close")
    damaged = file.read_bytes()[:-2]
    file.write_bytes(damaged)
    user.drop(tmp_path / "run")
    [aside] = file.parent.glob("*.unreadable-*")
    assert (aside.read_bytes(), user.state.markers) == (damaged, [])
    assert str(aside) in user.message


def test_a_failed_save_keeps_the_window_open_once_and_is_tried_again(user):
    open_run(user, 1)
    (data_folder() / "views").touch()
    user.state.add_marker(1, 1, "precious")
    assert not user.window.close()
    assert user.message.startswith(f"Cannot save {data_folder() / 'views'}: ")
    user.window.messages.dismiss()
    assert not user.window.workspace.save()
    assert user.message == ""
    (data_folder() / "views").unlink()
    assert user.window.close()
    [file] = data_folder().glob("views/*.json")
    assert "precious" in file.read_text()


def test_a_colleague_drops_the_view_before_with_or_after_the_profile(user, tmp_path):
    open_run(user)
    work(user)
    made, run, view = facts(user), tmp_path / "run", tmp_path / "ours.lanescope"
    user.trigger("export_view")
    choose_file(user, tmp_path / "ours")
    for drops in ([[run], [view], [view]], [[view, run]], [[view], [run]]):
        user.trigger("close")
        shutil.rmtree(data_folder())
        for paths in drops:
            user.drop(*paths)
            assert ("applies when you open" in user.message) == (not user.state.cards)
        assert facts(user) == made


def test_bad_view_files_are_refused_and_bad_entries_passed_over(user, tmp_path):
    open_run(user, 1)
    before, home, path = facts(user), user.state.cards[0].fingerprint, tmp_path / "a.lanescope"
    good = {"version": 1, "kind": "lanescope-view", "ranks": {}}
    for content, cause in [
        ([], "not a view file"),
        (good | {"kind": "other"}, "not a view file"),
        (good | {"ranks": {"../settings": {}}}, "not a view file"),
        (good | {"ranks": {home: []}}, "not a view file"),
        ({"version": 2, "kind": "lanescope-view"}, "newer version"),
    ]:
        path.write_text(json.dumps(content))
        user.drop(path)
        assert cause in user.message
    assert not list(data_folder().glob("views/*"))
    keys = ["marker a", "view range_ns", "view top", "view ranks", "version"]
    keys += [f'{fact} [null, "card"]' for fact in ("alias", "offset", "pin", "merges", "hidden")]
    for junk in (None, 1.5, [[], {}, None], [float("inf"), 1], {"start_ns": "x"}):
        path.write_text(json.dumps(good | {"ranks": {home: dict.fromkeys(keys, junk)}}))
        user.drop(path)
        assert (user.message, facts(user)) == ("", before)


def test_an_unreadable_file_that_cannot_be_moved_is_not_overwritten(monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = write_trace(data_folder(), b"{damaged", "views/a.json")
    monkeypatch.setattr(type(path), "rename", refuse)
    with pytest.raises(PermissionError):
        saved.save_changes(saved.stored_view("a"), {}, {"key": 1})
    assert path.read_bytes() == b"{damaged"
