"""The host's memory, as a ring with its legend."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from lanescope.core.units import byte_size
from lanescope.widgets.hardware.chart import Chart
from lanescope.widgets.language import tr
from lanescope.widgets.theme import theme

_ROLES = {"used": "accent", "others": "warning", "available": "border"}
_MARGIN, _LINE, _SWATCH, _WIDEST, _THICKNESS = 12, 20, 10, 250, 0.18
# Qt counts in sixteenths of a degree.
_TURN = 360 * 16
_Align = Qt.AlignmentFlag


class MemoryRing(Chart):
    def __init__(self) -> None:
        super().__init__("memory")
        self.parts: dict[str, int] = {}

    def show_parts(self, parts: dict[str, int]) -> None:
        self.parts = parts
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not (total := sum(self.parts.values())):
            return
        width, legend = min(self.width() - 2 * _MARGIN, _WIDEST), len(_ROLES) * _LINE + _MARGIN
        side = min(width, self.height() - legend - 2 * _MARGIN)
        top, edge = (self.height() - side - legend) // 2, side * _THICKNESS / 2
        ring = QRectF((self.width() - side) / 2, top, side, side).adjusted(edge, edge, -edge, -edge)
        line, angle = QRect((self.width() - width) // 2, top + side + _MARGIN, width, _LINE), 0
        for part, role in _ROLES.items():
            share, colour = self.parts[part] / total, theme().colour(role)
            painter.setPen(QPen(colour, 2 * edge, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(ring, _TURN // 4 - angle, -round(share * _TURN))
            angle += round(share * _TURN)
            painter.fillRect(line.left(), line.center().y() - 4, _SWATCH, _SWATCH, colour)
            painter.setPen(theme().colour("text"))
            name, amount = tr(f"hardware.part.{part}"), byte_size(self.parts[part])
            painter.drawText(line.adjusted(_SWATCH + 6, 0, 0, 0), _Align.AlignVCenter, name)
            right = _Align.AlignRight | _Align.AlignVCenter
            painter.drawText(line.adjusted(0, 0, -52, 0), right, amount)
            painter.setPen(theme().colour("quiet_text"))
            painter.drawText(line, right, f"{100 * share:.1f} %")
            line.translate(0, _LINE)
        painter.setPen(theme().colour("text"))
        painter.drawText(ring, _Align.AlignCenter, byte_size(total))
