"""Names the open scope in the middle of the view, once its title is out of sight."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QLabel, QWidget

from lanescope.core.graph.layout.drawing import meeting
from lanescope.core.graph.layout.lettering import on_one_line
from lanescope.core.graph.scene import Scene

_PADDING = 6


class Whereabouts(QLabel):
    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas, textFormat=Qt.TextFormat.PlainText)
        self.setAutoFillBackground(True)
        self.setContentsMargins(_PADDING, 2, _PADDING, 3)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._canvas = canvas

    def follow(self, scene: Scene | None, area: QRectF) -> None:
        path = on_one_line(_scope_around(scene, area)) if scene else ""
        room = self._canvas.width() - 4 * _PADDING
        self.setText(self.fontMetrics().elidedText(path, Qt.TextElideMode.ElideLeft, room))
        self.adjustSize()
        self.setVisible(bool(path))


def _scope_around(scene: Scene, area: QRectF) -> str:
    boxes, middle = scene.drawing.boxes, area.center()
    rows = meeting(boxes.rects, (middle.x(), middle.y()) * 2)
    for row in rows[boxes.is_open[rows]][-1:].tolist():
        left, top, right, _ = boxes.rects[row].tolist()
        if not area.contains(QPointF((left + right) / 2, top)):
            return scene.hierarchy.path(int(boxes.items[row]))
    return ""
