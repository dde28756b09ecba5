"""Axes place every kind of value, and a brush keeps exactly the lines that cross it."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanescope.core.training.lineage.axis import Axis
from lanescope.core.training.lineage.column import LineageColumn, order_key

NUMBERS = st.none() | st.floats() | st.integers(-(2**62), 2**62) | st.floats(1e-9, 1)
CELLS = (
    st.lists(NUMBERS) | st.lists(st.none() | st.text(max_size=3)) | st.lists(NUMBERS | st.text())
)
HEIGHTS = st.floats(-0.1, 1.1)


def axis_of(*cells):
    return Axis(LineageColumn.of_cells("x", cells), np.arange(len(cells)))


def labels(axis):
    return [text for _, text in sorted(axis.ticks)]


@settings(deadline=None, derandomize=True, max_examples=150)
@given(CELLS, HEIGHTS, HEIGHTS)
def test_a_brush_keeps_the_lines_that_cross_it(cells, one, other):
    axis, (low, high) = axis_of(*cells), sorted((one, other))
    heights = axis.heights.tolist()
    ordered = [heights[n] for n in sorted(range(len(cells)), key=lambda n: order_key(cells[n]))]
    assert ordered == sorted(ordered)
    assert all(-1e-9 <= each <= 1 + 1e-9 for each in (*heights, *(at for at, _ in axis.ticks)))
    brush = axis.brush(one, other)
    drawn = axis.height_of(brush.low), axis.height_of(brush.high)
    for height, passes in zip(heights, axis.passing(brush), strict=True):
        for foot, top in ((max(low, 0), min(high, 1)), drawn):
            if high > 0 and low < 1 and min(abs(height - foot), abs(height - top)) > 1e-6:
                assert passes == (foot < height < top)


def test_blanks_and_what_is_not_finite_have_places_of_their_own():
    axis = axis_of(0.0, 2.5, float("nan"), None, math.inf, -math.inf, float("nan"))
    assert labels(axis) == ["", "NaN", "-Inf", "0", "2.5", "Inf"]
    assert len(set(axis.heights)) == 6


@pytest.mark.parametrize(
    ("cells", "is_log"),
    [((1e-4, 1e-3, 0.1), True), ((0.0, 1e-3, 0.1, 9.0), False), (range(1, 200), False)],
)
def test_only_crowded_positive_numbers_get_a_log_scale(cells, is_log):
    assert axis_of(*cells).is_log == is_log


def test_close_numbers_get_labels_that_differ():
    assert labels(axis_of(0.999991, 0.999992)) == ["0.999991", "0.999992"]
    assert labels(axis_of(*range(1, 100))) == ["1", "20", "40", "60", "80", "99"]


def test_huge_numbers_get_short_labels():
    axis = axis_of(*(digit * 1e30 for digit in range(1, 10)))
    assert labels(axis) == ["1e+30", "2e+30", "4e+30", "6e+30", "8e+30", "9e+30"]


def test_texts_are_in_natural_order():
    assert labels(axis_of("run10", "run9", "Run1")) == ["Run1", "run9", "run10"]


def test_a_brush_keeps_its_values_when_the_scale_changes():
    before = axis_of(0.0, 10.0)
    after = axis_of(1.0, 3.0, 5.0, 10.0, 100.0)
    assert after.passing(before.brush(0.2, 0.6)).tolist() == [False, True, True, False, False]
    assert after.passing(before.brush(0.6, 1.05)).tolist() == [False, False, False, True, True]
