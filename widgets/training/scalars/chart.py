"""A chart of scalars on the screen: drawn a little at a time, and read with the pointer."""

from collections.abc import Iterator, Mapping
from math import inf, isnan
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QLineF, QPointF, QSize, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.training.curves.line import Lines, Options, lines_of
from lanescope.core.training.curves.view import View, Zoom
from lanescope.core.training.model import Scalars
from lanescope.widgets.appearance import follow_appearance
from lanescope.widgets.jobs import Job
from lanescope.widgets.picture_saving import save_in_background
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.theme import theme
from lanescope.widgets.training.scalars.drawing import Drawing, Style
from lanescope.widgets.training.scalars.tip import points_tip
from lanescope.widgets.training.turns import in_turn

# The seconds that one turn of drawing may take, under the pointer and elsewhere.
_NEAR_TURN, _FAR_TURN = 0.05, 0.008
# A single line, with its raw curve, is never drawn in parts.
_FEWEST_CURVES = 2
_REACH, _MOST_TIP_ROWS = 4, 12
_SMALLEST_EXPORT = QSize(900, 500)


class Chart(QWidget):
    # New lines have arrived.
    lines_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.lines, self.chart_style = Lines({}), Style()
        # The index of each line's point that the pointer is at.
        self.hovered: dict[str, int] = {}
        self._job = Job(self)
        self._asked: tuple[Mapping[str, Scalars], Options] | None = None
        self._wanted_style = self.chart_style
        self._drawing: Drawing | None = None
        self._turns: Iterator[QImage] | None = None
        self._image = QImage()
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self.update)
        follow_appearance(self.redraw)

    @property
    def zoom(self) -> Zoom:
        return Zoom()

    @property
    def drawing(self) -> Drawing:
        if not self._drawing:
            self._drawing = self._drawn_at(self.size(), self.devicePixelRatioF())
        return self._drawing

    @property
    def is_drawn(self) -> bool:
        return self._turns is None

    def show_lines(self, series: Mapping[str, Scalars], options: Options, style: Style) -> None:
        """They are placed and smoothed off the UI thread."""
        self._wanted_style = style
        if self._asked != (series, options):
            self._asked = series, options
            self._job.start(lambda: in_turn(lambda: lines_of(series, options)), self.take)
        elif style != self.chart_style and not self._job.is_busy:
            self.take(self.lines)

    def take(self, lines: Lines) -> None:
        self.lines, self.chart_style, self.hovered = lines, self._wanted_style, {}
        self.redraw()
        self.lines_changed.emit()

    def redraw(self) -> None:
        self._drawing, self._turns = None, self._draw_in_turns()
        self.update()

    def export(self, path: Path, title: str) -> None:
        size = self.size().expandedTo(_SMALLEST_EXPORT)
        drawing = self._drawn_at(size, 2.0)

        def draw(painter: QPainter) -> None:
            for _ in drawing.steps(painter):
                pass

        save_in_background(self, path, lambda: save_titled_picture(path, title, size, draw))

    def forget_pointer(self) -> None:
        if self.hovered:
            self.hovered = {}
            QToolTip.hideText()
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        if self.is_drawn and self._image.devicePixelRatio() != self.devicePixelRatioF():
            self.redraw()  # on another screen
        if self._turns:
            self._image = next(self._turns)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            if self.hovered:
                self._draw_hovered(painter)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        points = self._points_at(event.position())
        if not points:
            self.forget_pointer()
            return
        nearest = sorted(points, key=lambda name: self._distance(name, points, event.position()))
        kept = set(nearest[:_MOST_TIP_ROWS])
        self.hovered = {name: index for name, index in points.items() if name in kept}
        tip = points_tip(self.lines, self.chart_style, self.hovered, len(points) - len(kept))
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)
        self.update()

    def leaveEvent(self, _: QEvent) -> None:
        self.forget_pointer()

    def hideEvent(self, _: QHideEvent) -> None:
        self.forget_pointer()

    def _drawn_at(self, size: QSize, scale: float) -> Drawing:
        view = View(self.lines, self.zoom, self.chart_style.has_own_scales)
        return Drawing(view, self.chart_style, size, self.font(), scale)

    def _draw_in_turns(self) -> Iterator[QImage]:
        """So that a thousand lines do not hold up the window."""
        scale = self.devicePixelRatioF()
        image = QImage(self.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(theme().colour("base"))
        if self.lines.by_name:
            with QPainter(image) as painter:
                started = perf_counter()
                for done, remaining in enumerate(self.drawing.steps(painter), 1):
                    turn = _NEAR_TURN if self.underMouse() else _FAR_TURN
                    if remaining and done >= _FEWEST_CURVES and perf_counter() > started + turn:
                        self._next_turn.start()
                        yield image.copy()
                        started = perf_counter()
        self._turns = None
        yield image

    def _points_at(self, pointer: QPointF) -> dict[str, int]:
        drawing = self.drawing
        if not drawing.frame.contains(pointer):
            return {}
        (across, up), reach = drawing.fractions(pointer), _REACH / drawing.frame.width()
        return drawing.view.nearest((max(across - reach, 0), min(across + reach, 1)), up)

    def _distance(self, name: str, points: Mapping[str, int], pointer: QPointF) -> float:
        distance = (self.drawing.point(name, points[name]) - pointer).manhattanLength()
        return inf if isnan(distance) else distance

    def _draw_hovered(self, painter: QPainter) -> None:
        frame = self.drawing.frame
        points = {name: self.drawing.point(name, index) for name, index in self.hovered.items()}
        painter.setPen(theme().colour("busy"))
        for x in {round(point.x()) for point in points.values()}:
            painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme().colour("base"), 1.5))
        for name, point in points.items():
            if frame.top() <= point.y() <= frame.bottom():
                painter.setBrush(self.chart_style.colour(name))
                painter.drawEllipse(point, 4.5, 4.5)
