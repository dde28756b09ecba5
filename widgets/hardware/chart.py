"""What the monitor's two charts share."""

from PySide6.QtWidgets import QWidget

from lanescope.widgets.charts.drawing import Drawing
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel


class Chart(Drawing):
    def __init__(self, name: str) -> None:
        """`name` is offered for exported files."""
        super().__init__()
        self.setMinimumSize(200, 150)
        self.title = ElidedLabel("strong")
        self.picture_button = PictureButton(name, lambda path: self.export(path, self.title.text()))

    def under_its_bar(self) -> QWidget:
        return fill_column(QWidget(), Bar(self.title, self.picture_button), self, stretched=(self,))
