"""A picture that is painted by hand, has tooltips, and exports."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.theme import theme

LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignCenter


class Drawing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tips: list[tuple[QRectF | QPainterPath, str]] = []

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def add_tip(self, area: QRectF | QPainterPath, tip: str) -> None:
        """While drawing."""
        self._tips.append((area, tip))

    def tip_at(self, point: QPointF) -> str:
        tips = (tip for area, tip in reversed(self._tips) if area.contains(point))
        return next(tips, self.toolTip())

    def write(
        self,
        painter: QPainter,
        place: QRectF,
        text: str,
        colour: QColor | str = "text",
        alignment: Qt.AlignmentFlag = LEFT,
    ) -> None:
        """`colour` may be a role of the theme."""
        painter.setPen(theme().colour(colour) if isinstance(colour, str) else colour)
        room = int(place.width()) + 1
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.drawText(place, alignment | Qt.TextFlag.TextDontClip, text)

    def widest(self, *texts: str) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + 1

    def export(self, path: Path, title: str) -> None:
        save_titled_picture(path, title, self.size(), self._paint)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.tip_at(QPointF(event.pos())), self)
            return True
        return super().event(event)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        self._tips = []
        painter.setFont(self.font())
        painter.fillRect(self.rect(), theme().colour("base"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)
