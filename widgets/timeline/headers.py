"""The lane names, left of the lanes: collapse, select, pin and reorder."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.trace.view.board import LANES_TOP
from lanescope.core.trace.view.pane import Placed
from lanescope.core.trace.view.tree import CARD, HiddenNote, Node
from lanescope.core.units import exact_time, plain_number
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme
from lanescope.widgets.timeline.header_painting import HeaderPainter, buttons_of, name_line
from lanescope.widgets.timeline.state import TimelineState

_Modifier = Qt.KeyboardModifier


class Headers(QWidget):
    wheel_turned = Signal(QWheelEvent)
    menu_wanted = Signal(QPoint)
    offset_wanted = Signal(object)

    def __init__(self, state: TimelineState) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumWidth(110)
        self.setMouseTracking(True)
        self.state = state
        self._hovered: Node | None = None
        self._dragged_pin: Node | None = None

    def update_corner(self) -> None:
        self.update(0, 0, self.width(), LANES_TOP)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            headers = HeaderPainter(painter, self.state, theme(), self.width())
            headers.paint_corner()
            if event.rect().bottom() >= LANES_TOP:
                headers.paint_lanes(self._hovered)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        state, at = self.state, event.position().toPoint()
        placed = state.board.at(at.y())
        if not placed or event.button() != Qt.MouseButton.LeftButton:
            return
        node, board, button = placed.node, state.board, self._button_at(placed, at)
        if isinstance(node, HiddenNote):
            state.show_hidden_under(node.parent)
        elif button == "offset":
            self.offset_wanted.emit(node)
        elif button == "pin":
            (board.unpin if node in board.pins else board.pin)([node])
            state.rearrange()
        elif node.can_collapse and at.x() < name_line(state, placed, self.width()).left():
            state.toggle(node)
        else:
            self._check(node, button == "check", event.modifiers())
            self._dragged_pin = node if node in board.pins else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        placed = self.state.board.at(at.y())
        is_on_name = placed and at.x() >= name_line(self.state, placed, self.width()).left()
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if placed and is_on_name and is_plain and not self._button_at(placed, at):
            self.state.toggle(placed.node)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        board, y = self.state.board, event.position().y()
        placed, dragged = board.at(y), self._dragged_pin
        self._hover(placed and placed.node)
        if placed and dragged and placed.node is not dragged and placed.node in board.pins:
            old, new = board.pins.index(dragged), board.pins.index(placed.node)
            # Only past its middle, or lanes of unlike height would swap to and fro.
            if (y > placed.top + placed.height / 2) == (new > old):
                board.pins.insert(new, board.pins.pop(old))
                self.state.rearrange()

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        self._dragged_pin = None

    def leaveEvent(self, _: QEvent) -> None:
        self._hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.wheel_turned.emit(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        placed = self.state.board.at(event.y())
        if placed and placed.node not in self.state.board.checked:
            self._check(placed.node, False, _Modifier.NoModifier)
        self.menu_wanted.emit(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            placed = self.state.board.at(event.y())
            button = placed and self._button_at(placed, event.pos())
            text = (
                tr(f"timeline.button.{button}") if button else _tip(placed.node) if placed else ""
            )
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def _button_at(self, placed: Placed, at: QPoint) -> str | None:
        boxes = buttons_of(self.state, placed, self.width())
        return next((name for name, box in boxes.items() if box.contains(at)), None)

    def _hover(self, node: Node | None) -> None:
        if node is not self._hovered:
            self._hovered = node
            self.update()

    def _check(self, node: Node, adds: bool, keys: Qt.KeyboardModifier) -> None:
        board = self.state.board
        if adds or keys & _Modifier.ControlModifier:
            others = [each for each in board.checked if each is not node]
            board.checked = others if node in board.checked else [*others, node]
        elif keys & _Modifier.ShiftModifier and board.checked:
            board.checked = board.between(board.checked[0], node)
        else:
            board.checked = [node]
        self.state.lanes_changed.emit()


def _tip(node: Node) -> str:
    lines = [node.card.alias, str(node.card.indexed.source.path)] if node.level == CARD else []
    if node.branch.pid is not None:
        lines.append(f"pid {node.branch.pid}")
    if node.merges:
        lines.append(tr("timeline.merged_hint", names=", ".join(n.title(tr) for n in node.merges)))
    elif node.lane and node.lane.tid is not None:
        lines.append(f"tid {node.lane.tid}")
    if node.offset:
        lines.append(f"{tr('offset.label')}: {exact_time(node.offset)}")
    if node.lane and node.is_counter:
        low, high = plain_number(node.lane.low), plain_number(node.lane.high)
        lines.append(tr("timeline.counter_range", low=low, high=high))
    return tooltip(*lines, title=node.path(tr))
