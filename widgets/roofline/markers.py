"""The shapes of points, and a legend that shows them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from lanescope.widgets.charts.legend import Legend, curve_colour
from lanescope.widgets.theme import theme

CIRCLE = 0
# Corners, in radii. Shapes tell series apart where colours do not.
_POLYGONS = (
    (),
    ((-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)),
    ((0, -1.2), (1.15, 0.85), (-1.15, 0.85)),
    ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    ((0, 1.2), (1.15, -0.85), (-1.15, -0.85)),
    ((1.2, 0), (-0.85, 1.15), (-0.85, -1.15)),
    ((-1.2, 0), (0.85, 1.15), (0.85, -1.15)),
)
_CLOUD_ALPHA = 185


def draw_shape(painter: QPainter, centre: QPointF, diameter: float, shape: int) -> None:
    radius = diameter / 2
    if corners := _POLYGONS[shape % len(_POLYGONS)]:
        painter.drawPolygon([centre + QPointF(x, y) * radius for x, y in corners])
    else:
        painter.drawEllipse(centre, radius, radius)


def dress(painter: QPainter, colour: QColor, is_hollow: bool, in_cloud: bool = False) -> None:
    """Sets the pen and the brush of a point."""
    fill = QColor(colour)
    fill.setAlpha(_CLOUD_ALPHA if in_cloud else 255)
    painter.setPen(QPen(colour, 1.6) if is_hollow else QPen(theme().colour("base"), 0.8))
    painter.setBrush(Qt.BrushStyle.NoBrush if is_hollow else fill)


def sprite(group: int, diameter: int, is_hollow: bool, scale: float) -> QPixmap:
    """A point of a cloud, with two pixels around it. Copying is far quicker than drawing."""
    side = diameter + 4
    pixmap = QPixmap(round(side * scale), round(side * scale))
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        dress(painter, curve_colour(group), is_hollow, in_cloud=True)
        draw_shape(painter, QPointF(side, side) / 2, diameter, CIRCLE)
    return pixmap


class MarkerLegend(Legend):
    """The baseline's entry, if there is one, is the last."""

    def __init__(self) -> None:
        super().__init__()
        self.has_shapes = self.has_baseline = False

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, (name, place) in enumerate(zip(self._names, self.places, strict=True)):
            is_baseline = self.has_baseline and index == len(self.places) - 1
            colour = theme().colour("quiet_text") if is_baseline else curve_colour(index)
            swatch = QRectF(place.left() - 1, place.top(), 14, place.height())
            painter.fillRect(swatch, theme().colour("base"))
            dress(painter, theme().colour("border") if name in self.hidden else colour, is_baseline)
            shape = index if self.has_shapes and not is_baseline else CIRCLE
            draw_shape(painter, swatch.center(), 10, shape)
