"""What the cluster's charts share: ranks across, zoom by the wheel, pan by a drag, and a click."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from lanescope.widgets.charts.drawing import CENTRE, RIGHT, Drawing
from lanescope.widgets.cluster.axis import Axis

# The same in every chart, so that a rank lies at one place in charts above each other.
GUTTER, MARGIN, LINE = 68, 8, 18
_ZOOM_PER_NOTCH = 0.7


class Chart(Drawing):
    # The item under the pointer.
    chosen = Signal(int)
    zoomed = Signal()

    def __init__(self, across: Axis | None = None) -> None:
        """Charts that are given the same axis zoom together."""
        super().__init__()
        self.setMouseTracking(True)
        self.setMinimumSize(240, 5 * LINE)
        self.across, self.down = across or Axis(), Axis()
        # Where the data was last drawn.
        self.plot = QRectF()
        # Whether a click goes anywhere.
        self.leads_on = True
        self._grip: tuple[QPointF, int, int] | None = None
        self._is_dragging = False

    def item_at(self, point: QPointF) -> int | None:
        raise NotImplementedError

    def reset_zoom(self) -> None:
        self.across.reset()
        self.down.reset()
        self._show_zoom()

    def shares_at(self, point: QPointF) -> tuple[float, float]:
        """How far across and down the plot."""
        offset = point - self.plot.topLeft()
        return offset.x() / max(self.plot.width(), 1), offset.y() / max(self.plot.height(), 1)

    def draw_ticks(self, painter: QPainter, title: str) -> None:
        axis, plot = self.across, self.plot
        shown = axis.labels[axis.first : axis.first + axis.count]
        room = min(self.widest(max(shown, key=len, default="")) + MARGIN, plot.width() / 3)
        for middle, label in axis.ticks(plot.width(), room):
            left = min(plot.left() + middle - room / 2, self.width() - room)
            self.write(
                painter, QRectF(left, plot.bottom(), room, LINE), label, "quiet_text", CENTRE
            )
        self.write_in_gutter(painter, plot.bottom() + LINE / 2, title, MARGIN + 4)

    def write_in_gutter(self, painter: QPainter, middle: float, text: str, gap: int = 5) -> None:
        place = QRectF(2, middle - LINE / 2, GUTTER - gap - 2, LINE)
        self.write(painter, place, text, "quiet_text", RIGHT)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over the labels on the left, only the rows zoom."""
        factor = _ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120)
        across, down = self.shares_at(event.position())
        if across >= 0:
            self.across.zoom(factor, min(across, 1))
        if across < 0 or self.down.labels is self.across.labels:
            self.down.zoom(factor, min(max(down, 0), 1))
        self._show_zoom()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip = event.position(), self.across.first, self.down.first
            self._is_dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, shapes = event.position(), Qt.CursorShape
        if not self._grip:
            is_over = self.leads_on and self.item_at(point) is not None
            self.setCursor(shapes.PointingHandCursor if is_over else shapes.ArrowCursor)
            return
        start, *firsts = self._grip
        self._is_dragging |= (point - start).manhattanLength() >= QApplication.startDragDistance()
        if self._is_dragging:
            moves = self.shares_at(start), self.shares_at(point)
            for axis, first, was, now in zip((self.across, self.down), firsts, *moves, strict=True):
                axis.move_to(first + (was - now) * axis.count)
            self._show_zoom()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click, self._grip = self._grip and not self._is_dragging, None
        if is_click and (item := self.item_at(event.position())) is not None:
            self.chosen.emit(item)

    def _show_zoom(self) -> None:
        self.update()
        self.zoomed.emit()
