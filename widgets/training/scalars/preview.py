"""A small chart of one series, without controls."""

from lanescope.core.training.curves.line import Options
from lanescope.core.training.model import Scalars
from lanescope.widgets.training.scalars.chart import Chart
from lanescope.widgets.training.scalars.drawing import Style


class ScalarPreview(Chart):
    def show_series(self, tag: str, series: Scalars) -> None:
        self.show_lines({tag: series}, Options(), Style())
