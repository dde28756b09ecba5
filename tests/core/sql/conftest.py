import pytest

from tests.queries import database_of, gpu_events


@pytest.fixture
def database(tmp_path):
    """Two ranks with the same ids, at different times."""
    return database_of(tmp_path, gpu_events(), gpu_events(7), numbers=(3, 5))
