"""A graph under the mouse and the keys."""

from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip

from lanescope.core.graph.hierarchy import NOTHING, Hierarchy
from lanescope.core.graph.layout.drawing import meeting
from lanescope.core.graph.model import Graph
from lanescope.core.graph.scene import Scene
from lanescope.widgets.graph.export import MARGIN, export_graph, whole_area
from lanescope.widgets.graph.minimap import Minimap
from lanescope.widgets.graph.painting import rect_from
from lanescope.widgets.graph.pens import sign_of
from lanescope.widgets.graph.state import GraphState, Move
from lanescope.widgets.graph.surface import Surface
from lanescope.widgets.graph.whereabouts import Whereabouts
from lanescope.widgets.plain import tooltip

_ZOOM_STEP = 1.25
_NOTCH, _KEY_STEP, _CORNER_GAP = 120, 80, 10
_Key = Qt.Key
_PANS = {
    _Key.Key_Left: (1, 0),
    _Key.Key_Right: (-1, 0),
    _Key.Key_Up: (0, 1),
    _Key.Key_Down: (0, -1),
}


class GraphCanvas(Surface):
    # A node of the graph, or -1.
    node_chosen = Signal(int)

    def __init__(self, is_preview: bool = False) -> None:
        """A preview is still, shows all of the graph, and lets the mouse through."""
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_preview)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_preview else Qt.FocusPolicy.StrongFocus)
        self.state, self.minimap = GraphState(self), Minimap(self.camera, self)
        self._is_preview, self._is_untouched, self._node = is_preview, True, NOTHING
        self._pressed: QPointF | None = None
        self._is_dragging = False
        self._clicked: int | None = None
        # The scale and the middle of the view, for graphs that the user may come back to.
        self._left_at = WeakKeyDictionary[Hierarchy, tuple[float, QPointF]]()
        self.whereabouts = Whereabouts(self)
        self.minimap.hide()
        self.minimap.moved.connect(self._centre_on)
        self.state.changed.connect(self._show_picture)

    def show_graph(self, graph: Graph) -> None:
        if not self.state.stage or self.state.stage.graph is not graph:
            self.state.show(graph, 0 if self._is_preview and graph.is_pipeline else None)

    def export(self, path: Path) -> None:
        """The whole graph. Raises OSError."""
        if self.picture:
            export_graph(self.picture, path)

    def fit(self) -> None:
        self.camera.fit()
        self._moved_by_user()

    def zoom(self, steps: float, around: QPointF | None = None) -> None:
        around = QRectF(self.rect()).center() if around is None else around
        self.camera.zoom(_ZOOM_STEP**steps, around)
        self._moved_by_user()

    def item_at(self, point: QPointF) -> int | None:
        """The innermost."""
        if not self.picture:
            return None
        drawing, at = self.picture.scene.drawing, self.camera.to_world(point)
        for part in (drawing.tags, drawing.boxes):
            items = part.items[meeting(part.rects, (at.x(), at.y()) * 2)]
            for item in items[items != NOTHING][-1:].tolist():
                return item
        return None

    def view_changed(self) -> None:
        super().view_changed()
        shows_all = self.camera.area.adjusted(-1, -1, 1, 1).contains(self.camera.world)
        self.minimap.setVisible(bool(self.picture) and not shows_all and not self._is_preview)
        self.whereabouts.follow(self.picture and self.picture.scene, self.camera.area)
        corner = self.size() - self.minimap.size()
        self.minimap.move(corner.width() - _CORNER_GAP, corner.height() - _CORNER_GAP)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        item, text = self.item_at(QPointF(event.pos())), ""
        if self.picture and item is not None:
            hierarchy = self.picture.scene.hierarchy
            path, label = hierarchy.path(item), hierarchy.labels[item]
            text = tooltip(path * (path != label), title=label)
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def showEvent(self, _: QShowEvent) -> None:
        self.view_changed()

    def resizeEvent(self, event: QResizeEvent) -> None:
        middle = self.camera.area.center()
        self.camera.size = QSizeF(event.size()).expandedTo(QSizeF(1, 1))
        self.camera.centre_on(middle)
        if self._is_untouched and self.picture:
            self._start(self.picture.scene)
        self.view_changed()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, modifiers = event.angleDelta(), event.modifiers()
        is_swipe = event.phase() != Qt.ScrollPhase.NoScrollPhase or turn.x()
        if modifiers & Qt.KeyboardModifier.ShiftModifier or (is_swipe and not modifiers):
            self.pan(QPointF(event.pixelDelta() or turn))
        else:
            self.zoom(turn.y() / _NOTCH, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._is_dragging = event.position(), False
        if event.button() == Qt.MouseButton.RightButton:
            self._pressed = None
            self.state.select(self.item_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            step = event.position() - self._pressed
            self._is_dragging |= step.manhattanLength() >= QApplication.startDragDistance()
            if self._is_dragging:
                self._pressed = event.position()
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self.pan(step)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.unsetCursor()
        pressed, self._pressed = self._pressed, None
        if pressed is not None and not self._is_dragging and self.picture:
            self._click(self.picture.scene, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has selected it, unless that already opened or revealed something."""
        item = self.state.outlook.selected
        if event.button() == Qt.MouseButton.LeftButton and item == self._clicked:
            self.state.toggle_selected()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pan := _PANS.get(_Key(event.key())):
            self.pan(QPointF(*pan) * _KEY_STEP)
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self.state.toggle_selected()
        elif event.key() == _Key.Key_Escape and self.state.outlook.selected is not None:
            self.state.select(None)
        else:
            super().keyPressEvent(event)

    def _click(self, scene: Scene, point: QPointF) -> None:
        item, at, self._clicked = self.item_at(point), self.camera.to_world(point), None
        if item is None:
            self.state.select(None)
        elif scene.hierarchy.is_scope[item] and sign_of(_rect_of(scene, item)).contains(at):
            self.state.toggle(item)
        elif scene.hierarchy.is_constant[item] or _rect_of(scene, item).contains(at):
            self._clicked = item
            self.state.select(item)
        else:  # a stand-in
            self.state.reveal(item)

    def pan(self, pixels: QPointF) -> None:
        self.camera.pan(pixels)
        self._moved_by_user()

    def _centre_on(self, point: QPointF) -> None:
        self.camera.centre_on(point)
        self._moved_by_user()

    def _moved_by_user(self) -> None:
        self._is_untouched = False
        self.view_changed()

    def _start(self, scene: Scene) -> None:
        self._is_untouched = True
        if self._is_preview:
            self.camera.fit()
        else:
            self.camera.start_at(_first_in(scene, self.camera.world))

    def _show_picture(self, move: Move) -> None:
        before, self.picture = self.picture and self.picture.scene, self.state.picture
        if before and not self.picture and not self._is_untouched:
            self._left_at[before.hierarchy] = self.camera.scale, self.camera.area.center()
        if self.picture:
            scene, selected = self.picture.scene, self.picture.scene.outlook.selected
            self.camera.world, rect = whole_area(scene.drawing), _rect_of(scene, selected)
            if not before or move == Move.START:
                self._start(scene)
            if not before and (left_at := self._left_at.pop(scene.hierarchy, None)):
                self.camera.scale, self._is_untouched = left_at[0], False
                self.camera.centre_on(left_at[1])
            if rect and move in (Move.FOLLOW, Move.CENTRE):
                is_same = before and before.hierarchy is scene.hierarchy
                self._follow(move, rect, _rect_of(before if is_same else None, selected))
                is_wide = rect.width() > self.camera.area.width()
                if is_wide and scene.hierarchy.is_scope[selected]:  # its middle may well be empty
                    self._show_first(_first_in(scene, rect))
            self.camera.pan(QPointF())
            if not self._is_preview:
                self.minimap.set_picture(self.picture)
            node = NOTHING if selected is None else int(scene.hierarchy.nodes[selected])
            if node != self._node:
                self._node = node
                self.node_chosen.emit(node)
        self.view_changed()

    def _show_first(self, first: QRectF) -> None:
        area = self.camera.area
        y = area.center().y() if first.bottom() + MARGIN < area.bottom() else first.center().y()
        self.camera.centre_on(QPointF(first.center().x(), y))

    def _follow(self, move: Move, rect: QRectF, former: QRectF) -> None:
        self._is_untouched = False
        room = rect.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
        if move == Move.FOLLOW and former:
            across = rect.center().x() - former.center().x()
            self.camera.origin += QPointF(across, rect.top() - former.top())
            self.camera.bring_into_view(room)
        else:
            self.camera.look_at(room)


def _first_in(scene: Scene, area: QRectF) -> QRectF:
    """The closed box at which the flow starts there."""
    rects = scene.drawing.boxes.rects[~scene.drawing.boxes.is_open]
    rects = rects[meeting(rects, area.getCoords())]  # type: ignore[arg-type]
    return rect_from(*rects[np.argmin(rects[:, 0 if scene.hierarchy.graph.is_pipeline else 1])])


def _rect_of(scene: Scene | None, item: int | None) -> QRectF:
    found = scene.rect_of(item) if scene and item is not None else None
    return QRectF() if found is None else rect_from(*found)
