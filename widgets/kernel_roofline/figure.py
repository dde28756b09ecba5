"""The plot of the dock, under the controls that say what it is of."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from lanescope.core.analysis.roofline.chart import KernelChart
from lanescope.widgets.charts.picture_button import PictureButton
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import Bar, fill_column
from lanescope.widgets.pictures import save_picture
from lanescope.widgets.plain import ElidedLabel
from lanescope.widgets.theme import theme

if TYPE_CHECKING:
    from lanescope.widgets.roofline.plot import RooflinePlot

_TITLE_HEIGHT, _MARGIN = 24, 8
_NOTHING = KernelChart((), (), np.empty(0), np.empty(0), lambda _: ())


class Figure(QWidget):
    point_chosen = Signal(int)

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self.plot: RooflinePlot | None = None
        self._chart, self._title = _NOTHING, ""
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

    def show_chart(self, chart: KernelChart, title: str) -> None:
        """`title` heads an exported picture."""
        if self.plot is None:
            from lanescope.widgets.roofline.plot import RooflinePlot

            self.plot = RooflinePlot()
            self.plot.point_chosen.connect(self.point_chosen)
            self._room.addWidget(self.plot)
        self.plot.show_chart(chart, keeps_zoom=not self.plot.isHidden())
        self.plot.show()
        self._chart, self._title = chart, title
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
        if not (plot := self.plot):
            return
        title_width = self.fontMetrics().horizontalAdvance(self._title) + 2 * _MARGIN
        size = QSize(max(plot.width(), title_width), plot.height() + _TITLE_HEIGHT)

        def draw(painter: QPainter) -> None:
            painter.fillRect(0, 0, size.width(), size.height(), theme().colour("base"))
            painter.setFont(self.font())
            painter.setPen(theme().colour("text"))
            place = QRect(_MARGIN, 0, size.width(), _TITLE_HEIGHT)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, self._title)
            painter.translate(0, _TITLE_HEIGHT)
            plot.draw(painter)

        save_picture(path, size, 2.0, draw)
