import math

import numpy as np
import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.training.media.rebinning import rebinned
from lanescope.core.training.media.tensor_values import histogram_of, statistics, value_text
from lanescope.core.training.media.tones import tone_curve
from lanescope.core.training.model import Tensor

INVALID = [math.nan, math.inf, -math.inf, -math.inf]


def test_statistics_leave_out_what_is_not_finite():
    finite = np.random.default_rng(1).normal(3, 1, 150_000).astype(np.float32)
    facts = statistics(np.append(finite, np.float32(INVALID)).reshape(4, -1))
    mean = math.fsum(finite.tolist()) / len(finite)
    assert facts == pytest.approx((finite.min(), finite.max(), mean, 1, 1, 2), rel=1e-12)
    assert statistics(np.array(INVALID)) == pytest.approx([*[math.nan] * 3, 1, 1, 2], nan_ok=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "values",
    [
        np.array(7.5),
        np.zeros((0, 3)),
        np.array(INVALID),
        np.array([True, False, True]),
        np.array([-128, 127], np.int8),
        np.array([2**63 - 1, 2**63 - 2]),
        np.array([-65504, 65504], np.float16),
        np.array([-1.7e308, 1.7e308, 1.7e308]),
        np.array([0, 5e-324]),
        np.array([1, 1 + 1e-7, *INVALID], np.float32),
    ],
)
def test_every_finite_value_lands_in_a_bin(values):
    histogram = histogram_of(Tensor(values, str(values.dtype)))
    edges, counts = rebinned([histogram])
    assert (histogram.total, counts.sum()) == (values.size, np.isfinite(values).sum())
    assert np.isfinite(edges).all()
    assert (np.diff(edges) > 0).all()


def test_a_tensors_histogram_is_numpys():
    values = np.random.default_rng(2).normal(size=100_000)
    edges, counts = rebinned([histogram_of(Tensor(values, "float64"))])
    assert counts[0] == pytest.approx(np.histogram(values, edges)[0], abs=1e-6)


def test_complex_values_are_refused():
    with pytest.raises(RefusedError, match="complex128"):
        statistics(np.array([1j]))


def test_values_read_as_their_type():
    assert [*map(value_text("float32", 2), np.float32([1.256, 2e20, *INVALID[:3]]))] == [
        *("1.26", "2.00e+20", "NaN", "+Inf", "-Inf")
    ]
    assert value_text("float32", None)(np.float32(0.1)) == "0.1"
    assert value_text("uint8", 5)(np.float32(3)) == "3"
    assert [*map(value_text("bool", 5), np.float32([0, 1]))] == ["false", "true"]


def test_brightness_comes_before_contrast():
    assert tone_curve(50, 50).tolist() == list(range(256))
    for brightness, contrast in ((0, 50), (100, 25), (30, 100), (50, 0)):
        plain = [(v / 255 * brightness / 50 - 0.5) * contrast / 50 + 0.5 for v in range(256)]
        wanted = [min(max(each, 0), 1) * 255 for each in plain]
        assert tone_curve(brightness, contrast).tolist() == pytest.approx(wanted, abs=0.501)
