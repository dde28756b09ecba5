"""What the monitor's two charts share."""

from pathlib import Path

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.theme import theme


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        """`name` is offered for exported files."""
        super().__init__()
        self.setMinimumSize(200, 150)
        self.title, self.picture_button = ElidedLabel("strong"), PictureButton(name, self.export)

    def under_its_bar(self) -> QWidget:
        return fill_column(QWidget(), Bar(self.title, self.picture_button), self, stretched=(self,))

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def export(self, path: Path) -> None:
        save_titled_picture(path, self.title.text(), self.size(), self._draw_on_ground)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw_on_ground(painter)

    def _draw_on_ground(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme().colour("base"))
        painter.setFont(self.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)
