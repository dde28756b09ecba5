import random
from collections import defaultdict

import numpy as np
import pytest

from lanescope.core.tables.slice_rows import SliceRows
from lanescope.core.tables.slice_series import extremes, slice_series
from lanescope.core.tables.slice_summary import summarise
from lanescope.core.text import english
from lanescope.core.trace.view.area import Area
from tests.ascend import all_slices, hardware, task
from tests.profiles import board_of
from tests.traces import complete


def random_events(rng):
    """Nested, overlapping and empty slices, some of them Python frames."""
    return [
        complete(
            rng.choice(["a", "B", "算子", ""]),
            rng.randint(1, 300),
            rng.choice([0, 1, 3, 10, 40]),
            pid=rng.randint(1, 2),
            tid=rng.randint(1, 2),
            cat=rng.choice(["op", "op", "python_function"]),
        )
        for _ in range(60)
    ]


@pytest.mark.parametrize("seed", range(4))
def test_the_summary_agrees_with_a_plain_computation(tmp_path, seed):
    rng = random.Random(seed)
    board = board_of(tmp_path, random_events(rng), random_events(rng))
    board.cards[1].root.offset, board.cards[0].root.children[0].offset = 7000, -3000
    nodes = [node for node in board.nodes() if node.has_slices]
    for _ in range(40):
        low, high = sorted(rng.randint(-10, 340) * 1000 for _ in range(2))
        lanes, by_name, busy = rng.sample(nodes, rng.randint(1, 6)), defaultdict(list), set()
        for node in lanes:
            for each in all_slices(node.card.trace):
                start, end = each.start_ns + node.shift, each.end_ns + node.shift
                if each.lane == node.lane and start <= high and end >= low:
                    by_name[each.name].append((node.card.trace.rank, start, each))
                    busy |= set(range(max(start, low), min(end, high), 1000))
        area = Area(low, high, (), tuple(lanes))
        summary = summarise(area, area.slices())
        rows = list(summary.table.cells(None))
        assert summary.busy_ns == 1000 * len(busy)
        assert sorted(row[0] for row in rows) == sorted(by_name)
        assert [row[1] for row in rows] == sorted((row[1] for row in rows), reverse=True)
        assert summary.table.totals.get("count", 0) == sum(map(len, by_name.values()))
        for number, (name, *values) in enumerate(rows):
            durs = [each.dur_ns for *_, each in by_name[name]]
            own, mean = sum(each.self_ns for *_, each in by_name[name]), sum(durs) / len(durs)
            assert values == [sum(durs), own, int(mean + 0.5), max(durs), min(durs), len(durs)]
            instances = SliceRows(summary.instances(number))
            cells = list(instances.table(["rank", "start_ns"], 5, english).cells(None))
            assert cells == sorted((f"Rank {rank}", at - 5) for rank, at, _ in by_name[name])
            for row, (_, start) in enumerate(cells):
                card, index = instances.slice_at(row)
                found = card.trace.slice(index)
                assert found.name == name
                assert found.start_ns + card.node_of(found.lane).shift - 5 == start


def test_rows_name_the_device_that_a_slice_ran_on(tmp_path):
    events = [*hardware(0), *hardware(1), task("a", 1), task("a", 2, device=1)]
    area = Area(0, 10**4, (), tuple(n for n in board_of(tmp_path, events).nodes() if n.has_slices))
    assert list(SliceRows(area.slices()).table(["rank", "lane"], 0, english).cells(None)) == [
        ("Rank 0 · NPU 0", "Stream 2"),
        ("Rank 0 · NPU 1", "Stream 2"),
    ]


def test_only_idle_time_on_the_same_lane_is_a_gap(tmp_path):
    spans = [(1, 10), (2, 2), (6, 2), (11, 1), (15, 1)]
    events = [*(complete("a", *span) for span in spans), complete("a", 13, 1, tid=2)]
    [card] = board_of(tmp_path, events).cards
    chosen = next(each for each in all_slices(card.trace) if each.start_ns == 1000)
    durations, gaps = (slice_series(card, chosen, 1000, of_gaps) for of_gaps in (False, True))
    assert (durations.x.tolist(), durations.mean_ns) == ([0, 1000, 5000, 10_000, 14_000], 3200)
    assert list(gaps.table.cells(None)) == [(1, 11_000, 3000)]
    assert card.trace.slice(int(gaps.ids[0])).start_ns == 11_000


def test_a_thinned_line_keeps_its_peak_and_its_dip():
    rng = np.random.default_rng(0)
    for _ in range(100):
        values, (low, high) = rng.random(3000), (rng.integers(1000), rng.integers(1001, 3001))
        kept = extremes(values, low, high, 50)
        assert len(kept) <= 160
        assert low <= kept[0] and kept[-1] == high - 1
        assert {values[low:high].max(), values[low:high].min()} <= set(values[kept])
