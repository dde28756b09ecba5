"""A chart that zooms to a box, by the wheel, and pans. Each gesture can be undone."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent

from lanescope.core.training.curves.line import Lines
from lanescope.core.training.curves.view import Zoom, Zooms
from lanescope.widgets.theme import theme
from lanescope.widgets.training.scalars.chart import Chart
from lanescope.widgets.training.scalars.drawing import Drawing

# A box thinner than this leaves that axis as it is.
_THINNEST = 8
_NOTCH, _ZOOM_PER_NOTCH, _MOST_NOTCHES, _BOX_OPACITY = 120, 0.8, 20, 0.18


class ZoomingChart(Chart):
    zoomed = Signal()

    def __init__(self, zooms: Zooms) -> None:
        super().__init__()
        self.zooms, self._drags_box = zooms, True
        self._pressed: tuple[QPointF, Drawing] | None = None
        # None while panning.
        self._box: QRectF | None = None
        # What made the latest zoom. More of the same gesture is not a step of its own.
        self._gesture: object = None

    @property
    def zoom(self) -> Zoom:
        return self.zooms.current

    def set_drags_box(self, drags_box: bool) -> None:
        self._drags_box = drags_box
        self.setCursor(Qt.CursorShape.CrossCursor if drags_box else Qt.CursorShape.OpenHandCursor)

    def take(self, lines: Lines) -> None:
        if self.zooms.follow(lines):
            self._pressed = self._box = self._gesture = None
        super().take(lines)

    def undo(self) -> None:
        self.zooms.undo()
        self._show_zoom(None)

    def restore(self) -> None:
        self.zooms.restore()
        self._show_zoom(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._box is not None and (box := self._widened(self._box)):
            shade = theme().colour("accent")
            with QPainter(self) as painter:
                painter.setPen(shade)
                shade.setAlphaF(_BOX_OPACITY)
                painter.setBrush(shade)
                painter.drawRect(box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.forget_pointer()
        if event.button() != Qt.MouseButton.RightButton and self.lines.by_name:
            is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
            self._pressed = event.position(), self.drawing
            self._box = QRectF() if is_plain and self._drags_box else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._pressed:
            super().mouseMoveEvent(event)
            return
        start, drawing = self._pressed
        if self._box is not None:
            self._box = QRectF(start, event.position()).normalized()
            self.update()
            return
        (x0, y0), (x1, y1) = drawing.fractions(start), drawing.fractions(event.position())
        up = (y0 - y1, 1 + y0 - y1) if drawing.view.zoom.y else None
        self._zoom_to(drawing.view.zoomed((x0 - x1, 1 + x0 - x1), up), self._pressed)

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        dragged, self._pressed, self._box = self._box, None, None
        if dragged is not None and (box := self._widened(dragged)):
            drawing = self.drawing
            across, up = zip(
                *map(drawing.fractions, (box.bottomLeft(), box.topRight())), strict=True
            )
            is_wide, is_tall = dragged.width() >= _THINNEST, dragged.height() >= _THINNEST
            zoom = drawing.view.zoomed(across if is_wide else None, up if is_tall else None)
            self._zoom_to(zoom, None)
        self.update()

    def mouseDoubleClickEvent(self, _: QMouseEvent) -> None:
        self.restore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = max(min(event.angleDelta().y() / _NOTCH, _MOST_NOTCHES), -_MOST_NOTCHES)
        if not (notches and self.lines.by_name) or self._pressed:
            return
        is_up = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        fixed = min(max(self.drawing.fractions(event.position())[is_up], 0), 1)
        factor = _ZOOM_PER_NOTCH**notches
        part = fixed * (1 - factor), fixed + (1 - fixed) * factor
        zoom = self.drawing.view.zoomed(None if is_up else part, part if is_up else None)
        self._zoom_to(zoom, (event.position().toPoint(), is_up))

    def _widened(self, box: QRectF) -> QRectF | None:
        """Within the frame, and right across it where it is thin."""
        frame, box = self.drawing.frame, QRectF(box)
        if max(box.width(), box.height()) < _THINNEST:
            return None
        if box.width() < _THINNEST:
            box.setLeft(frame.left())
            box.setRight(frame.right())
        if box.height() < _THINNEST:
            box.setTop(frame.top())
            box.setBottom(frame.bottom())
        return box & frame if box.intersects(frame) else None

    def _zoom_to(self, zoom: Zoom, gesture: object) -> None:
        if zoom != self.zoom:
            self.zooms.add(zoom, replaces=gesture is not None and gesture == self._gesture)
            self._show_zoom(gesture)

    def _show_zoom(self, gesture: object) -> None:
        self._gesture = gesture
        self.forget_pointer()
        self.redraw()
        self.zoomed.emit()
