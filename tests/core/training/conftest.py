import pytest

from tests.training_logs import summary_name


@pytest.fixture
def log(tmp_path):
    return tmp_path / "run" / summary_name()
