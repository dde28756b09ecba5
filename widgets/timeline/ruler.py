"""The time axis. Marks are counted from a round time near the view, which is written in full."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lanescope.core.units import exact_time, short_time
from lanescope.widgets.theme import Theme, theme
from lanescope.widgets.timeline.canvas import label_font
from lanescope.widgets.timeline.state import TimelineState

HEIGHT = 24
_MARK_SPACING = 90
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def marks_of(state: TimelineState) -> tuple[int, range]:
    """The round time, and the marks, both since the origin."""
    marks = state.viewport.marks(state.origin_ns, state.width // _MARK_SPACING)
    coarse = 1000 ** ((len(str(marks.step)) - 1) // 3 + 1)
    # A mark then needs at most three digits on either side of its point.
    coarse = coarse * 1000 if marks.step * 10 >= coarse else coarse
    base = marks.start // coarse * coarse if marks.start > 0 and coarse <= 10**9 else 0
    return base if marks.start >= -coarse else marks.start // coarse * coarse, marks


def paint_ruler(painter: QPainter, state: TimelineState, colours: Theme) -> None:
    painter.fillRect(0, 0, state.width, HEIGHT, colours.colour("window"))
    painter.fillRect(0, HEIGHT - 1, state.width, 1, colours.colour("border"))
    if not state.cards:
        return
    painter.setFont(label_font())
    painter.setPen(colours.colour("quiet_text"))
    base, marks = marks_of(state)
    for mark in marks:
        x = round(state.x_of(state.origin_ns + mark))
        painter.fillRect(x, 5, 1, HEIGHT - 5, colours.colour("busy"))
        text = "+" * bool(base) + short_time(mark - base) if mark else "0"
        if x + 4 + painter.fontMetrics().horizontalAdvance(text) <= state.width:
            painter.drawText(QRect(x + 4, 0, 2 * _MARK_SPACING, HEIGHT), _MIDDLE, text)


class Ruler(QWidget):
    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.setFixedHeight(HEIGHT)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.state = state
        self._pointer_x: float | None = None

    def point_at(self, x: float | None) -> None:
        self._pointer_x = x
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_ruler(painter, self.state, theme())
            if self._pointer_x is not None and self.state.cards:
                text = exact_time(self.state.time_at(self._pointer_x) - self.state.origin_ns)
                width = painter.fontMetrics().horizontalAdvance(text) + 12
                left = min(max(round(self._pointer_x - width / 2), 0), self.width() - width)
                box = QRect(left, 3, width, HEIGHT - 5)
                painter.fillRect(box, theme().colour("accent"))
                painter.setPen(theme().colour("on_accent"))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


class RulerBase(QWidget):
    """Left of the ruler: the time that its marks are counted from."""

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.setFixedHeight(HEIGHT)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.state = state

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_ruler_base(painter, self.state, theme(), self.width())


def paint_ruler_base(painter: QPainter, state: TimelineState, colours: Theme, width: int) -> None:
    painter.fillRect(0, 0, width, HEIGHT, colours.colour("window"))
    painter.fillRect(0, HEIGHT - 1, width, 1, colours.colour("border"))
    if base := marks_of(state)[0]:
        painter.setFont(label_font())
        painter.setPen(colours.colour("text"))
        right = _MIDDLE | Qt.AlignmentFlag.AlignRight
        painter.drawText(QRect(0, 0, width - 8, HEIGHT), right, exact_time(base))
