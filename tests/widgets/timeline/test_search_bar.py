from tests.traces import complete

EPOCH_US = 1_700_000_000_000_000


def test_search_counts_and_steps_through_all_ranks_in_time_order(user):
    user.open_ranks(
        [complete("MatMul late", 500, 1), complete("matmul early", 9, 1, tid=2)],
        [complete("aten::matmul", 0, 1000), complete("add", 1, 1)],
    )
    user.press("/")
    user.type("MATMUL")
    assert user.timeline.search.count_label.text().strip() == "/ 3"
    visited = []
    for keys in ("Return", "Return", "F3", "Return", "Shift+Return", "Shift+F3"):
        user.press(keys)
        visited.append(user.selected)
    early, late, other = "matmul early", "MatMul late", "aten::matmul"
    assert visited == [early, late, other, early, other, late]
    assert user.timeline.search.position_field.text() == "2"


def test_a_match_is_revealed_from_a_collapsed_lane_out_of_sight(user):
    user.open(
        [complete("op", 0, 10_000, tid=n) for n in range(99)] + [complete("rare", 7000, 1, pid=2)]
    )
    user.state.toggle(user.node("Process 2"))
    user.press("Ctrl+F")
    user.type("rare")
    user.press("Return")
    assert user.canvas.rect().contains(user.point_of("rare"))
    assert user.state.viewport.span_ns == 10_000


def test_an_event_at_time_zero_is_outside_the_first_view_but_can_be_found(user):
    user.open([complete("lost", 0, 5), complete("step", EPOCH_US, 500)])
    assert user.state.viewport.span_ns < 510_000
    user.press("/")
    user.type("lost")
    user.press("Return")
    assert user.view_ns[0] <= 0 < 5000 <= user.view_ns[1]


def test_other_slices_are_dimmed_until_escape(user):
    user.open([complete("wanted", 0, 10), complete("other", 10, 10)])

    def colours():
        return [user.picture().pixel(user.point_of(name)) for name in ("wanted", "other")]

    before, view = colours(), user.view_ns
    user.press("/")
    user.type("wa")  # also keys of the timeline
    assert colours()[0] == before[0]
    assert colours()[1] != before[1]
    assert user.view_ns == view
    user.press("Esc")
    assert colours() == before
