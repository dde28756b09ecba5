import json

import pytest
from PySide6.QtWidgets import QLabel

from lanescope.core.demo.model import SMALL_MODEL
from lanescope.core.demo.rank import START_NS
from lanescope.core.demo.scenario import ClockSkew, Scenario
from lanescope.core.demo.writer import write_scenario
from tests.ftrace import random_events, spelled
from tests.widgets.cluster.hands import WRITERS, indexed, open_job


def align(user):
    """Gives what the dialog says."""
    user.choose(user.bar_menu("align"), "align_clocks")
    said = " ".join(label.text() for label in user.dialog.findChildren(QLabel))
    user.click_button("OK")
    return said


def offsets(user):
    return {card.trace.rank: card.root.offset for card in user.state.cards}


def skews(scenario):
    planted = {rank: scenario.clock_offset_ns(rank) for rank in range(scenario.ranks)}
    return pytest.approx({rank: each - planted[0] for rank, each in planted.items()}, abs=20_000)


@pytest.mark.parametrize("platform", WRITERS)
def test_one_step_aligns_all_ranks_also_those_that_load_later(user, monkeypatch, platform):
    monkeypatch.setattr("lanescope.app.opening.EAGER_RANKS", 1)
    scenario = open_job(user, (ClockSkew, ClockSkew), platform)
    assert "Remaining error: typically" in align(user)
    user.trigger("load_all")
    assert offsets(user) == skews(scenario)
    user.trigger("undo_offset")
    assert not any(offsets(user).values()) and not user.state.offsets.undoable
    user.trigger("redo_offset")
    assert offsets(user) == skews(scenario)


@pytest.mark.parametrize("way_back", ["undo_offset", "reset_offsets"])
def test_a_rank_that_loads_after_the_way_back_is_not_moved(user, monkeypatch, way_back):
    monkeypatch.setattr("lanescope.app.opening.EAGER_RANKS", 1)
    scenario = open_job(user, (ClockSkew, ClockSkew), "gpu")
    align(user)
    user.trigger(way_back)
    user.trigger("load_all")
    assert not any(offsets(user).values())
    user.trigger("redo_offset" if way_back == "undo_offset" else "undo_offset")
    assert offsets(user) == skews(scenario)


def test_offsets_set_by_hand_are_named_and_come_back(user, monkeypatch):
    scenario = open_job(user, ClockSkew, "gpu")
    own = {card.root: 1000 + card.trace.rank for card in user.state.cards[::3]}
    user.state.offsets.apply(own)
    assert "offsets that you had set (2)" in align(user)
    assert "you had set" not in align(user)
    user.trigger("undo_offset")
    user.trigger("undo_offset")
    user.trigger("close")

    monkeypatch.setattr("lanescope.app.opening.EAGER_RANKS", 1)
    user.drop(user.folder / "job")
    align(user)
    user.trigger("load_all")
    assert offsets(user) == skews(scenario)
    assert "offsets that you had set (1)" in user.message
    user.trigger("undo_offset")
    assert offsets(user) == {0: 1000, 1: 0, 2: 0, 3: 1003}


def test_ranks_with_different_base_times_meet(user):
    open_job(user, platform="gpu", ranks=2)
    path = user.folder / "job/rank-1.pt.trace.json"
    content = json.loads(path.read_text())
    content["baseTimeNanoseconds"] += 7 * 10**9
    path.write_text(json.dumps(content))
    user.drop(indexed(user.folder / "job"))
    align(user)
    first, second = (card.extent[0] for card in user.state.cards)
    assert abs(first - second) < 10**6


def test_ftrace_moves_with_the_rank_of_its_host(user):
    scenario = Scenario(2, faults=(ClockSkew(1, 5 * 10**9),), model=SMALL_MODEL)
    host = write_scenario(user.folder / "job", scenario) / "rank1_ascend_pt/PROF_1/host"
    host.mkdir(parents=True)
    start = {"collectionTimeBegin": START_NS // 1000, "clockMonotonicRaw": 10**9}
    (host / "start_info").write_text(json.dumps(start))
    (user.folder / "trace.txt").write_bytes(spelled(random_events(0)))
    user.drop(indexed(user.folder / "job"), user.folder / "trace.txt")
    assert "Left as they are" not in align(user)
    moved = offsets(user)
    assert moved[None] == moved[1] == pytest.approx(5 * 10**9, abs=20_000)


def test_ranks_without_collectives_stay(user):
    events = [{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 5}]
    user.open_ranks(events, events)
    user.trigger("align_clocks")
    assert "cannot be aligned" in user.message and not user.state.offsets.undoable
