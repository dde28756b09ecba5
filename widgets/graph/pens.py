"""How each part of a graph looks."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from lanescope.core.graph.hierarchy import Role
from lanescope.core.graph.layout.drawing import Sort, Style
from lanescope.core.graph.layout.lettering import Font, on_one_line
from lanescope.core.graph.layout.scope import HEADER, SIGN_ROOM
from lanescope.widgets.graph.fonts import graph_font
from lanescope.widgets.mixing import mixed
from lanescope.widgets.theme import theme

# Below this zoom no text can be made out.
READABLE = 0.33
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_TINTS = {Role.NAMESPACE: "accent", Role.AGGREGATION: "warning", Role.PARAMETER: "rise"}
_HOT, _CAPTION_HEIGHT = QColor("#f0642a"), 14
_ARROW_LENGTH, _ARROW_SPREAD, _DOT = 7, 3.2, 4.5


def sign_of(rect: QRectF) -> QRectF:
    """Where a click opens or closes a scope."""
    return QRectF(rect.right() - SIGN_ROOM - 6, rect.top(), SIGN_ROOM + 6, HEADER)


class Pens:
    def __init__(self, painter: QPainter, scale: float) -> None:
        self.painter, self.shows_text = painter, scale >= READABLE
        self._theme, self._thin = theme(), max(1.0, 0.75 / scale)
        self._base = self._theme.colour("base")
        self._fonts = {kind: graph_font(kind) for kind in Font}

    def fill(self, role: Role, heat: float | None = None) -> QColor:
        if heat is not None:
            return mixed(self._theme.colour("window"), _HOT, 0.75 * heat)
        if role in _TINTS:
            return mixed(self._base, self._theme.colour(_TINTS[role]), 0.15)
        return self._theme.colour("window")

    def outline(self, role: Role) -> QColor:
        return mixed(self._base, self._theme.colour(_TINTS.get(role, "quiet_text")), 0.65)

    def shape(self, rect: QRectF, role: Role, heat: float | None = None) -> None:
        self.painter.setPen(QPen(self.outline(role), self._thin))
        self.painter.setBrush(self.fill(role, heat))
        radius = rect.height() / 2 if role == Role.PARAMETER else min(rect.height() / 5, 6)
        if role == Role.AGGREGATION:  # a pile
            self.painter.drawRoundedRect(rect.translated(3, 3), radius, radius)
        self.painter.drawRoundedRect(rect, radius, radius)

    def box(
        self, rect: QRectF, role: Role, label: str, caption: str, heat: float | None = None
    ) -> None:
        self.shape(rect, role, heat)
        self._heading(rect, label, role <= Role.AGGREGATION, is_open=False)
        if caption:
            below = QRectF(rect.left(), rect.top() + HEADER - 5, rect.width(), _CAPTION_HEIGHT)
            self._text(below, caption, Font.SMALL, "quiet_text" if heat is None else "text")

    def open_box(self, rect: QRectF, role: Role, label: str, depth: int) -> None:
        self.painter.setPen(QPen(self.outline(role), self._thin))
        self.painter.setBrush(self.ground(role, depth))
        self.painter.drawRoundedRect(rect, 7, 7)
        self._heading(rect, label, is_scope=True, is_open=True)

    def ground(self, role: Role, depth: int) -> QColor:
        return mixed(self._base, self._theme.colour(_TINTS[role]), 0.05 if depth % 2 else 0.015)

    def tag(self, rect: QRectF, sort: Sort, text: str) -> None:
        painter = self.painter
        painter.setBrush(self._base)
        painter.setPen(QPen(self._theme.colour("quiet_text"), self._thin))
        if sort == Sort.PORT:
            painter.drawRoundedRect(rect, 2, 2)
        elif sort == Sort.CONSTANT:
            painter.drawEllipse(QPointF(rect.right() - _DOT, rect.center().y()), _DOT, _DOT)
            rect = rect.adjusted(0, 0, -2.5 * _DOT, 0)
        elif sort != Sort.MORE:
            dashed = QPen(self.outline(Role.PARAMETER), self._thin, Qt.PenStyle.DashLine)
            painter.setPen(dashed if sort == Sort.STAND_IN else QPen(Qt.PenStyle.NoPen))
            painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
        if text:
            self._text(rect, text, Font.SMALL, "text" if sort == Sort.STAND_IN else "quiet_text")

    def ring(self, rect: QRectF) -> None:
        """Around what is selected."""
        self.painter.setPen(QPen(self._theme.colour("accent"), 2.2 * self._thin))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(rect.adjusted(-2, -2, 2, 2), 7, 7)

    def take_link_pen(self, style: int, is_lit: bool) -> None:
        if is_lit:
            colour = self._theme.colour("accent")
        else:
            tint = self._theme.colour("flow" if style & Style.BACK else "quiet_text")
            colour = mixed(self._base, tint, 0.7)
        pen = QPen(colour, self._thin * (2.0 if is_lit else 1.15))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if style & Style.CONTROL:
            pen.setDashPattern([3, 2.5])
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def link(self, points: list[float], style: int) -> None:
        x0, y0, x1, y1, x2, y2, x3, y3 = points
        along_x, along_y = (1 if x3 > x0 else -1, 0) if style & Style.LEVEL else (0, 1)
        for flag, x, y, way in (
            (Style.ARROW_AT_START, x0, y0, -1),
            (Style.ARROW_AT_END, x3, y3, 1),
        ):
            if style & flag and self.shows_text:
                self._arrow(x, y, way * along_x, way * along_y)
                # The line straightens before the head, and stops within it.
                step_x, step_y = (-way * each * (_ARROW_LENGTH - 1) for each in (along_x, along_y))
                if way > 0:
                    is_short = abs(x3 - x2 + y3 - y2) < _ARROW_LENGTH
                    x3, y3 = x3 + step_x, y3 + step_y
                    x2, y2 = (x3, y3) if is_short else (x2, y2)
                else:
                    is_short = abs(x1 - x0 + y1 - y0) < _ARROW_LENGTH
                    x0, y0 = x0 + step_x, y0 + step_y
                    x1, y1 = (x0, y0) if is_short else (x1, y1)
        if x0 == x3 or y0 == y3:
            self.painter.drawLine(QLineF(x0, y0, x3, y3))
            return
        path = QPainterPath(QPointF(x0, y0))
        path.lineTo(x1, y1)
        if along_x:
            path.cubicTo((x1 + x2) / 2, y1, (x1 + x2) / 2, y2, x2, y2)
        else:
            path.cubicTo(x1, (y1 + y2) / 2, x2, (y1 + y2) / 2, x2, y2)
        path.lineTo(x3, y3)
        self.painter.drawPath(path)

    def _arrow(self, x: float, y: float, along_x: int, along_y: int) -> None:
        head = QPainterPath(QPointF(x, y))
        for side in (-_ARROW_SPREAD, _ARROW_SPREAD):
            head.lineTo(
                x - along_x * _ARROW_LENGTH + along_y * side,
                y - along_y * _ARROW_LENGTH + along_x * side,
            )
        head.closeSubpath()
        self.painter.fillPath(head, self.painter.pen().color())

    def _heading(self, rect: QRectF, label: str, is_scope: bool, is_open: bool) -> None:
        strip = QRectF(rect.left(), rect.top(), rect.width(), HEADER)
        self._text(strip, label, Font.SCOPE if is_scope else Font.LABEL, "text")
        if is_scope and self.shows_text:
            x, y = sign_of(rect).center().x(), strip.center().y()
            self.painter.setPen(QPen(self._theme.colour("quiet_text"), 1.3))
            self.painter.drawLine(QLineF(x - 4, y, x + 4, y))
            if not is_open:
                self.painter.drawLine(QLineF(x, y - 4, x, y + 4))

    def _text(self, rect: QRectF, text: str, font: Font, role: str) -> None:
        if self.shows_text:
            self.painter.setFont(self._fonts[font])
            self.painter.setPen(self._theme.colour(role))
            self.painter.drawText(rect, _CENTRED, on_one_line(text))
