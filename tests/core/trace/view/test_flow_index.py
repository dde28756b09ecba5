import random

import numpy as np

from lanescope.core.trace.view.flow_index import FlowIndex, categories_of
from tests.traces import complete, flow, index_here, write_trace


def indexed(tmp_path, flows):
    events = [complete("lane", 0, 10**7, tid=tid) for tid in (1, 2, 3)]
    events += [each for number, args in enumerate(flows) for each in flow(number, *args)]
    trace = index_here(write_trace(tmp_path, events))
    return trace, FlowIndex(trace)


def marked(trace, *tids):
    return np.array([lane.tid in tids for lane in trace.lanes] + [False], np.uint8)


def times(flows):
    return sorted(
        (start // 1000, end // 1000) for start, end in flows[["from_time", "to_time"]].tolist()
    )


def test_with_room_for_all_it_finds_exactly_the_flows_that_cross_the_view(tmp_path):
    chance = random.Random(0)
    starts = [chance.randrange(10**5, 10**6) for _ in range(400)]
    flows = [
        (start, start + chance.choice((-1, 1, 1)) * int(10 ** (5 * chance.random())), 1, *rest)
        for start in starts
        for rest in [(chance.choice((2, 3)), chance.choice("ab"))]
    ]
    trace, index = indexed(tmp_path, flows)
    assert categories_of(trace) == {"a", "b"}
    for low in starts[:30]:
        high = low + int(10 ** (6 * chance.random()))
        found = index.in_view({"a"}, low * 1000, high * 1000, marked(trace, "2"), 10**4)
        assert times(found) == sorted(
            (start, end)
            for start, end, _, tid, cat in flows
            if (tid, cat) == (2, "a") and min(start, end) <= high and max(start, end) >= low
        )


def test_a_burst_is_thinned_and_a_lone_flow_beside_it_stays(tmp_path):
    trace, index = indexed(tmp_path, [(n, n + 5) for n in range(5000)] + [(900_000, 900_005)])
    found = times(index.in_view({"launch"}, 0, 10**9, marked(trace, "1"), 100))
    assert len(found) <= 101
    assert found[0] == (0, 5)
    assert found[-1] == (900_000, 900_005)


def test_the_same_flows_stay_on_screen_during_a_pan(tmp_path):
    trace, index = indexed(tmp_path, [(n * 10, n * 10 + 5) for n in range(5000)])
    before, after = (
        times(index.in_view({"launch"}, start, start + 30 * 10**6, marked(trace, "2"), 100))
        for start in (10**6, 2_345_678)
    )
    assert 40 <= len(before) <= 101
    assert {each for each in before if each[0] > 3000} <= set(after)
