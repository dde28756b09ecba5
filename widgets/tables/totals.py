"""A row of totals that stays under a table's columns."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from lanescope.widgets.language import tr
from lanescope.widgets.tables.model import TableModel, alignment
from lanescope.widgets.theme import theme


class TotalsRow(QWidget):
    def __init__(self, model: TableModel, header: QHeaderView, height: int) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self._model, self._header = model, header
        header.sectionResized.connect(self.update_row)

    @property
    def texts(self) -> list[str]:
        table = self._model.table
        return [
            tr("table.totals"),
            *(each.shown(table.totals.get(each.id)) for each in table.columns[1:]),
        ]

    def update_row(self) -> None:
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("window"))
            painter.fillRect(0, 0, self.width(), 1, theme().colour("border"))
            for index, (column, text) in enumerate(
                zip(self._model.table.columns, self.texts, strict=False)
            ):
                left, width = (
                    self._header.sectionViewportPosition(index),
                    self._header.sectionSize(index),
                )
                painter.drawText(
                    QRect(left + 6, 0, width - 12, self.height()), alignment(column), text
                )
