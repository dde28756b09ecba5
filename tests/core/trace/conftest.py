import pytest

from lanescope.core.errors import RefusedError
from tests.traces import index_here, write_trace


@pytest.fixture
def index(tmp_path):
    """Indexes bytes, or anything that json can write."""
    return lambda content, **tuning: index_here(write_trace(tmp_path, content), **tuning)


@pytest.fixture
def refusal(index):
    def code(content):
        with pytest.raises(RefusedError) as raised:
            index(content)
        return raised.value.code

    return code
