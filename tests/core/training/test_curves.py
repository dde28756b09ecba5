import json
import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanescope.core.training.curves import ticks
from lanescope.core.training.curves.colours import Colours
from lanescope.core.training.curves.curve import Curve
from lanescope.core.training.curves.line import Options, XMode, lines_of
from lanescope.core.training.curves.moments import local_time
from lanescope.core.training.curves.smoothing import smoothed
from lanescope.core.training.curves.span import Span
from lanescope.core.training.curves.strokes import Stroke
from lanescope.core.training.curves.threshold import (
    ThresholdError,
    parse_threshold,
    stored_threshold,
)
from lanescope.core.training.curves.view import View, Zoom, Zooms
from lanescope.core.training.model import Scalars

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
NAN, INF = math.nan, math.inf


def view_of(values, steps=None, times=None, **options):
    steps = np.array(steps or range(len(values)), np.int64)
    series = Scalars(steps, np.array(times or steps, float), np.array(values, float))
    return View(lines_of({"a": series}, Options(**options)), Zoom())


def labels(marks):
    return [tick.label for tick in marks]


def at_most(count):
    return lambda marks: len(marks) <= count


def test_smoothing_matches_the_sample(samples):
    case = json.loads((samples / "training/expected.json").read_text())["smoothing"]
    given_values, wanted = (np.array([float(x) for x in case[key]]) for key in ("input", "output"))
    np.testing.assert_allclose(smoothed(given_values, case["weight"]), wanted, atol=1e-6)


@pytest.mark.parametrize("weight", [0, 0.01, 0.6, 0.99])
def test_smoothing_follows_its_formula(weight):
    random = np.random.default_rng(1)
    values = random.normal(size=3000)
    values[random.integers(0, 3000, 90)] = [NAN, INF, -INF] * 30
    average, count, wanted = 0.0, 0, []
    for value in values.tolist():
        if math.isfinite(value):
            average, count = weight * average + (1 - weight) * value, count + 1
        wanted.append(average / (1 - weight**count) if math.isfinite(value) else value)
    np.testing.assert_allclose(smoothed(values, weight), wanted, atol=1e-12)


@pytest.mark.parametrize("value", [0.1, 0, 1.7976931348623157e308, -5e-324])
@pytest.mark.parametrize("count", [0, 1, 500])
def test_smoothing_leaves_a_constant_series(value, count):
    assert smoothed(np.full(count, value), 0.97).tolist() == [value] * count


@pytest.mark.parametrize("seed", range(6))
def test_every_column_keeps_its_extremes(seed):
    random = np.random.default_rng(seed)
    x = random.choice([0, 1, 1, 2, 900], 20_000, p=[0.1, 0.4, 0.4, 0.099, 0.001]).cumsum() * 1.0
    y = random.standard_cauchy(len(x))
    y[random.integers(0, len(x), 3000)] = y[5000:6000] = NAN
    edges = Span(*sorted(random.uniform(-100, x[-1] + 100, 2))).cut(97)
    kept = Curve.of(x, y).reduced(edges)
    assert len(kept.x) <= 4 * (97 + 3)
    for low, high in pairwise(edges):
        wanted, got = (b[(a >= low) & (a < high) & ~np.isnan(b)] for a, b in ((x, y), kept))
        assert set(got) <= set(wanted)
        assert (got.min(initial=INF), got.max(initial=-INF)) == (
            wanted.min(initial=INF),
            wanted.max(initial=-INF),
        )


def test_a_stroke_is_cut_where_it_crosses_a_bound():
    stroke = Stroke(np.arange(6.0), np.array([0, 4, NAN, 4, 1, 1])).between(1, 3)
    pieces = [list(zip(*(v[a:b] for v in stroke), strict=True)) for a, b in np.c_[stroke.pieces()]]
    np.testing.assert_allclose(pieces, [[(0.25, 1), (0.75, 3)], [(3 + 1 / 3, 3), (4, 1)]])


def test_a_stroke_that_passes_through_the_frame_ends_at_its_sides():
    x, y = Stroke(np.array([-1.0, 2.0]), np.array([0.2, 0.8])).framed(0)
    np.testing.assert_allclose(np.c_[x, y][~np.isnan(y)], [(0, 0.4), (1, 0.6)])


@pytest.mark.parametrize(
    ("conditions", "needs_both", "intervals"),
    [
        ([(">", "1e-3")], False, [(0.001, INF)]),
        ([("<", "-.5")], False, [(-INF, -0.5)]),
        ([("<", "2"), (">", "0")], True, [(0, 2)]),
        ([(">", "2"), ("<", "0")], False, [(2, INF), (-INF, 0)]),
    ],
)
def test_thresholds(conditions, needs_both, intervals):
    threshold = parse_threshold(conditions, needs_both)
    assert threshold.intervals == intervals
    assert stored_threshold(json.loads(json.dumps(threshold))) == threshold


@pytest.mark.parametrize(
    ("conditions", "needs_both", "reason"),
    [
        ([(">", "")], False, "empty"),
        ([(">", "1"), ("<", "")], True, "empty"),
        ([(">", " 1")], False, "spaces"),
        *(([(">", x)], False, "not_a_number") for x in ("x", "inf", "nan", "1e999", "1_0", "1,5")),
        ([(">", "1"), (">", "2")], True, "same_operator"),
        ([(">", "1"), ("<", "1.0")], False, "same_value"),
        ([(">", "2"), ("<", "1")], True, "never_met"),
        ([(">", "1"), ("<", "2")], False, "always_met"),
    ],
)
def test_refused_thresholds(conditions, needs_both, reason):
    with pytest.raises(ThresholdError, match=reason):
        parse_threshold(conditions, needs_both)


