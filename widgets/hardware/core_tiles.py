"""A tile for each CPU core, shaded by its load. All are in sight, however many."""

from math import ceil

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from lanescope.widgets.hardware.chart import Chart
from lanescope.widgets.language import tr
from lanescope.widgets.mixing import mixed
from lanescope.widgets.theme import theme

_MARGIN, _LARGEST, _SCALE_HEIGHT, _SWATCH, _SWATCHES = 8, 110, 22, 12, 11
_Align, _Key = Qt.AlignmentFlag, Qt.Key


def _shade(percent: float) -> QColor:
    """One hue, so that only lightness matters."""
    return mixed(theme().colour("rule"), theme().colour("accent"), percent / 100)


class CoreTiles(Chart):
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__("cpu")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.busy: list[float] = []
        self.chosen = 0

    def show_load(self, busy_percent: list[float]) -> None:
        self.busy, self.chosen = busy_percent, min(self.chosen, len(busy_percent) - 1)
        self.update()

    def places(self) -> list[QRect]:
        columns, side = self._grid()
        left = (self.width() - columns * side) // 2
        top = (self.height() - _SCALE_HEIGHT - ceil(len(self.busy) / columns) * side) // 2
        return [
            QRect(left + core % columns * side, top + core // columns * side, side, side)
            for core in range(len(self.busy))
        ]

    def draw(self, painter: QPainter) -> None:
        places, colours, metrics = self.places(), theme(), self.fontMetrics()
        for core, (place, busy) in enumerate(zip(places, self.busy, strict=True)):
            gap = min(place.width() / 20, 3)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_shade(busy))
            painter.drawRoundedRect(QRectF(place).adjusted(gap, gap, -gap, -gap), gap, gap)
            painter.setPen(colours.colour("on_accent" if busy > 65 else "text"))
            room = place.width() - 2 * gap - 2
            if room > metrics.horizontalAdvance(tr("hardware.core", core=len(places))):
                text = f"{tr('hardware.core', core=core)}\n{busy:.0f} %"
                painter.drawText(place, _Align.AlignCenter, text)
            elif room > metrics.horizontalAdvance("100%"):
                number = f"{core}\n" * (room > 2 * metrics.height())
                painter.drawText(place, _Align.AlignCenter, f"{number}{busy:.0f}%")
        if places:
            painter.setPen(QPen(colours.colour("text"), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(places[self.chosen], 3, 3)
            self._draw_scale(painter)
        else:
            painter.setPen(colours.colour("quiet_text"))
            painter.drawText(self.rect(), _Align.AlignCenter, tr("hardware.measuring"))

    def tip_at(self, point: QPointF) -> str:
        core = self._core_at(point.toPoint())
        return "" if core is None else tr("hardware.load", core=core, busy=f"{self.busy[core]:.1f}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._core_at(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self._grid()[0]
        moves: dict[int, int] = {_Key.Key_Left: -1, _Key.Key_Right: 1}
        moves |= {_Key.Key_Up: -row, _Key.Key_Down: row}
        if move := moves.get(event.key()):
            self._choose(self.chosen + move)
        else:
            super().keyPressEvent(event)

    def _grid(self) -> tuple[int, int]:
        """The columns and the side of a tile: the largest tiles, in the fullest rows."""
        width, count = self.width() - 2 * _MARGIN, max(len(self.busy), 1)
        height = self.height() - 2 * _MARGIN - _SCALE_HEIGHT

        def side(columns: int) -> int:
            return max(min(width // columns, height // ceil(count / columns), _LARGEST), 1)

        best = max(range(1, count + 1), key=lambda each: (side(each), -(-count % each), each))
        return best, side(best)

    def _core_at(self, point: QPoint) -> int | None:
        return next((core for core, each in enumerate(self.places()) if each.contains(point)), None)

    def _choose(self, core: int | None) -> None:
        if core is not None and 0 <= core < len(self.busy):
            self.chosen = core
            self.update()
            self.chosen_changed.emit()

    def _draw_scale(self, painter: QPainter) -> None:
        width, top = _SWATCH * _SWATCHES, self.height() - _SCALE_HEIGHT - _MARGIN // 2
        left = (self.width() - width) // 2
        for at in range(_SWATCHES):
            swatch = QRect(left + at * _SWATCH, top + 7, _SWATCH, _SCALE_HEIGHT - 14)
            painter.fillRect(swatch, _shade(100 * at / (_SWATCHES - 1)))
        painter.setPen(theme().colour("quiet_text"))
        side = QRect(0, top, left - 6, _SCALE_HEIGHT)
        painter.drawText(side, _Align.AlignRight | _Align.AlignVCenter, "0 %")
        side.moveLeft(left + width + 6)
        painter.drawText(side, _Align.AlignVCenter, "100 %")
