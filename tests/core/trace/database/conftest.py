from itertools import count

import pytest

from tests.databases import write_profile
from tests.traces import index_here


@pytest.fixture
def profile(tmp_path):
    """Indexes a profiler database with these tables."""
    paths = (tmp_path / f"{number}.db" for number in count())
    return lambda **tables: index_here(write_profile(next(paths), **tables))
