"""A roofline chart with its legend. Importing pyqtgraph takes a while: load this on first use."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolButton, QToolTip, QWidget

from lanescope.core.roofline.chart import RooflineChart, named_figures
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.charts.plot import Plot
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.plain import tooltip
from lanescope.widgets.roofline.axis import DecadeAxis
from lanescope.widgets.roofline.drawing import Drawing
from lanescope.widgets.roofline.markers import MarkerLegend

_EMPTY = RooflineChart((), (), np.empty(0), np.empty(0), lambda _: ())
# In decades: how far the view may leave the data, and how far it may zoom in.
_OUTSKIRTS, _NARROWEST = 3, 0.01


class _Canvas(Plot):
    """Its coordinates are powers of ten."""

    point_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(axisItems={side: DecadeAxis(side) for side in ("left", "bottom")})
        self._drawing, self._decades = Drawing(_EMPTY), _EMPTY.decades()
        self.hideButtons()
        self.getPlotItem().layout.setContentsMargins(8, 10, 24, 4)
        self.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("0.00001") + 24)
        self.setMinimumSize(200, 140)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.reset_button = QToolButton(self)
        self.reset_button.clicked.connect(self.reset_zoom)
        self.getViewBox().sigRangeChanged.connect(self._place_button)
        self.getViewBox().sigResized.connect(self._place_button)
        self.scene().sigMouseClicked.connect(self._click)
        self.reset_zoom()

    @property
    def drawing(self) -> Drawing:
        box = self.getViewBox()
        self._drawing.frame = box.mapRectToScene(box.rect())
        self._drawing.view = box.viewRange()
        return self._drawing

    def show_chart(self, chart: RooflineChart, keeps_zoom: bool) -> None:
        stays = keeps_zoom and not self.reset_button.isHidden()
        self._drawing, self._decades = Drawing(chart), chart.decades()
        (left, right), (bottom, top) = self._decades
        self.setLimits(xMin=left - _OUTSKIRTS, xMax=right + _OUTSKIRTS, minXRange=_NARROWEST)
        self.setLimits(yMin=bottom - _OUTSKIRTS, yMax=top + _OUTSKIRTS, minYRange=_NARROWEST)
        if stays:
            self._place_button()
        else:
            self.reset_zoom()

    def reset_zoom(self) -> None:
        self.setRange(xRange=self._decades[0], yRange=self._decades[1], padding=0)
        self._place_button()

    def tip_at(self, pixel: QPointF) -> str:
        drawing = self.drawing
        if (index := drawing.point_at(pixel)) is not None:
            title, *lines = drawing.chart.describe(index)
            return tooltip(*lines, title=title)
        return "".join(
            tooltip(
                *named_figures(
                    tr, {"bandwidth": r.bandwidth_tb_s, "peak": r.peak_tops_s, "ridge": r.ridge}
                ),
                title=tr("roofline.in_baseline", name=r.name) if r.is_baseline else r.name,
            )
            for r in drawing.ridges_at(pixel)[:4]
        )

    def draw(self, painter: QPainter) -> None:
        self.paint_axes(painter, [])
        painter.setFont(self.font())
        self.drawing.paint(painter)

    def paintEvent(self, event: Any) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(self.drawing.frame)
            self.drawing.paint(painter, self.devicePixelRatioF())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        tip = "" if event.buttons() else self.tip_at(event.position())
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def viewportEvent(self, event: QEvent) -> bool:
        # The scene would take the tooltip away again, since none of its items has one.
        return isinstance(event, QHelpEvent) or bool(super().viewportEvent(event))

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            if (index := self.drawing.point_at(event.scenePos())) is not None:
                self.point_chosen.emit(index)
            elif event.double():
                self.reset_zoom()

    def _place_button(self) -> None:
        size, frame = self.reset_button.sizeHint(), self.drawing.frame
        corner = frame.bottomRight().toPoint() - QPoint(size.width() + 4, size.height() + 4)
        self.reset_button.move(corner)
        self.reset_button.setVisible(not np.allclose(self.drawing.view, self._decades))


class RooflinePlot(QWidget):
    """The wheel zooms, a drag pans, and a double click resets. After a change of language,
    its owner shows the chart again."""

    point_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.legend, self.canvas = MarkerLegend(), _Canvas()
        fill_column(self, self.legend, self.canvas, stretched=(self.canvas,))
        self.legend.toggled.connect(self._hide_chosen)
        self.canvas.point_chosen.connect(self.point_chosen)
        follow_appearance(self._refresh)

    @property
    def chart(self) -> RooflineChart:
        return self.canvas.drawing.chart

    def show_chart(self, chart: RooflineChart, keeps_zoom: bool = False) -> None:
        """Clears the mark."""
        self.canvas.show_chart(chart, keeps_zoom)
        self._refresh()

    def mark(self, index: int | None) -> None:
        """Rings a point, and brings it into sight."""
        drawing = self.canvas.drawing
        drawing.marked = index
        if index is not None and drawing.is_out_of_frame(index):
            self.canvas.reset_zoom()
        self.canvas.viewport().update()

    def draw(self, painter: QPainter) -> None:
        for part in (self.legend, self.canvas):
            painter.save()
            painter.translate(part.pos())
            part.draw(painter)
            painter.restore()

    def _hide_chosen(self) -> None:
        hidden = self.legend.hidden
        groups = [index for index, name in enumerate(self.chart.names) if name in hidden]
        self.canvas.drawing.hide(groups, tr("compare.baseline") in hidden)
        self.canvas.viewport().update()

    def _refresh(self) -> None:
        chart, legend, button = self.chart, self.legend, self.canvas.reset_button
        legend.has_shapes = chart.sizes is None
        legend.has_baseline = chart.is_baseline is not None and bool(chart.is_baseline.any())
        legend.show_names([*chart.names, *[tr("compare.baseline")] * legend.has_baseline])
        self.canvas.label_axis("bottom", tr("column.ops_per_byte"))
        self.canvas.label_axis("left", tr("column.tops_s"))
        button.setIcon(icon("fit"))
        button.setToolTip(tr("action.reset_view"))
        self._hide_chosen()
