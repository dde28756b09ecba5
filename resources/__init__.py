"""Translations, icons and shaders."""

from pathlib import Path

FOLDER = Path(__file__).parent
