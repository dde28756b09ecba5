"""A button that saves a chart as PNG or SVG."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QToolButton

from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.dialogs import ask_where_to_save, warn_unwritable
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.pictures import SUFFIXES


class PictureButton(QToolButton):
    def __init__(self, name: str, export: Callable[[Path], object]) -> None:
        """`name` is offered for the file. `export` may raise OSError."""
        super().__init__()
        self._name, self._export = name, export
        self.clicked.connect(self._ask)
        follow_appearance(self._refresh)

    def _ask(self) -> None:
        ask_where_to_save(self, self._name, SUFFIXES, self._save)

    def _save(self, path: Path) -> None:
        try:
            self._export(path)
        except OSError as error:
            warn_unwritable(self, path, error)

    def _refresh(self) -> None:
        self.setIcon(icon("picture"))
        self.setToolTip(tr("chart.export"))
