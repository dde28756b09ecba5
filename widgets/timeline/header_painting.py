"""Draws the lane names. Only those in view cost anything."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from lanescope.core.trace.view.board import LANES_TOP, OVERVIEW_BOTTOM, PIN_GAP, RULER_BOTTOM
from lanescope.core.trace.view.pane import LANE_HEIGHT, Placed
from lanescope.core.trace.view.tree import CARD, PROCESS, HiddenNote, Node
from lanescope.core.units import exact_time
from lanescope.widgets.icons import icon
from lanescope.widgets.language import tr
from lanescope.widgets.theme import Theme
from lanescope.widgets.timeline.ruler import marks_of
from lanescope.widgets.timeline.scene import label_font
from lanescope.widgets.timeline.state import TimelineState

_INDENT, _ARROW_WIDTH, _MARGIN, _BUTTON, _MOST_TAG = 12, 16, 6, 20, 44
_LONGEST_TEXT = 300
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


def name_line(state: TimelineState, placed: Placed, width: int) -> QRect:
    """Where a node's name goes. That of a tall lane stays in view while any of the lane does."""
    node, pins = placed.node, state.board.pins
    pin = next((each for each in (node, *node.ancestors()) if each in pins), None)
    level = node.level - pin.level if pin else node.level + bool(node.card.root.parent)
    left = _MARGIN // 2 + level * _INDENT + _ARROW_WIDTH
    height = min(placed.height, LANE_HEIGHT) if node.lane else placed.height
    top = placed.top
    if node.can_collapse:
        top = min(max(top, placed.ceiling), top + placed.height - height)
    return QRect(left, top, width - left - _MARGIN, height)


def buttons_of(state: TimelineState, placed: Placed, width: int) -> dict[str, QRect]:
    """What hovering adds, from the right."""
    node, line = placed.node, name_line(state, placed, width)
    if isinstance(node, HiddenNote) or node.level < CARD:
        return {}
    names = ("pin", "check", "offset") if node.level <= PROCESS else ("pin", "check")
    return {
        name: QRect(width - 2 - _BUTTON * (place + 1), line.top(), _BUTTON, line.height())
        for place, name in enumerate(names)
    }


