"""The names of a chart's curves. A click hides one, or brings it back."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from lanescope.core.trace.view.colours import STRONG
from lanescope.widgets.plain import shortened
from lanescope.widgets.theme import theme

_LINE, _SWATCH, _GAP, _MARGIN, _LONGEST_NAME = 17, 16, 12, 8, 40


def curve_colour(index: int) -> QColor:
    colour = QColor(STRONG[(index + 1) % len(STRONG)])
    return colour.darker(100 + 45 * (index // len(STRONG) % 3))


class Legend(QWidget):
    toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hidden: set[str] = set()
        self.places: list[QRect] = []
        self._names: list[str] = []

    def show_names(self, names: list[str]) -> None:
        self._names, self.places = names, []
        left, top = _MARGIN, 2
        for name in names:
            width = _SWATCH + self.fontMetrics().horizontalAdvance(shortened(name, _LONGEST_NAME))
            if left > _MARGIN and left + width > self.width():
                left, top = _MARGIN, top + _LINE
            self.places.append(QRect(left, top, width + 2, _LINE))
            left += width + _GAP
        self.setFixedHeight(top + _LINE)
        self.update()

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme().colour("base"))
        painter.setFont(self.font())
        for index, (name, place) in enumerate(zip(self._names, self.places, strict=True)):
            is_hidden, grey = name in self.hidden, theme().colour("busy")
            swatch = QRect(place.left(), place.center().y(), _SWATCH - 4, 3)
            painter.fillRect(swatch, theme().colour("border") if is_hidden else curve_colour(index))
            painter.setPen(grey if is_hidden else theme().colour("text"))
            text_place, text = place.adjusted(_SWATCH, 0, 0, 0), shortened(name, _LONGEST_NAME)
            painter.drawText(text_place, Qt.AlignmentFlag.AlignVCenter, text)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.show_names(self._names)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for name, place in zip(self._names, self.places, strict=True):
            if place.contains(event.position().toPoint()):
                self.hidden ^= {name}
                self.update()
                self.toggled.emit()
                return
