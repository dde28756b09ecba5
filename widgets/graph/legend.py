"""What the shapes and lines mean, drawn with the graph's own pens."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lanescope.core.graph.hierarchy import Role
from lanescope.core.graph.layout.drawing import Sort, Style
from lanescope.widgets.graph.pens import Pens
from lanescope.widgets.language import tr
from lanescope.widgets.theme import theme

_Sample = Role | Sort | Style
NODES: dict[str, _Sample] = {
    "namespace": Role.NAMESPACE,
    "aggregation": Role.AGGREGATION,
    "operator": Role.OPERATOR,
    "parameter": Role.PARAMETER,
    "constant": Sort.CONSTANT,
    "virtual": Sort.STAND_IN,
}
EDGES: dict[str, _Sample] = {"data": Style.LEVEL, "control": Style.CONTROL, "back": Style.BACK}
_ROW, _MARGIN, _SAMPLE_WIDTH, _SAMPLE_HEIGHT, _GAP = 22, 8, 26, 13, 7


class Legend(QWidget):
    def __init__(self, samples: dict[str, _Sample]) -> None:
        super().__init__()
        self._samples = samples
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(280, (len(self._samples) + 1) // 2 * _ROW + 2 * _MARGIN)

    def paintEvent(self, _: QPaintEvent) -> None:
        column = (self.width() - _MARGIN) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pens = Pens(painter, 1)
            for index, (name, sample) in enumerate(self._samples.items()):
                cell = QRectF(
                    _MARGIN + index % 2 * column, _MARGIN + index // 2 * _ROW, column, _ROW
                )
                top = cell.center().y() - _SAMPLE_HEIGHT / 2
                _draw(pens, QRectF(cell.left(), top, _SAMPLE_WIDTH, _SAMPLE_HEIGHT), sample)
                painter.setFont(self.font())
                painter.setPen(theme().colour("text"))
                cell.adjust(_SAMPLE_WIDTH + _GAP, 0, 0, 0)
                painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, tr(f"graph.kind.{name}"))


def _draw(pens: Pens, rect: QRectF, sample: _Sample) -> None:
    if isinstance(sample, Role):
        pens.shape(rect, sample)
    elif isinstance(sample, Sort):
        pens.tag(rect.adjusted(0, 0, -8 * (sample == Sort.CONSTANT), 0), sample, "")
    else:
        start, end = [rect.left(), rect.center().y()], [rect.right(), rect.center().y()]
        pens.take_link_pen(sample, is_lit=False)
        pens.link([*start, *start, *end, *end], Style.LEVEL | Style.ARROW_AT_END)
