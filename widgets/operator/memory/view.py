"""The diagram on the screen. It scales with its room, and scrolls before its text gets tiny."""

import math

from PySide6.QtCore import QEvent, QPointF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.operator.diagram.figures import Figures
from lanescope.widgets.operator.memory.picture import Picture
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

_SMALLEST_SCALE, _LARGEST_SCALE = 0.8, 1.25


class DiagramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        # From the picture to the widget.
        self.transform = QTransform()

    def show_figures(self, figures: Figures) -> None:
        self.picture = Picture(figures)
        least = (math.ceil(each * _SMALLEST_SCALE) for each in self.picture.least_size)
        self.setMinimumSize(QSize(*least))
        self._fit()
        self.update()

    def height_for(self, width: int) -> int:
        """That lets the picture be as large as the width allows."""
        assert self.picture
        least_width, least_height = self.picture.least_size
        return math.ceil(
            least_height * min(max(width / least_width, _SMALLEST_SCALE), _LARGEST_SCALE)
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("base"))
            if self.picture:
                painter.setTransform(self.transform)
                self.picture.draw(painter)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._fit()

    def event(self, event: QEvent) -> bool:
        if not (self.picture and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        assert isinstance(event, QHelpEvent)
        caption = self.picture.caption_at(self.transform.inverted()[0].map(QPointF(event.pos())))
        text = tooltip(*caption.tip_lines, title=caption.tip_title) if caption else ""
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def _fit(self) -> None:
        if picture := self.picture:
            room, least = (self.width(), self.height()), picture.least_size
            scale = min(room[0] / least[0], room[1] / least[1], _LARGEST_SCALE)
            picture.spread((room[0] / scale, room[1] / scale))
            left, top = ((room[axis] - picture.size[axis] * scale) / 2 for axis in (0, 1))
            self.transform = QTransform.fromTranslate(left, top).scale(scale, scale)
