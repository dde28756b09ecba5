import pytest

from tests.fuzzing.running import is_read, targets

TARGETS = targets()


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_refused(name, tmp_path_factory):
    outcomes = [is_read(TARGETS[name], case, tmp_path_factory.mktemp(name)) for case in range(12)]
    # A target whose inputs are all refused reaches little of its reader.
    assert any(outcomes)
