import numpy as np

from lanescope.core.roofline.chart import Ceiling, RooflineChart
from lanescope.core.roofline.crowding import uncovered


def test_whole_decades_hold_every_drawable_point_and_ridge():
    x, y = np.array([0.05, 0, np.nan, np.inf, 3]), np.array([0.002, 1e9, 1e9, 1e9, -1])
    chart = RooflineChart(["a"], [Ceiling("a", 0.8, 270)], x, y, list)
    assert chart.decades() == ((-2, 3), (-3, 3))
    assert chart.is_drawn.tolist() == [True, False, False, False, False]


def test_a_point_left_out_of_a_crowd_is_covered_by_one_of_its_group():
    rng = np.random.default_rng(0)
    x, y = rng.normal(300, 20, (2, 4000))
    sizes, groups = rng.uniform(5, 12, 4000), rng.integers(0, 3, 4000)
    kept = uncovered(x, y, sizes, groups)
    assert len(kept) < len(x)
    assert (np.diff(sizes[kept]) <= 0).all()
    for n in range(len(x)):
        alike = kept[groups[kept] == groups[n]]
        assert np.hypot(x[alike] - x[n], y[alike] - y[n]).min() < sizes[n]
