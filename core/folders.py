"""Where Lanescope keeps its own files."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("LANESCOPE_CACHE_DIR")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("lanescope", False)


def data_folder() -> Path:
    chosen = os.environ.get("LANESCOPE_DATA_DIR")
    return Path(chosen).absolute() if chosen else platformdirs.user_data_path("lanescope", False)
