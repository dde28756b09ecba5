"""Which part of a drawing is in view."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

_CLOSEST, _CLOSEST_FIT, _COMFORTABLE, _LEGIBLE = 4.0, 1.15, 0.75, 0.6


class Camera:
    def __init__(self) -> None:
        self.scale, self.origin = 1.0, QPointF()
        self.size, self.world = QSizeF(1, 1), QRectF(0, 0, 1, 1)

    @property
    def area(self) -> QRectF:
        return QRectF(self.origin, self.size / self.scale)

    def to_world(self, point: QPointF) -> QPointF:
        return self.origin + point / self.scale

    def to_screen(self, rect: QRectF) -> QRectF:
        return QRectF((rect.topLeft() - self.origin) * self.scale, rect.size() * self.scale)

    def fit(self) -> None:
        self.scale = self._scale_for(self.world)
        self.centre_on(self.world.center())

    def start_at(self, first: QRectF) -> None:
        """All of it if that can be read; else from the first node on."""
        self.fit()
        if self.scale < _LEGIBLE:
            self.scale = _COMFORTABLE
            self.centre_on(first.center())
            self._use_the_room()

    def centre_on(self, point: QPointF) -> None:
        self.origin += point - self.area.center()
        self.pan(QPointF())

    def look_at(self, rect: QRectF) -> None:
        self.scale = max(self.scale, 1.0)
        self.centre_on(rect.center())
        self.bring_into_view(rect)

    def bring_into_view(self, rect: QRectF) -> None:
        """Moves as little as it can. Of what is too large to be read whole, the top shows."""
        before = self.to_screen(rect)
        self.scale = min(self.scale, max(self._scale_for(rect), _COMFORTABLE))
        anchor = QPointF(rect.center().x(), rect.top())
        self.origin = anchor - QPointF(before.center().x(), before.top()) / self.scale
        area = self.area
        if rect.width() <= area.width():
            self.origin.setX(max(min(area.left(), rect.left()), rect.right() - area.width()))
        self.origin.setY(min(max(area.top(), rect.bottom() - area.height()), rect.top()))

    def pan(self, pixels: QPointF) -> None:
        """The middle of the view never leaves the drawing."""
        area, world = self.area.translated(-pixels / self.scale), self.world
        middle = area.center()
        x = min(max(middle.x(), world.left()), world.right())
        y = min(max(middle.y(), world.top()), world.bottom())
        self.origin = area.topLeft() + QPointF(x, y) - middle

    def zoom(self, factor: float, around: QPointF) -> None:
        fixed = self.to_world(around)
        furthest = min(self._scale_for(self.world) / 2, self.scale)
        self.scale = min(max(self.scale * factor, furthest), _CLOSEST)
        self.origin = fixed - around / self.scale
        self.pan(QPointF())

    def _scale_for(self, rect: QRectF) -> float:
        across, down = self.size.width() / rect.width(), self.size.height() / rect.height()
        return min(across, down, _CLOSEST_FIT)

    def _use_the_room(self) -> None:
        def start(low: float, seen: float, first: float, length: float) -> float:
            if seen >= length:
                return first - (seen - length) / 2
            return min(max(low, first), first + length - seen)

        area, world = self.area, self.world
        x = start(area.left(), area.width(), world.left(), world.width())
        self.origin = QPointF(x, start(area.top(), area.height(), world.top(), world.height()))
