from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from lanescope.widgets.multi_select import MultiSelect
from tests.ascend import hardware, task
from tests.traces import complete

RANK = [complete("op", 0, 9), *hardware(streams=(2, 3)), task("a", 1), task("b", 2, stream=3)]


def open_filters(user):
    user.click(user.timeline.buttons["filter"])
    return user.popup.findChildren(MultiSelect)


def test_both_filters_must_match_and_an_empty_one_filters_nothing(user):
    user.open_ranks(RANK, RANK)
    everything = user.titles()
    cards, lanes = open_filters(user)
    user.click_row(cards.list, "Rank 1")
    assert user.titles() == everything[len(everything) // 2 :]
    user.click(lanes.field)
    user.type("STREAM")
    user.click(lanes.all_button)
    assert user.titles() == ["Rank 1", "Ascend Hardware", "Stream 2", "Stream 3"]
    user.click_row(lanes.list, "Stream 2")
    user.click(cards.none_button)
    assert user.titles()[::3] == ["Rank 0", "Rank 1"]
    assert user.titles()[2::3] == ["Stream 3", "Stream 3"]
    user.press("Esc")
    assert user.timeline.buttons["filter"].isChecked()
    user.click(open_filters(user)[1].none_button)
    user.press("Esc")
    assert (user.titles(), user.timeline.buttons["filter"].isChecked()) == (everything, False)


def test_the_box_and_the_space_key_tick_and_untick(user):
    user.open_ranks(RANK, RANK)
    cards = open_filters(user)[0]
    box = QPoint(10, cards.list.visualItemRect(cards.items[1]).center().y())
    for wanted in ({user.state.cards[1]}, set()):
        user.click(cards.list.viewport(), box)
        assert user.state.board.card_filter == wanted
    user.press("Space")
    assert user.state.board.card_filter == {user.state.cards[1]}
    user.press("Esc")


def test_pins_outlast_a_filter_and_find_lane_gets_past_it(user):
    user.open_ranks(RANK, RANK)
    user.choose(user.lane_menu("Ascend Hardware"), "pin")
    cards, lanes = open_filters(user)
    user.click_row(cards.list, "Rank 1")
    user.click_row(lanes.list, "Stream 2")
    user.press("Esc")
    pinned = ["Ascend Hardware", "Stream 2", "Stream 3"]
    assert user.titles() == [*pinned, "Rank 1", "Ascend Hardware", "Stream 2"]
    user.press("Ctrl+P")
    user.type("process")
    user.click_row(user.popup.list, "Rank 1 › Process 1")
    assert "Process 1" in user.titles()


def test_filters_that_leave_nothing_say_so_and_names_in_dialogs_stay_text(user):
    user.open(RANK, "<img src=x>.json")
    user.choose(user.lane_menu("Process 1"), "alias")
    [label] = [each for each in user.dialog.findChildren(QLabel) if "<img" in each.text()]
    assert label.textFormat() == Qt.TextFormat.PlainText
    user.answer("a&b")
    user.state.board.lane_filter = {"of another profile"}
    user.state.rearrange()
    assert "No lane matches the filters" in user.canvas.next_frame().texts
