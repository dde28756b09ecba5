import os
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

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
    # An export chooses Qt's platform for its whole process, and later children would inherit it.
    with patch.dict(os.environ):
        yield


@pytest.fixture
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the real samples in ../shared/samples are absent")
    return SAMPLES


def pytest_configure(config):
    """Windows on one screen share the keyboard focus, so each process gets a screen of its own."""
    if hasattr(config, "workerinput") and os.environ.get("DISPLAY") and shutil.which("Xvfb"):
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1920x1080x24",
            "-noreset",
            "-nolisten",
            "tcp",
        ]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        config.add_cleanup(server.terminate)
