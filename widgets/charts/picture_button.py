"""A button that saves a chart as PNG or SVG."""

from collections.abc import Callable
from pathlib import Path

from lanescope.widgets.dialogs import ask_where_to_save, warn_unwritable
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.pictures import SUFFIXES


class PictureButton(IconButton):
    def __init__(self, name: str, export: Callable[[Path], object]) -> None:
        """`name` is offered for the file. `export` may raise OSError."""
        super().__init__("picture", "chart.export")
        self._name, self._export = name, export
        self.clicked.connect(self._ask)

    def _ask(self) -> None:
        ask_where_to_save(self, self._name, SUFFIXES, self._save)

    def _save(self, path: Path) -> None:
        try:
            self._export(path)
        except OSError as error:
            warn_unwritable(self, path, error)
