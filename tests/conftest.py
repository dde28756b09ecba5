import os
from pathlib import Path

import pytest

# Before numba loads, and inherited by the indexing children.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

pytest_plugins = ["tests.command_line", "tests.window_fixtures"]

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test touches the user's cache or settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LANESCOPE_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("LANESCOPE_DATA_DIR", str(home / "data"))


@pytest.fixture
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the real samples in ../shared/samples are absent")
    return SAMPLES


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps a file's tests in one process, with their fixtures, and all windows in the same."""
    for item in items:
        path = item.path.relative_to(Path(__file__).parent)
        opens_windows = path.parts[0] not in ("core", "resources")
        item.add_marker(pytest.mark.xdist_group("windows" if opens_windows else str(path)))
