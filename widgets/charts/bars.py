"""The largest rows of a table, as bars."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from lanescope.core.native.compiler import Array
from lanescope.core.tables.charts import TopBars
from lanescope.core.tables.table import Table
from lanescope.widgets.pictures import save_titled_picture
from lanescope.widgets.plain import tooltip
from lanescope.widgets.theme import theme

_THINNEST, _THICKEST, _MARGIN, _LABEL_SHARE = 15, 26, 8, 0.42
_PICTURE_WIDTH = 1000
_Align = Qt.AlignmentFlag


class BarChart(QWidget):
    row_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[int] = []
        self.labels: list[str] = []
        self.amounts: list[str] = []
        self._lengths: list[float] = []

    def show_top(self, table: Table, bars: TopBars, count: int, among: Array | None) -> None:
        """Of these rows; by default, of all."""
        label, value = table.column(bars.label), table.column(bars.value)
        values = value.values(np.arange(table.row_count))
        rows = np.flatnonzero(~value.is_missing(values))
        rows = rows if among is None else rows[np.isin(rows, among, kind="table")]
        if len(rows) > count:
            rows = np.sort(rows[np.argpartition(-values[rows], count)[:count]])
        rows = rows[np.argsort(-values[rows], kind="stable")]
        self.show_bars(
            rows.tolist(),
            [label.shown(cell) for cell in label.cells(rows)],
            [f"{value.shown(cell)} {value.unit.sign}" for cell in value.cells(rows)],
            (values[rows].clip(0) / (values[rows].max(initial=0) or 1)).tolist(),
        )

    def show_bars(
        self, rows: list[int], labels: list[str], amounts: list[str], lengths: list[float]
    ) -> None:
        """In this order. A length runs from 0 to 1."""
        self.rows, self.labels, self.amounts, self._lengths = rows, labels, amounts, lengths
        self.setMinimumHeight(len(rows) * _THINNEST + _MARGIN)
        self.update()

    def place_of(self, index: int, size: QSize | None = None) -> QRect:
        size = size or self.size()
        pitch = min((size.height() - _MARGIN) // max(len(self.rows), 1), _THICKEST)
        return QRect(_MARGIN, _MARGIN // 2 + index * pitch, size.width() - 2 * _MARGIN, pitch)

    def export(self, path: Path, title: str) -> None:
        """With room for the names, however small it is on screen."""
        size = QSize(_PICTURE_WIDTH, len(self.rows) * _THICKEST + _MARGIN)
        save_titled_picture(path, title, size, lambda painter: self._draw(painter, size))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        index = self._index_at(event.pos().y())
        text = "" if index is None else tooltip(self.amounts[index], title=self.labels[index])
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(round(event.position().y()))) is not None:
            self.row_chosen.emit(self.rows[index])

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter, self.size())

    def _index_at(self, y: int) -> int | None:
        places = map(self.place_of, range(len(self.rows)))
        return next(
            (n for n, place in enumerate(places) if place.top() <= y <= place.bottom()), None
        )

    def _draw(self, painter: QPainter, size: QSize) -> None:
        colours, metrics = theme(), self.fontMetrics()
        painter.fillRect(QRect(QPoint(), size), colours.colour("base"))
        painter.setFont(self.font())
        labels, amounts = (
            max(map(metrics.horizontalAdvance, texts), default=0) + _MARGIN
            for texts in (self.labels, self.amounts)
        )
        labels = min(labels, round(size.width() * _LABEL_SHARE))
        for index, length in enumerate(self._lengths):
            place = self.place_of(index, size)
            label = metrics.elidedText(self.labels[index], Qt.TextElideMode.ElideRight, labels - 6)
            painter.setPen(colours.colour("text"))
            painter.drawText(place, _Align.AlignVCenter | Qt.TextFlag.TextDontClip, label)
            bar = place.adjusted(labels, 2, 0, -2)
            bar.setWidth(max(round((bar.width() - amounts) * length), 1))
            painter.fillRect(bar, colours.colour("counter"))
            place.setLeft(bar.right() + 6)
            painter.setPen(colours.colour("quiet_text"))
            painter.drawText(
                place, _Align.AlignVCenter | Qt.TextFlag.TextDontClip, self.amounts[index]
            )
