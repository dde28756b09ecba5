"""Cells that are more than text: a share's bar, and a tree's node."""

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lanescope.core.tables.tree import DEEPEST_INDENT
from lanescope.widgets.tables.model import Index, TableModel
from lanescope.widgets.theme import theme

_INDENT, _ARROW_WIDTH = 14, 18
_BAR_MARGIN, _BAR_OPACITY = 3, 0.4


def indent_of(depth: int) -> int:
    """Where a node's text starts."""
    return min(depth, DEEPEST_INDENT) * _INDENT + _ARROW_WIDTH


class _Cell(QStyledItemDelegate):
    def __init__(self, model: TableModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def _paint_ground(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme().colour("chosen"))


class ShareCell(_Cell):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint_ground(painter, option)
        model, margin = self._model, _BAR_MARGIN
        rows = model.table_rows(index.row(), index.row() + 1)
        share = float(model.table.columns[index.column()].values(rows)[0])
        if share > 0:
            bar, colour = QRectF(option.rect), theme().colour("counter")
            bar.adjust(margin, margin, -margin, -margin)
            bar.setWidth(max(bar.width() * min(share, 100) / 100, 1))
            colour.setAlphaF(_BAR_OPACITY)
            painter.fillRect(bar, colour)
        painter.setPen(theme().colour("text"))
        flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(option.rect.adjusted(0, 0, -6, 0), flags, index.data())


class NodeCell(_Cell):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, row = self._model, self._model.table_row(index.row())
        tree, is_open = model.table.tree, model.is_open
        assert tree and is_open is not None
        self._paint_ground(painter, option)
        indent, own = indent_of(int(tree.depths[row])), QStyleOptionViewItem(option)
        own.rect = option.rect.adjusted(indent - 4, 0, 0, 0)
        super().paint(painter, own, index)
        if tree.has_children[row] and indent < option.rect.width():
            place = QRect(option.rect)
            place.setLeft(place.left() + indent - _ARROW_WIDTH)
            _paint_arrow(painter, QPointF(place.left() + 10, place.center().y() + 1), is_open[row])


def _paint_arrow(painter: QPainter, centre: QPointF, is_open: bool) -> None:
    corners = [(-3.5, -2), (0, 1.5), (3.5, -2)] if is_open else [(-2, -3.5), (1.5, 0), (-2, 3.5)]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme().colour("quiet_text"), 1.4))
    painter.drawPolyline([centre + QPointF(*corner) for corner in corners])
    painter.restore()
