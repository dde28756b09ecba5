import pytest

from lanescope.core.units import byte_size, exact_time, plain_number, short_time


@pytest.mark.parametrize(
    ("show", "value", "text"),
    [
        (exact_time, 0, "0 ns"),
        (exact_time, 6_731_179_458, "6 s 731 ms 179 µs 458 ns"),
        (exact_time, -1_000_001, "-1 ms 1 ns"),
        (exact_time, 1750000000000000001, "1,750,000,000 s 1 ns"),
        (short_time, 0, "0 ns"),
        (short_time, 100, "100 ns"),
        (short_time, -1500, "-1.5 µs"),
        (short_time, 1_234_567, "1.235 ms"),
        (short_time, 1200 * 10**9, "1,200 s"),
        (byte_size, 999, "999 B"),
        (byte_size, 999_990, "1.0 MB"),
        (byte_size, 2.5e12, "2,500.0 GB"),
        (plain_number, 1800.0, "1,800"),
        (plain_number, 0.1 + 0.2, "0.30000000000000004"),
        (plain_number, 1e300, "1e+300"),
    ],
)
def test_numbers_with_their_units(show, value, text):
    assert show(value) == text