@pytest.mark.parametrize("stored", [None, 3, [1], [1, 1], ["1", None], [True, 2], [NAN, None]])
def test_a_damaged_threshold_is_none(stored):
    assert stored_threshold(stored) is None


def test_a_bound_is_rounded_as_the_values_were():
    single = float(np.float32(0.1))
    assert view_of([single]).lines.by_name["a"].as_logged(0.1) == single
    assert view_of([0.1]).lines.by_name["a"].as_logged(0.1) == 0.1


def test_invalid_and_non_positive_values_stay_out_of_the_range():
    values = [10, NAN, INF, -INF, 0, -5, 1000]
    line = view_of(values).lines.by_name["a"]
    assert (line.y_extent, line.invalid_x.tolist(), line.left_out) == ((-5, 1000), [1, 2, 3], 0)
    line = view_of(values, is_log=True).lines.by_name["a"]
    assert (line.y_extent, line.left_out) == ((1, 3), 2)


def test_times_out_of_order_are_drawn_in_order():
    view = view_of([1, 2, 3, 4], times=[50, 40, NAN, 60], x_mode=XMode.RELATIVE)
    line = view.lines.by_name["a"]
    assert (line.x.tolist(), line.curves[0].heights.tolist()) == ([-10, 0, 10], [2, 1, 4])
    assert [line.position(index) for index in range(3)] == [1, 0, 3]


def test_steps_beyond_floats_stay_apart():
    view = view_of([1, 2], steps=[2**62 + 1, 2**62 + 2])
    marks = ticks.step_ticks(view.x, at_most(9), view.lines.origin)
    assert labels(marks) == [f"{2**62 + 1:,}", f"{2**62 + 2:,}"]


def test_labels():
    assert labels(ticks.linear_ticks(Span(-0.1, 1.1), at_most(3))) == ["0", "0.5", "1.0"]
    assert labels(ticks.linear_ticks(Span(0, 2.1e-7), at_most(3))) == ["0", "1e-7", "2e-7"]
    assert labels(ticks.linear_ticks(Span(0, 7300), at_most(3), 3600)) == ["0", "1", "2"]
    assert labels(ticks.log_ticks(Span(-2.1, 1), at_most(4))) == ["0.01", "0.1", "1", "10"]
    clock = labels(ticks.clock_ticks(Span(1.8e9, 1.8e9 + 130), at_most(3)))
    assert clock == [f"{local_time(1.8e9 + 60 * minute):%H:%M}" for minute in range(3)]


_PARTS = st.none() | st.sampled_from([(0.3, 0.3 + 1e-9), (0.2, 0.7), (0.9, 1.9), (-5, 5)])


@given(
    st.dictionaries(
        st.integers(-(2**63), 2**63 - 1), st.tuples(st.floats(), st.floats()), min_size=1
    ),
    st.sampled_from(XMode),
    st.booleans(),
    st.lists(st.tuples(_PARTS, _PARTS), max_size=4),
)
def test_no_values_break_the_axes(points, x_mode, is_log, gestures):
    values, times = zip(*(points[step] for step in sorted(points)), strict=True)
    view = view_of(values, sorted(points), times, x_mode=x_mode, weight=0.5, is_log=is_log)
    line = view.lines.by_name["a"]
    for span, placed in (
        (view.x, line.x),
        *((view.y("a"), curve.heights) for curve in line.curves),
    ):
        assert not (np.abs(span.fractions(placed) - 0.5) > 0.5).any()
    for gesture in gestures:
        view = View(view.lines, view.zoomed(*gesture))
    x, y = line.curves[0].reduced(view.x.cut(5))
    framed = Stroke(view.x.fractions(x), view.y("a").fractions(y)).framed(0.001)
    assert not (np.abs(framed.y - 0.5) > 0.51).any()
    view.nearest((0.4, 0.5), 0.5)
    fits = at_most(6)
    x_ticks = {
        XMode.STEP: lambda: ticks.step_ticks(view.x, fits, view.lines.origin),
        XMode.RELATIVE: lambda: ticks.linear_ticks(view.x, fits),
        XMode.WALL: lambda: ticks.clock_ticks(view.x, fits),
    }[x_mode]()
    for marks in (x_ticks, (ticks.log_ticks if is_log else ticks.linear_ticks)(view.y("a"), fits)):
        assert 1 <= len(set(labels(marks))) == len(marks)
        assert all(0 <= tick.fraction <= 1 for tick in marks)


def test_the_pointer_finds_a_spike_among_its_neighbours():
    values = [0.0] * 10_000
    values[5003] = 9
    assert view_of(values).nearest((0.49, 0.51), 0.9) == {"a": 5003}


def test_zooms_keep_what_still_has_a_meaning():
    zooms, zoom = Zooms(), Zoom(Span(1, 2), {"": Span(3, 4)})
    zooms.follow(view_of([1]).lines)
    zooms.add(zoom)
    zooms.follow(view_of([1, 2], weight=0.5).lines)
    assert zooms.current == zoom
    zooms.follow(view_of([1], is_log=True).lines)
    assert zooms.current == Zoom(zoom.x)
    zooms.follow(view_of([1], x_mode=XMode.WALL).lines)
    assert not zooms.can_undo


def test_names_keep_their_colours():
    colours = Colours()
    for names, numbers in (
        ("abc", [0, 1, 2]),
        ("c", [2]),
        ("bc", [1, 2]),
        ("bcd", [1, 2, 0]),
        ("abcd", [3, 1, 2, 0]),
        ("abcdefghijk", [3, 1, 2, 0, *range(4, 11)]),
        ("ak", [3, 0]),
    ):
        colours.choose(list(names))
        assert list(colours.chosen.values()) == numbers
