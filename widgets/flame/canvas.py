"""The flame graph on the screen, and the pointer on it."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QMenu, QToolTip

from lanescope.core.trace.schema import NONE
from lanescope.widgets.flame.painting import ROW_HEIGHT, Flame
from lanescope.widgets.flame.wording import frame_name, frame_tip
from lanescope.widgets.language import tr
from lanescope.widgets.theme import theme

# A frame's depth, and its place in that row.
Spot = tuple[int, int]
_HINT_MARGIN = 24


class FlameCanvas(QAbstractScrollArea):
    # The names that lead to a frame.
    zoom_wanted = Signal(object)
    # A card and a slice id.
    reveal_wanted = Signal(object, int)
    width_changed = Signal()
    bottom_reached = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Or its coming and going would move the frames under the pointer.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(ROW_HEIGHT)
        self.viewport().setMouseTracking(True)
        self.flame: Flame | None = None
        self.hint = ""
        self._hovered: Spot | None = None

    def show_flame(self, flame: Flame | None, hint: str = "") -> None:
        self.flame, self.hint, self._hovered = flame, hint, None
        self._fit_scroll_bar()
        self._redraw()

    def box_of(self, spot: Spot) -> QRect:
        assert self.flame
        box = self.flame.box(*spot, self.viewport().width())
        return box.translated(0, -self.verticalScrollBar().value())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, scroll = self.viewport().rect(), self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, theme().colour("base"))
            if not self.flame:
                painter.setPen(theme().colour("quiet_text"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area.adjusted(_HINT_MARGIN, 0, -_HINT_MARGIN, 0), flags, self.hint)
                return
            top, bottom = event.rect().top() + scroll, event.rect().bottom() + scroll
            painter.translate(0, -scroll)
            self.flame.paint(
                painter, area.width(), range(top // ROW_HEIGHT, bottom // ROW_HEIGHT + 1)
            )
            if self._hovered:
                painter.setPen(theme().colour("text"))
                painter.drawRect(self.box_of(self._hovered).adjusted(0, scroll, -1, scroll - 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()
        if event.size().width() != event.oldSize().width():
            self.width_changed.emit()

    def scrollContentsBy(self, _dx: int, _dy: int) -> None:
        self._redraw()
        self._watch_bottom()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._tell(event.pos())
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (spot := self._spot_at(point)) != self._hovered:
            self._hover(spot)
            self._tell(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and spot:
            self._zoom(spot)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has zoomed."""
        event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        flame, spot = self.flame, self._spot_at(event.pos())
        if not flame:
            return
        menu, layout = QMenu(self), flame.layout
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if spot and (frame := layout.rows[spot[0]][spot[1]])["node"] != NONE:
            trace, longest = layout.tree.longest(frame["node"])
            card, name = flame.card_of[trace], frame_name(layout, frame)
            menu.addAction(tr("flame.show_longest"), lambda: self.reveal_wanted.emit(card, longest))
            menu.addAction(tr("flame.copy_name"), lambda: QApplication.clipboard().setText(name))
            menu.addSeparator()
        reset = menu.addAction(tr("flame.reset"), lambda: self.zoom_wanted.emit(()))
        reset.setEnabled(bool(layout.outlook.zoom))
        menu.popup(event.globalPos())

    def _zoom(self, spot: Spot) -> None:
        """Frames that are too narrow lead to their parent, under which they are wider."""
        assert self.flame
        lineage = self.flame.layout.lineage(*spot)
        self.zoom_wanted.emit(tuple(int(each["name"]) for each in lineage if each["node"] != NONE))

    def _spot_at(self, point: QPoint) -> Spot | None:
        depth = (point.y() + self.verticalScrollBar().value()) // ROW_HEIGHT
        share = (point.x() + 0.5) / max(self.viewport().width(), 1)
        place = self.flame.layout.place_at(depth, share) if self.flame else None
        return None if place is None else (depth, place)

    def _hover(self, spot: Spot | None) -> None:
        for each in filter(None, (self._hovered, spot)):
            self.viewport().update(self.box_of(each))
        self._hovered, shape = spot, Qt.CursorShape
        self.viewport().setCursor(shape.PointingHandCursor if spot else shape.ArrowCursor)

    def _tell(self, point: QPoint) -> None:
        spot, viewport = self._spot_at(point), self.viewport()
        if self.flame and spot:
            tip = frame_tip(self.flame.layout, *spot)
            QToolTip.showText(viewport.mapToGlobal(point), tip, viewport, self.box_of(spot))
        else:
            QToolTip.hideText()

    def _redraw(self) -> None:
        viewport = self.viewport()
        pointer = viewport.mapFromGlobal(QCursor.pos())
        self._hover(self._spot_at(pointer) if viewport.underMouse() else None)
        viewport.update()

    def _fit_scroll_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        rows = len(self.flame.layout.rows) if self.flame else 0
        # Zooming into a shallow frame must not pull it from under the pointer.
        is_zoomed = bool(self.flame and self.flame.layout.outlook.zoom)
        least = bar.value() if is_zoomed and bar.value() < rows * ROW_HEIGHT else 0
        bar.setRange(0, max(rows * ROW_HEIGHT - height, least))
        bar.setPageStep(height)
        self._watch_bottom()

    def _watch_bottom(self) -> None:
        bar = self.verticalScrollBar()
        if self.flame and bar.value() + bar.pageStep() > bar.maximum():
            self.bottom_reached.emit()
