"""The whole graph in a corner, with the part that is in view. A press moves the view there."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lanescope.widgets.graph.camera import Camera
from lanescope.widgets.graph.painting import Picture
from lanescope.widgets.jobs import Job
from lanescope.widgets.theme import theme

_LONGEST, _SHORTEST, _SMALLEST_FRAME = 180, 48, 4


class Minimap(QWidget):
    # A point of the drawing.
    moved = Signal(QPointF)

    def __init__(self, camera: Camera, parent: QWidget) -> None:
        super().__init__(parent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._camera, self._image, self._job = camera, QImage(), Job(self)

    def set_picture(self, picture: Picture) -> None:
        """A long thin graph is stretched."""
        world = QRectF(self._camera.world)
        size = world.size().scaled(_LONGEST, _LONGEST, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        self.resize(size.expandedTo(QSize(_SHORTEST, _SHORTEST)))
        pixels = self.size() * self.devicePixelRatio()
        self._job.start(partial(picture.image, world, pixels), self._take)

    def paintEvent(self, _: QPaintEvent) -> None:
        world, area = self._camera.world, self._camera.area
        across, down = self.width() / world.width(), self.height() / world.height()
        frame = QRectF(
            (area.left() - world.left()) * across,
            (area.top() - world.top()) * down,
            max(area.width() * across, _SMALLEST_FRAME),
            max(area.height() * down, _SMALLEST_FRAME),
        )
        whole, tint = QRectF(self.rect()).adjusted(0, 0, -1, -1), theme().colour("accent")
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("base"))
            painter.drawImage(self.rect(), self._image)
            painter.setPen(theme().colour("busy"))
            painter.drawRect(whole)
            painter.setPen(QPen(tint, 1))
            tint.setAlpha(40)
            painter.setBrush(tint)
            painter.drawRect(frame & whole)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        """Kept from the canvas, which would take it for a click."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            world, at = self._camera.world, event.position()
            x, y = at.x() / self.width() * world.width(), at.y() / self.height() * world.height()
            self.moved.emit(world.topLeft() + QPointF(x, y))

    def _take(self, image: QImage) -> None:
        self._image = image
        self.update()
