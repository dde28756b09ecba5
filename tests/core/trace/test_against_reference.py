"""The indexer against a plain reader. LANESCOPE_TEST_EFFORT=50 searches longer, and at random."""

import json
import os
import tempfile

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.core.trace import generated
from tests.core.trace.contents import contents_or_refusal
from tests.core.trace.reference.reader import read
from tests.traces import complete, write_trace

EFFORT = int(os.environ.get("LANESCOPE_TEST_EFFORT", "1"))


def examples(count):
    return settings(
        max_examples=count * EFFORT,
        derandomize=EFFORT == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def indexed(data, tuning):
    with tempfile.TemporaryDirectory() as folder:
        return contents_or_refusal(write_trace(folder, data), **tuning)


def assert_same(found, expected):
    if isinstance(found, str) or isinstance(expected, str):
        assert found == expected
    else:
        for part in expected:
            assert found[part] == expected[part], part


@examples(300)
@given(generated.files().flatmap(generated.packed), generated.tunings)
def test_whole_files(data, tuning):
    assert_same(indexed(data, tuning), read(data))


@examples(4)
@given(generated.files(least_events=500, most_events=800), generated.tunings)
def test_long_files(data, tuning):
    assert_same(indexed(data, tuning | {"chunk_bytes": 1 << 13}), read(data))


@examples(6)
@given(st.randoms(use_true_random=True), st.sampled_from([400, 30, 3]))
def test_hundreds_of_slices_that_overlap(random, longest):
    events = [complete("a", random.randint(1, 200), random.randrange(longest)) for _ in range(300)]
    data = json.dumps(events).encode()
    assert_same(indexed(data, {}), read(data))


@examples(150)
@given(
    generated.files(events_in_lists=False, most_events=8).flatmap(generated.packed),
    st.randoms(use_true_random=True),
    generated.tunings,
)
def test_files_cut_at_any_byte(data, random, tuning):
    data = data[: random.randrange(2, len(data))]
    found, expected = indexed(data, tuning), read(data)
    if isinstance(expected, str):  # too little is left to tell the two apart
        assert found in ("not_a_trace", "no_events")
    else:
        assert_same(found, expected)


@examples(100)
@given(generated.files(damaged=True, most_events=8), generated.tunings)
def test_damage_in_the_middle(data, tuning):
    assert_same(indexed(data, tuning), read(data))


@examples(100)
@given(
    generated.files(most_events=8).flatmap(generated.mutated).flatmap(generated.packed),
    generated.tunings,
)
def test_any_bytes_give_the_same_result_under_any_tuning(data, tuning):
    assert_same(indexed(data, tuning), indexed(data, {"chunk_bytes": 1 << 16}))
