import random

import numpy as np
import pytest

from lanescope.core.analysis.dispatch.containment import around, inside, outermost
from lanescope.core.trace.schema import NONE
from tests.ascend import all_slices
from tests.traces import complete, index_here, write_trace


def contains(outer, inner):
    is_on_thread = outer.lane.tid == inner.lane.tid
    return is_on_thread and outer.start_ns <= inner.start_ns and inner.end_ns <= outer.end_ns


def ids(slices):
    return np.array([each.id for each in slices], np.int32)


@pytest.fixture(params=range(4))
def tangle(request, tmp_path):
    """Few distinct times, so that slices cross, touch and tie."""
    pick = random.Random(request.param).randrange
    events = [
        complete("x", 1 + pick(60), pick(12), pid=pid, tid=pick(3))
        for pid in (1, 2)
        for _ in range(30 * (1 + request.param))
    ]
    trace = index_here(write_trace(tmp_path, events))
    return trace, *([each for each in all_slices(trace) if each.lane.pid == pid] for pid in "12")


def test_around_is_the_shortest_and_then_the_latest(tangle):
    trace, outers, inners = tangle

    def plainly(inner):
        fitting = [each for each in outers if contains(each, inner)]
        best = min(fitting, key=lambda each: (each.dur_ns, -each.start_ns, -each.id), default=None)
        return best.id if best else NONE

    found = around(trace, ids(outers), np.append(ids(inners[::-1]), NONE))
    assert found.tolist() == [*map(plainly, inners[::-1]), NONE]
    assert set(around(trace, ids([]), ids(inners))) == {NONE}


def test_inside_gives_every_pair(tangle):
    trace, outers, inners = tangle
    pairs = [(a.id, b.id) for a in outers for b in inners if contains(a, b)]
    assert sorted(zip(*inside(trace, ids(outers), ids(inners)), strict=True)) == pairs


def test_outermost_keeps_one_of_equal_slices(tangle):
    trace, slices, _ = tangle
    kept = [
        each.id
        for each in slices
        if not any(
            contains(other, each) and (other.id < each.id or not contains(each, other))
            for other in slices
        )
    ]
    assert sorted(outermost(trace, ids(slices)).ids) == kept
