"""The lane names, left of the lanes. Only those in view cost anything."""

from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from lanescope.core.trace.view.pane import LANE_HEIGHT, Placed
from lanescope.core.trace.view.tree import Node
from lanescope.core.units import plain_number
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import Theme, theme
from lanescope.widgets.timeline.canvas import label_font
from lanescope.widgets.timeline.state import TimelineState

_INDENT, _ARROW_WIDTH, _MARGIN = 12, 16, 6
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


def paint_headers(painter: QPainter, state: TimelineState, colours: Theme, area: QRect) -> None:
    painter.fillRect(area, colours.colour("base"))
    for placed in state.visible():
        painter.setClipRect(0, placed.ceiling, area.width(), placed.floor - placed.ceiling)
        _paint_header(painter, placed, colours, area.width())
    painter.setClipping(False)


def _paint_header(painter: QPainter, placed: Placed, colours: Theme, width: int) -> None:
    node, bottom = placed.node, placed.top + placed.height
    if not node.lane:
        ground = colours.colour("group" if node.parent else "card")
        painter.fillRect(0, placed.top, width, placed.height, ground)
    painter.fillRect(0, bottom - 1, width, 1, colours.colour("rule"))
    height = min(placed.height, LANE_HEIGHT) if node.lane else placed.height
    # The name of a tall lane stays in view while any of the lane does.
    top = min(max(placed.top, placed.ceiling), bottom - height) if node.can_collapse else placed.top
    left = _MARGIN // 2 + node.level * _INDENT
    if node.can_collapse:
        _paint_arrow(painter, QPointF(left + 7, top + height / 2), node.collapsed, colours)
    line = QRect(left + _ARROW_WIDTH, top, width - left - _ARROW_WIDTH - _MARGIN, height)

    font = QFont(QApplication.font())
    font.setPixelSize(12)
    font.setBold(node.level <= 1 and not node.lane)
    used = _write(painter, line, node.title(tr), font, colours, "text")
    if node.lane and node.is_counter:
        line.translate(0, 15)
        peak = max(node.lane.low, node.lane.high, key=abs)
        note = tr(
            "timeline.counter_peak", value=f"{peak:,.6g}" if abs(peak) < 1e6 else f"{peak:,.0f}"
        )
        _write(painter, line, f"{note} {node.branch.label}", label_font(), colours, "quiet_text")
    elif note := _note(node):
        line.setLeft(line.left() + used + _MARGIN)
        while note and painter.fontMetrics().horizontalAdvance(note) > 1.15 * line.width():
            note = note.rpartition(" ")[0]
        _write(painter, line, note, label_font(), colours, "quiet_text")


def _note(node: Node) -> str:
    if not node.parent:
        return tr("info.synthetic") if node.card.indexed.source.synthetic else ""
    is_named_process = node.level == 1 and node.branch.pid not in (None, node.branch.name)
    return f"{node.branch.label} {node.branch.pid if is_named_process else ''}".strip()


def _write(painter: QPainter, box: QRect, text: str, font: QFont, colours: Theme, role: str) -> int:
    painter.setFont(font)
    painter.setPen(colours.colour(role))
    shown = painter.fontMetrics().elidedText(text[:300], Qt.TextElideMode.ElideMiddle, box.width())
    painter.drawText(box, _MIDDLE, shown)
    return painter.fontMetrics().horizontalAdvance(shown)


def _paint_arrow(painter: QPainter, centre: QPointF, collapsed: bool, colours: Theme) -> None:
    corners = ((-2, -4), (2, 0), (-2, 4)) if collapsed else ((-4, -2), (0, 2), (4, -2))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colours.colour("quiet_text"), 1.4))
    painter.drawPolyline([centre + QPointF(*corner) for corner in corners])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _tip(node: Node) -> str:
    lines = [] if node.parent else [str(node.card.indexed.source.path)]
    if node.branch.pid is not None:
        lines.append(f"pid {node.branch.pid}")
    if node.lane and node.lane.tid is not None:
        lines.append(f"tid {node.lane.tid}")
    if node.lane and node.is_counter:
        low, high = plain_number(node.lane.low), plain_number(node.lane.high)
        lines.append(tr("timeline.counter_range", low=low, high=high))
    return tooltip(*lines, title=node.title(tr))


class Headers(QWidget):
    wheel_turned = Signal(QWheelEvent)

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumWidth(90)
        self.state = state

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_headers(painter, self.state, theme(), self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        placed = self.state.pane.at(event.position().y())
        if placed and event.button() == Qt.MouseButton.LeftButton:
            self.state.toggle(placed.node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.wheel_turned.emit(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            placed = self.state.pane.at(event.y())
            QToolTip.showText(event.globalPos(), _tip(placed.node) if placed else "", self)
            return True
        return super().event(event)
