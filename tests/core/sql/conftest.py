import pytest

from lanescope.core.analysis.subject import Subject
from lanescope.core.sql.database import Database
from tests.queries import database_of, gpu_events


@pytest.fixture(scope="session")
def two_ranks(tmp_path_factory):
    """With the same ids, at different times."""
    folder = tmp_path_factory.mktemp("ranks")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANESCOPE_CACHE_DIR", str(folder / "cache"))
        return database_of(folder, gpu_events(), gpu_events(7), numbers=(3, 5)).subjects


@pytest.fixture
def database(two_ranks):
    return Database([Subject(each.indexed, each.indexed.open()) for each in two_ranks])
