import numpy as np
import pytest

from lanescope.core.native.compiler import I64, kernel
from lanescope.core.native.sorting import Sortable, first_above, gallop_above, sort_range


@kernel
def sort(data: Sortable, low: int, high: int) -> None:
    sort_range(data, low, high)


@kernel
def search(values: I64, low: int, high: int, limit: int) -> tuple[int, int]:
    return first_above(values, low, high, limit), gallop_above(values, low, high, limit)


@pytest.mark.parametrize("count", [0, 1, 16, 17, 33, 1000])
@pytest.mark.parametrize("spread", [3, 2**62])
def test_sort_is_stable_and_stays_in_its_range(count, spread):
    keys = np.random.default_rng(count).integers(-spread, spread, count + 2)
    items = np.arange(count + 2, dtype=np.int32)
    data = Sortable(keys.copy(), items, np.empty(count, np.int64), np.empty(count, np.int32))
    sort(data, 1, count + 1)
    order = [0, *sorted(range(1, count + 1), key=keys.__getitem__), count + 1]
    assert (items.tolist(), data.keys.tolist()) == (order, keys[order].tolist())


@pytest.mark.parametrize(("low", "high"), [(0, 60), (7, 41), (5, 5)])
def test_both_searches_find_the_first_greater_value(low, high):
    values = np.repeat(np.arange(0, 40, 2), 3)
    for limit in range(-1, 41):
        expected = low + np.searchsorted(values[low:high], limit, "right")
        assert search(values, low, high, limit) == (expected, expected)
