import math
from itertools import pairwise

import numpy as np
import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.training.media.rebinning import bin_count, rebinned
from lanescope.core.training.media.ridges import EVEN_RIDGES, RidgeReader
from lanescope.core.training.model import Histogram, Payloads


def histogram(values, buckets=7, nan=0):
    counts, edges = np.histogram(values, buckets)
    ends = min(values), max(values)
    return Histogram(edges[:-1], np.diff(edges), counts, len(values) + nan, *ends, sum(values), nan)


def series_of(count, load):
    return Payloads(np.arange(count) * 10, np.arange(count) + 1e9, load)


def read_all(reader, series, span):
    while (ridges := reader.read(series, span, 0.001)).unread:
        pass
    return ridges


def test_the_number_of_bins_follows_the_number_of_values():
    counts = {0: 1, 1: 2, 5: 2, 6: 3, 10: 3, 11: 3, 21: 4, 280: 29, 281: 30, 10**9: 30}
    assert {values: bin_count(values) for values in counts} == counts


def test_counts_are_shared_out_by_overlap():
    rng = np.random.default_rng(3)
    steps = [histogram(rng.normal(n, n + 1, 40 * n + 9), rng.integers(1, 90)) for n in range(9)]
    edges, rows = rebinned(steps)
    assert (edges[0], edges[-1]) == (min(s.minimum for s in steps), max(s.maximum for s in steps))
    for step, row in zip(steps, rows, strict=True):
        plain = [
            sum(
                count * max(min(high, left + width) - max(low, left), 0) / width
                for left, width, count in zip(*step[:3], strict=True)
            )
            for low, high in pairwise(edges)
        ]
        assert row == pytest.approx(plain, abs=1e-9)


def test_constant_empty_and_zero_width_steps():
    nothing = Histogram(*np.empty((3, 0)), 3, 0.0, 0.0, 0.0, nan=3)
    edges, rows = rebinned([histogram([2.0] * 9, 3), nothing])
    assert (edges[0], edges[-1], rows.tolist()) == (1.5, 2.5, [[0, 9, 0], [0, 0, 0]])
    points = Histogram(np.array([0.0, 1, 3]), np.zeros(3), np.array([1, 2, 4]), 7, 0, 3, 14)
    assert rebinned([points])[1].tolist() == [[1, 2, 4]]
    assert rebinned([nothing])[1].tolist() == [[0, 0]]


def test_weights_that_start_at_zero_stay_there_on_a_narrow_grid():
    _, rows = rebinned([histogram([0.0] * 9, 3), histogram([-0.01, 0.01])])
    assert rows[0].tolist() == [0, 9, 0]


@pytest.mark.filterwarnings("error")
def test_nonsense_in_a_histogram_gives_a_finite_grid():
    rng, odd = np.random.default_rng(4), [math.nan, math.inf, -math.inf, 1e308, -1e308, 0, 1, -1]
    for _ in range(300):
        lefts, widths = rng.choice(odd, (2, 4))
        counts = rng.integers(-1, 5, 4)
        edges, rows = rebinned([Histogram(lefts, widths, counts, 20, *rng.choice(odd, 3))])
        assert np.isfinite([*edges, *rows[0]]).all()
        assert (np.diff(edges) > 0).all()


def test_a_long_series_is_thinned_but_keeps_its_blow_ups():
    loads, plain = [], histogram([0, 1])
    special = {333: histogram([0, 99]), 555: histogram([-9, 1]), 777: histogram([0, 1], nan=1)}

    def load(at):
        loads.append(at)
        if at == 5:
            raise RefusedError("log", "missing")
        return special.get(at, plain)

    reader = RidgeReader()
    ridges = read_all(reader, series_of(1000, load), range(1000))
    assert {0, 3330, 5550, 7770, 9990} <= set(ridges.steps)
    assert EVEN_RIDGES / 2 <= len(ridges.steps) <= EVEN_RIDGES + 5
    assert (ridges.edges[0], ridges.edges[-1], ridges.invalid, len(ridges.refusals)) == (
        -9,
        99,
        1,
        1,
    )

    loads.clear()
    grown = series_of(1002, load)
    assert read_all(reader, grown, range(1002)).steps[-1] == 10010
    assert sorted(loads) == [5, 1000, 1001]
    narrow = read_all(reader, grown, range(100, 140))
    assert (narrow.steps.tolist(), narrow.start) == (list(range(1000, 1400, 10)), 1e9)
