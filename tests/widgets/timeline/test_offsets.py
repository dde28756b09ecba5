from lanescope.widgets.timeline.header_painting import buttons_of
from tests.ascend import HCCL, PYTHON, hardware, process, task
from tests.databases import call, write_profile
from tests.traces import complete


def rank(start=0, syncs=((200, 50), (600, 100))):
    return [
        *process(PYTHON, "Python", "CPU"),
        complete("op", start, 100, pid=PYTHON),
        complete("sync", start + 110, 20, pid=PYTHON),
        *hardware(),
        *(task("sync", start + at, dur) for at, dur in syncs),
        *process(HCCL, "HCCL"),
        complete("send", start + 400, 50, pid=HCCL),
    ]


def offsets(user, card=0):
    """In µs, where there is one."""
    nodes = user.state.cards[card].root.walk()
    return {node.title(): node.offset / 1000 for node in nodes if node.offset}


def test_an_offset_moves_left_and_leaves_raw_times(user):
    user.open_ranks(rank(), rank(300))
    user.select("op", card=1)
    assert "Start\n300 µs" in user.detail
    user.choose(user.lane_menu("Rank 1", 1), "offset")
    user.answer("1x00000")
    for line in ("Start\n200 µs", "Raw Start\n300000 ns", "Wall Duration\n100 µs"):
        assert line in user.detail
    headers, placed = user.timeline.headers, user.state.board.find(user.node("HCCL", 1))
    user.click(headers, buttons_of(user.state, placed, headers.width())["offset"].center())
    user.click_button("Align to Start")
    user.answer()
    assert offsets(user, 1) == {"Rank 1": 100, "HCCL": 600}
    user.press("Ctrl+Z")
    assert offsets(user, 1) == {"Rank 1": 100}
    user.choose(user.lane_menu("Rank 1", 1), "undo_offset")
    assert offsets(user, 1) == {}
    user.press("Ctrl+Shift+Z")
    assert offsets(user, 1) == {"Rank 1": 100}
    user.choose(user.lane_menu("Rank 1", 1), "redo_offset")
    assert offsets(user, 1) == {"Rank 1": 100, "HCCL": 600}


def test_the_largest_offsets_still_draw(user):
    user.open_ranks(rank(), rank())
    for title, text in (("Rank 1", "9" * 19), ("Python", "9" * 19), ("HCCL", "-" + "9" * 19)):
        user.choose(user.lane_menu(title, 1), "offset")
        user.answer(text)
        assert not user.picture().isNull()
    user.press("Ctrl+A")
    assert len(user.boxed) == 10


def test_l_and_r_move_the_device_to_the_base_slice(user):
    user.open(rank())
    whole = user.view_ns
    user.choose(user.slice_menu("op"), "set_base")
    user.select("sync")
    user.press("L")
    assert offsets(user) == {}
    user.select("sync", 1)
    user.press("L")
    assert offsets(user) == {"Ascend Hardware": 200, "HCCL": 200}
    user.press("R")
    assert offsets(user) == {"Ascend Hardware": 150, "HCCL": 150}
    user.choose(user.slice_menu("send"), "set_base")
    user.choose(user.slice_menu("sync", 2), "base_left")
    assert offsets(user) == {"Ascend Hardware": 350, "HCCL": 150}
    user.choose(user.slice_menu("sync", 2), "base_right")
    user.choose(user.slice_menu("op"), "clear_base")
    user.press("L")
    assert offsets(user) == {"Ascend Hardware": 400, "HCCL": 150}
    user.choose(user.slice_menu("op"), "set_base")
    user.press("F")
    user.choose(user.slice_menu("op"), "reset_offsets")
    assert (offsets(user), user.state.base, user.view_ns) == ({}, None, whole)


def test_time_alignment_matches_the_kth_slice_on_the_same_side(user):
    user.open_ranks(rank(), rank(30, ((200, 50), (640, 20))), rank(0, ((200, 50),)))
    user.choose(user.slice_menu("sync", 2), "align_left")
    assert [offsets(user, card) for card in range(3)] == [{}, {"Rank 1": 70}, {}]
    assert user.message == "These have too few slices named sync, and were not moved: Rank 2"
    user.choose(user.slice_menu("sync", 2), "align_right")
    assert offsets(user, 1) == {"Rank 1": -10}
    user.choose(user.slice_menu("sync"), "align_left")
    assert offsets(user, 1) == {"Rank 1": 30}
    user.press("Ctrl+Z")
    assert offsets(user, 1) == {"Rank 1": -10}


def test_ranks_keep_their_clock_and_separate_runs_start_at_0(user):
    for run, start in (("a", 1000), ("b", 9_000_000)):
        for number in (0, 1):
            content = {"traceEvents": [complete("op", start + 40 * number, 100)]}
            user.write(content | {"distributedInfo": {"rank": number}}, f"{run}/{number}.json")
    user.drop(user.folder / "a", user.folder / "b")
    starts = [card.extent[0] - user.state.origin_ns for card in user.state.cards]
    assert starts == [0, 0, 40_000, 40_000]


def test_a_rank_goes_with_the_run_that_it_overlaps(user):
    for name, rank, start in (("a", 1, 1000), ("b", 0, 9_000_000), ("c", 1, 9_000_040)):
        content = {"traceEvents": [complete("op", start, 100)], "distributedInfo": {"rank": rank}}
        user.write(content, f"runs/{name}.json")
    user.drop(user.folder / "runs")
    starts = [card.extent[0] - user.state.origin_ns for card in user.state.cards]
    assert starts == [0, 0, 40_000]


def test_a_capture_without_a_host_repeats_the_rank_of_one_that_names_it(user):
    content = {"traceEvents": [complete("op", 1, 100)], "distributedInfo": {"rank": 0}}
    user.write(content, "runs/text.json")
    write_profile(
        user.folder / "runs/ascend_pytorch_profiler_0.db",
        CANN_API=[call("launch", 9 * 10**12, 9 * 10**12 + 5)],
        HOST_INFO=[{"hostName": "a", "hostUid": "1"}],
    )
    user.drop(user.folder / "runs/text.json", user.folder / "runs/ascend_pytorch_profiler_0.db")
    assert [card.extent[0] - user.state.origin_ns for card in user.state.cards] == [0, 0]
