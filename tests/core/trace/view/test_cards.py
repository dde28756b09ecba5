from tests.core.trace.view.boards import board_of, card_of
from tests.traces import complete

DEEP = [complete("call", depth, 200 - 2 * depth) for depth in range(60)]


def test_a_deep_thread_starts_collapsed_unless_it_is_the_only_one(tmp_path):
    alone = card_of(tmp_path, DEEP, "a.json")
    among = card_of(tmp_path, [*DEEP, complete("other", 1, 1, tid=2)], "b.json")
    assert [board_of(card).rows[2].collapsed for card in (alone, among)] == [False, True]
