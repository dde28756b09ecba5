import psutil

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


def count(user):
    return user.timeline.search.count_label.text().strip()


def test_the_options_narrow_and_widen_and_a_number_can_be_typed(user):
    names = ["Add", "add", "addmm", "other"]
    user.open([complete(name, 10 * n, 9, args={"op": "add"}) for n, name in enumerate(names)])
    user.press("/")
    user.type("add")
    for option, expected in [("match_case", "/ 2"), ("whole_name", "/ 1"), ("in_args", "/ 4")]:
        user.trigger(f"search_{option}")
        assert count(user) == expected
    for typed, name in [("3", "addmm"), ("99", "other")]:
        user.timeline.search.position_field.setFocus()
        user.timeline.search.position_field.selectAll()
        user.type(typed)
        user.press("Return")
        assert user.selected == name


def test_a_lock_or_a_time_range_confines_it_and_the_rest_can_be_hidden(user):
    ops = [complete("op", start, 10, tid=tid) for start in (1, 50) for tid in (1, 2)]
    user.open([*ops, complete("other", 20, 20)])
    user.press("/")
    user.type("op")
    user.trigger("search_hides_others")
    picture = user.picture()
    empty = picture.pixel(5, picture.height() - 5)
    assert picture.pixel(user.point_of("other")) == empty != picture.pixel(user.point_of("op"))
    user.state.selection.select_area(user.state.area(0, 30_000, [user.node("Thread 1")]))
    for action, total in [("lock", 1), ("unlock", 4), ("analyse_area", 2), ("end_analysis", 4)]:
        user.trigger(action)
        assert count(user) == f"/ {total}"


def test_a_bad_pattern_says_so_and_an_endless_one_can_be_left(user, qtbot):
    def workers():
        children = psutil.Process().children()
        return [
            c for c in children if c.status() != "zombie" and "search_worker" in str(c.cmdline())
        ]

    def start_endless():
        field.setText("(a+)+$")
        qtbot.waitUntil(lambda: bool(workers()))
        assert count(user) == "Searching…"

    user.open([complete("a" * 60 + "!", 1, 1)])
    field = user.timeline.search.field
    user.trigger("search_is_regex")
    user.press("/")
    user.type("(a")
    assert count(user) == "Not a valid regular expression"
    start_endless()
    user.type("|(")
    assert not workers()
    start_endless()
    user.press("Ctrl+W")
    qtbot.waitUntil(lambda: not workers())
