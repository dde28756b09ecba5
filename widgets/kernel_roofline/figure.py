"""The plot of the dock, under the controls that say what it is of."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from lanescope.core.analysis.roofline.chart import KernelChart
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.plain import ElidedLabel

if TYPE_CHECKING:
    from lanescope.widgets.roofline.plot import RooflinePlot

_NOTHING = KernelChart((), (), np.empty(0), np.empty(0), lambda _: ())


class Figure(QWidget):
    point_chosen = Signal(int)

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self.plot: RooflinePlot | None = None
        self._chart, self._lines = _NOTHING, list[str]()
        self._label = ElidedLabel("quiet")
        self.picture_button = PictureButton("kernel-roofline", self.export)
        bar, room = Bar(self._label, self.picture_button), QWidget()
        for place, control in enumerate(controls):
            bar.row.insertWidget(place, control)
        self._room = QVBoxLayout(room)
        self._room.setContentsMargins(0, 0, 0, 0)
        fill_column(self, bar, room, stretched=(room,))
        self.clear()

    def clear(self) -> None:
        self._label.clear()
        self.picture_button.setEnabled(False)
        self._chart = _NOTHING
        if self.plot:
            self.plot.show_chart(_NOTHING)  # a chart keeps its trace open
            self.plot.hide()

    def show_chart(self, chart: KernelChart, lines: list[str]) -> None:
        """`lines` head an exported picture."""
        if self.plot is None:
            from lanescope.widgets.roofline.plot import RooflinePlot

            self.plot = RooflinePlot()
            self.plot.point_chosen.connect(self.point_chosen)
            self._room.addWidget(self.plot)
        self.plot.show_chart(chart, keeps_zoom=not self.plot.isHidden())
        self.plot.show()
        self._chart, self._lines = chart, lines
        self._label.setText(tr("kernel_roofline.estimates"))
        self._label.tip = tr("analysis.kernel-roofline.tip")
        self.picture_button.setEnabled(True)

    def mark(self, point: int | None) -> None:
        if not self.plot:
            return
        if point is not None and self._chart.tops_s[point] < self._chart.floor:
            self._chart = replace(self._chart, floor=0)
            self.plot.show_chart(self._chart, keeps_zoom=True)
        self.plot.mark(point)

    def export(self, path: Path) -> None:
        """Raises OSError."""
        from lanescope.widgets.roofline.sheet import TitledPlot, save_sheet

        if plot := self.plot:
            title = tr("analysis.kernel-roofline.title")
            save_sheet(path, plot.width(), title, self._lines, "", [TitledPlot("", plot, "")])
