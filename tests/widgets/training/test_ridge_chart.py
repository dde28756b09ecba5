import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from lanescope.core.training.media.ridges import RidgeReader
from lanescope.core.training.model import Histogram, Payloads
from lanescope.widgets.training.media.ridge_chart import RidgeChart
from lanescope.widgets.training.media.ridge_layout import DEPTHS

STEPS = (0, 1, 2, -(2**63), 2**63 - 2, 2**63 - 1)
TIMES = (0, 1.7e9, 1.7e9 + 1e-6, -5, 1e300, math.nan, math.inf)
VALUES = (0, 1, 1 + 1e-12, 1e-320, -1e308, 1e308)


@pytest.mark.filterwarnings("error")
def test_any_steps_times_and_values_are_drawn_at_any_size(qtbot):
    qtbot.addWidget(chart := RidgeChart())
    rng = np.random.default_rng(5)
    for _ in range(150):
        steps = np.unique(rng.choice(np.array(STEPS), rng.integers(1, 4)))
        values, counts = rng.choice(VALUES, (2, 3)), rng.choice([0, 0.1, 7, 1e18, 1e308], (2, 3))
        histograms = [
            Histogram(lefts, np.zeros(2), filled, 50, min(lefts), max(lefts), 0)
            for lefts, filled in zip(values.T, counts.T, strict=True)
        ]
        series = Payloads(steps, rng.choice(TIMES, len(steps)), histograms.__getitem__)
        chart.show_ridges(ridges := RidgeReader().read(series, range(len(steps)), math.inf))
        chart.set_depth(rng.choice([*DEPTHS, None]))
        chart.resize(*rng.choice([1, 60, 300], 2).tolist())
        chart.grab()
        places = chart.drawing(ridges).places
        assert np.isfinite(places.heights).all()
        assert places.at(QPointF(places.frame.center()))
