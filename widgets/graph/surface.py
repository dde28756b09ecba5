"""Shows a picture through a camera. A worker paints, so a frame is only ever a copy."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lanescope.widgets.graph.camera import Camera
from lanescope.widgets.graph.painting import Picture
from lanescope.widgets.jobs import Job
from lanescope.widgets.theme import theme

# Painted beyond each side of the view, and how much of that may be used up before the next.
_SPARE, _RESERVE = 400, 200


class _Sheet(NamedTuple):
    picture: Picture
    area: QRectF
    scale: float
    image: QImage


class Surface(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.camera = Camera()
        self.picture: Picture | None = None
        self._sheet: _Sheet | None = None
        self._target, self._painting = QRectF(), Job(self)

    @property
    def is_covered(self) -> bool:
        """Whether the last sheet reaches every edge of the view."""
        return bool(self._sheet and self._sheet.area.contains(self.camera.area))

    def view_changed(self) -> None:
        self._paint_sheet()
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        sheet = self._sheet
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("base"))
            if sheet and self.picture:
                # The sheet of an earlier layout stays where it was until the new one is ready.
                if sheet.picture.scene.drawing is self.picture.scene.drawing:
                    self._target = self.camera.to_screen(sheet.area)
                painter.drawImage(self._target, sheet.image)

    def _paint_sheet(self) -> None:
        picture, sheet, camera = self.picture, self._sheet, self.camera
        if not picture:
            self._sheet = None
        if not picture or self._painting.is_busy or not self.isVisible():
            return
        scale = camera.scale * self.devicePixelRatio()
        needed = _grown(camera.area, _RESERVE / camera.scale)
        is_current = sheet and sheet.picture is picture and sheet.scale == scale
        if not (sheet and is_current and sheet.area.contains(needed)):
            area = _grown(camera.area, _SPARE / camera.scale)
            size = (area.size() * scale).toSize()
            self._painting.start(partial(_painted, picture, area, scale, size), self._take)

    def _take(self, sheet: _Sheet) -> None:
        if self.picture and sheet.picture.scene.drawing is self.picture.scene.drawing:
            self._sheet = sheet
        self.view_changed()


def _grown(area: QRectF, by: float) -> QRectF:
    return area.adjusted(-by, -by, by, by)


def _painted(picture: Picture, area: QRectF, scale: float, size: QSize) -> _Sheet:
    return _Sheet(picture, area, scale, picture.image(area, size))
