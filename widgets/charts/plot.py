"""What every line chart shares. Importing pyqtgraph takes a while, so this loads on first use."""

from typing import Any

import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from lanescope.widgets.theme import theme

# How many stretches a curve is cut into; each keeps its peak and its dip.
COLUMNS = 1000


class Plot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(enableMenu=False, **options)
        # pyqtgraph makes this menu all the same, and would let it outlive the window.
        self.getPlotItem().ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self.getPlotItem().layout.setContentsMargins(8, 4, 8, 4)
        self.showGrid(x=True, y=True, alpha=0.15)

    def label_axis(self, side: str, text: str, units: str = "") -> None:
        """`text` is rich text."""
        colours, axis = theme(), self.getAxis(side)
        self.setBackground(colours.base)
        axis.setPen(colours.busy)
        axis.setTextPen(colours.quiet_text)
        axis.enableAutoSIPrefix(bool(units))
        axis.setLabel(text, units=units, siPrefixEnableRanges=((0, 1),), color=colours.quiet_text)

    def line_pen(self, colour: QColor | str, **more: Any) -> QPen:
        """pyqtgraph's widths are in the screen's own pixels."""
        return pyqtgraph.mkPen(colour, width=self.devicePixelRatioF(), **more)

    def paint_axes(self, painter: QPainter, data_items: list[Any]) -> None:
        """For export, and then clips to the data's frame.

        Data is left to the caller, in pixels: many SVG readers would scale pyqtgraph's pens.
        """
        shown = [item for item in data_items if item.isVisible()]
        for item in shown:
            item.hide()
        painter.fillRect(self.rect(), theme().colour("base"))
        self.scene().render(painter, QRectF(self.rect()), self.sceneRect())
        for item in shown:
            item.show()
        painter.setClipRect(self.getViewBox().sceneBoundingRect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def pixels_of(self, curve: Any) -> list[QPointF]:
        x, y = curve.getOriginalDataset()
        pairs = () if x is None else zip(x, y, strict=True)
        return [self.getViewBox().mapViewToScene(QPointF(*pair)) for pair in pairs]