class HeaderPainter:
    def __init__(self, painter: QPainter, state: TimelineState, colours: Theme, width: int) -> None:
        self._painter, self._state, self._colours, self._width = painter, state, colours, width
        self._checked = set(state.board.checked)
        self._small, self._plain = label_font(), label_font()
        self._plain.setPixelSize(12)
        self._bold = QFont(self._plain)
        self._bold.setBold(True)

    def paint_corner(self) -> None:
        self._fill(0, LANES_TOP, "window")
        for bottom in (OVERVIEW_BOTTOM, LANES_TOP):
            self._fill(bottom - 1, 1, "border")
        base = marks_of(self._state)[0]
        self._painter.setFont(self._small)
        for top, bottom, text, role in (
            (0, OVERVIEW_BOTTOM, tr("timeline.overview"), "quiet_text"),
            (OVERVIEW_BOTTOM, RULER_BOTTOM, exact_time(base) if base else "", "text"),
            (RULER_BOTTOM, LANES_TOP, tr("marker.title"), "quiet_text"),
        ):
            self._painter.setPen(self._colours.colour(role))
            box = QRect(0, top, self._width - 8, bottom - top - 1)
            self._painter.drawText(box, _MIDDLE | Qt.AlignmentFlag.AlignRight, text)

    def paint_lanes(self, hovered: Node | None = None) -> None:
        board = self._state.board
        self._fill(LANES_TOP, board.height - LANES_TOP, "base")
        for placed in board.visible():
            self._painter.setClipRect(0, placed.ceiling, self._width, placed.floor - placed.ceiling)
            self._paint_header(placed, placed.node is hovered)
        self._painter.setClipping(False)
        if board.pins:
            self._fill(board.main.top - PIN_GAP, PIN_GAP, "busy")

    def _fill(self, top: int, height: int, role: str) -> None:
        self._painter.fillRect(0, top, self._width, height, self._colours.colour(role))

    def _paint_header(self, placed: Placed, is_hovered: bool) -> None:
        node, line = placed.node, name_line(self._state, placed, self._width)
        is_group = not node.lane and not isinstance(node, HiddenNote)
        ground = ("card" if node.level <= CARD else "group") if is_group else "base"
        top, bottom = max(placed.top, placed.ceiling), min(placed.top + placed.height, placed.floor)
        self._fill(top, bottom - top, "chosen" if node in self._checked else ground)
        self._fill(placed.top + placed.height - 1, 1, "rule")
        if node.can_collapse:
            self._paint_arrow(QPointF(line.left() - 9, line.center().y() + 1), node.collapsed)
        if is_hovered:
            for name, box in buttons_of(self._state, placed, self._width).items():
                self._paint_button(node, name, box)
                line.setRight(box.left() - 2)

        font = self._bold if is_group and node.level <= PROCESS else self._plain
        role = "accent" if isinstance(node, HiddenNote) else "text"
        is_pin = node in self._state.board.pins and node.level > CARD
        title = f"{node.card.root.title(tr)} › {node.title(tr)}" if is_pin else node.title(tr)
        # The tag may be all that tells a CPU process from its GPU.
        tag = node.branch.label[:_LONGEST_TEXT] if node.level == PROCESS and not is_hovered else ""
        tag_room = min(QFontMetrics(self._small).horizontalAdvance(tag), _MOST_TAG) + 2 * _MARGIN
        reserve = 12 * bool(node.offset) + tag_room * bool(tag)
        used = self._write(line, title, font, role, reserve)
        if node.offset:
            used += self._write(line.adjusted(used + 3, 0, 0, 0), "●", self._small, "accent") + 3
        note = _note(node)[:_LONGEST_TEXT]
        if node.is_counter:
            line.translate(0, 15)
        else:
            line.setLeft(line.left() + used + _MARGIN)
            self._painter.setFont(self._small)
            while (
                " " in note and self._painter.fontMetrics().horizontalAdvance(note) > line.width()
            ):
                note = note.rpartition(" ")[0]
        if line.width() > 24:
            self._write(line, note, self._small, "quiet_text")

    def _write(self, box: QRect, text: str, font: QFont, role: str, reserve: int = 0) -> int:
        self._painter.setFont(font)
        self._painter.setPen(self._colours.colour(role))
        metrics = self._painter.fontMetrics()
        shown = metrics.elidedText(
            text[:_LONGEST_TEXT], Qt.TextElideMode.ElideMiddle, box.width() - reserve
        )
        self._painter.drawText(box, _MIDDLE, shown)
        return metrics.horizontalAdvance(shown)

    def _paint_button(self, node: Node, name: str, box: QRect) -> None:
        is_on = {"pin": node in self._state.board.pins, "check": node in self._checked}.get(name)
        picture = icon(
            "checked" if name == "check" and is_on else name, "accent" if is_on else "quiet_text"
        )
        picture.paint(self._painter, QRect(box.center().x() - 6, box.center().y() - 6, 14, 14))

    def _paint_arrow(self, centre: QPointF, collapsed: bool) -> None:
        corners = ((-2, -4), (2, 0), (-2, 4)) if collapsed else ((-4, -2), (0, 2), (4, -2))
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(QPen(self._colours.colour("quiet_text"), 1.4))
        self._painter.drawPolyline([centre + QPointF(*corner) for corner in corners])
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _note(node: Node) -> str:
    if isinstance(node, HiddenNote):
        return ""
    if node.lane and node.is_counter:
        peak = max(node.lane.low, node.lane.high, key=abs)
        value = f"{peak:,.0f}" if 1e6 <= abs(peak) < 1e15 else f"{peak:,.6g}"
        return f"{tr('timeline.counter_peak', value=value)} {node.branch.label}"
    if node.level == CARD:
        card = node.card
        synthetic = tr("info.synthetic") if card.indexed.source.synthetic else ""
        return card.alias or f"{card.capture} {synthetic}".strip()
    pid = node.branch.pid or ""
    has_name = node.level == PROCESS and pid.isdecimal() and not node.branch.template
    is_news = has_name and pid not in node.branch.label.split()
    return f"{node.branch.label} {pid if is_news else ''}".strip()
