"""Parallel coordinates: one axis for each column, one line for each run, and brushes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from lanescope.core.native.compiler import Array
from lanescope.core.training.lineage.axis import Axis, Brush
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs, tooltip
from lanescope.widgets.tables.model import heading
from lanescope.widgets.theme import theme
from lanescope.widgets.training.lineage.scene import FEW_LINES, TOP, Drawing, Scene

# In pixels: how near the pointer must be to an axis and to a line, and where headings end.
_AXIS_REACH, _LINE_REACH, _HEADINGS = 10, 5, TOP - 12
_Cursor = Qt.CursorShape


class _Drag(NamedTuple):
    column_id: str
    start: float
    # The heights of the brush that is being moved. Without them, a new one is drawn.
    moved: tuple[float, float] | None
    span: tuple[float, float] | None = None


class ParallelChart(QAbstractScrollArea):
    brushed = Signal()
    # A row of the table.
    row_chosen = Signal(int)
    row_opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        # By column id.
        self.brushes: dict[str, Brush] = {}
        self.scene = Scene()
        self._rows, self._colouring = np.zeros(0, np.intp), ""
        self._drag: _Drag | None = None
        self._lines, self._lines_view = QImage(), QRect()
        self._job, self._is_outdated = Job(self), False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(170)
        self.viewport().setMouseTracking(True)

    @property
    def drawing(self) -> Drawing:
        return Drawing(self.scene, self.viewport().size(), self.font())

    def show_axes(self, axes: Sequence[Axis], rows: Array, kept: Array) -> None:
        """The axes are scaled to `rows` of the table, of which `kept` pass the filters."""
        self._rows, ids = rows, [axis.column.id for axis in axes]
        # Few runs each get their own colour, and many are coloured by their first value.
        colouring = int(len(rows) > FEW_LINES and len(axes) > 1)
        if self._colouring in ids:
            colouring = ids.index(self._colouring)
        self.scene = Scene(axes, np.isin(rows, kept), colouring)
        self._show_brushes()
        self._lay_out()

    def choose(self, row: int | None) -> None:
        lines = np.flatnonzero(self._rows == row)
        self._mark(chosen=self._marked(int(lines[0])) if len(lines) else None)

    def paintEvent(self, _: QPaintEvent) -> None:
        view = self._view()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), theme().colour("base"))
            painter.translate(-view.left(), 0)
            painter.drawImage(self._lines_view.topLeft(), self._lines)
            self.drawing.paint_axes(painter, view)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._lay_out()

    def scrollContentsBy(self, *_: int) -> None:
        self._draw_lines()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.horizontalScrollBar(), event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self.tip_at(QPointF(event.pos())), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._mark(hovered=None)
        return super().viewportEvent(event)

    def tip_at(self, point: QPointF) -> str:
        if (index := self._heading_at(point)) is not None:
            column = self.scene.axes[index].column
            return paragraphs(column.tip, tr("lineage.colour_tip"), title=heading(column))
        if (index := self._axis_at(point)) is not None:
            column = self.scene.axes[index].column
            tip = tr("lineage.mixed_tip" if column.is_mixed else "lineage.brush_tip")
            return paragraphs(tip, title=heading(column))
        if (line := self._line_at(point)) is None:
            return ""
        row, gap = self._rows[line], self._slot_at(point)
        columns = [axis.column for axis in self.scene.axes]
        near = (c for c in columns[max(gap, 1) : gap + 2])
        values = (f"{heading(column)}: {column.shown(column.logged[row])}" for column in near)
        return tooltip(*values, title=str(columns[0].logged[row]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if (index := self._heading_at(point)) is not None:
            self._colouring = self.scene.axes[index].column.id
            self._mark(colouring=index)
            self._draw_lines()
        elif (index := self._axis_at(point)) is not None:
            column, height = self.scene.axes[index].column, self.drawing.height_at(point.y())
            if column.is_mixed:
                QToolTip.showText(event.globalPosition().toPoint(), self.tip_at(point), self)
            else:
                self._drag = _Drag(column.id, height, self._brush_under(index, height))
        elif (line := self._line_at(point)) is not None:
            self.row_chosen.emit(int(self._rows[line]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._axis_at(point) is None and (line := self._line_at(point)) is not None:
            self.row_opened.emit(int(self._rows[line]))
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, drawing = event.position(), self.drawing
        height = drawing.height_at(point.y())
        if not (drag := self._drag):
            self._hover(point, height)
        elif drag.span or abs(height - drag.start) * drawing.length >= 3:
            span = drag.start, height
            if drag.moved:
                low, high = drag.moved
                shift = min(max(height - drag.start, -low), 1 - high)
                span = low + shift, high + shift
            self._drag = drag._replace(span=span)
            for axis in self.scene.axes:
                if axis.column.id == drag.column_id:
                    self.brushes[drag.column_id] = axis.brush(*span)
            self._show_brushes()
            self.brushed.emit()

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and not drag.span and self.brushes.pop(drag.column_id, None):
            self.brushed.emit()
        self._show_brushes()

    def _hover(self, point: QPointF, height: float) -> None:
        line, cursor = None, _Cursor.PointingHandCursor
        if (index := self._axis_at(point)) is not None:
            cursor = (
                _Cursor.SizeVerCursor if self._brush_under(index, height) else _Cursor.CrossCursor
            )
            if self.scene.axes[index].column.is_mixed:
                cursor = _Cursor.ForbiddenCursor
        elif self._heading_at(point) is None and (line := self._line_at(point)) is None:
            cursor = _Cursor.ArrowCursor
        self.viewport().setCursor(cursor)
        hovered = None if line is None else self._marked(line)
        if hovered != self.scene.hovered:
            self._mark(hovered=hovered)

    def _marked(self, line: int) -> tuple[int, int]:
        return line, int(self._rows[line])

    def _mark(self, **changes: object) -> None:
        self.scene = replace(self.scene, **changes)  # type: ignore[arg-type]
        self.viewport().update()

    def _show_brushes(self) -> None:
        spans = {}
        for index, axis in enumerate(self.scene.axes):
            if self._drag and self._drag.span and self._drag.column_id == axis.column.id:
                spans[index] = self._drag.span
            elif brush := self.brushes.get(axis.column.id):
                spans[index] = axis.height_of(brush.low), axis.height_of(brush.high)
        self._mark(brushes=spans)

    def _brush_under(self, index: int, height: float) -> tuple[float, float] | None:
        """One that fills its axis has nowhere to move to."""
        low, high = self.scene.brushes.get(index, (0.0, 1.0))
        return (low, high) if low <= height <= high and high - low < 1 else None

    def _view(self) -> QRect:
        return self.viewport().rect().translated(self.horizontalScrollBar().value(), 0)

    def _slot_at(self, point: QPointF, reach: int = 0) -> int:
        """The last axis that is no further right than `reach` from the point."""
        drawing = self.drawing
        return int(point.x() + self._view().left() + reach - drawing.left) // drawing.pitch

    def _heading_at(self, point: QPointF) -> int | None:
        index = self._slot_at(point, _AXIS_REACH)
        return index if point.y() < _HEADINGS and 0 <= index < len(self.scene.axes) else None

    def _axis_at(self, point: QPointF) -> int | None:
        index = self._slot_at(point, _AXIS_REACH)
        is_near = index != self._slot_at(point, -_AXIS_REACH) and point.y() >= _HEADINGS
        return index if is_near and 0 <= index < len(self.scene.axes) else None

    def _line_at(self, point: QPointF) -> int | None:
        """The nearest that passes the filters."""
        drawing, scene, gap = self.drawing, self.scene, self._slot_at(point)
        if not (0 <= gap < len(scene.axes) - 1 and scene.is_kept.any()):
            return None
        left, right = (axis.heights for axis in scene.axes[gap : gap + 2])
        share = (point.x() + self._view().left() - drawing.x_of(gap)) / drawing.pitch
        above = left + (right - left) * share - drawing.height_at(point.y())
        slopes = (right - left) * drawing.length / drawing.pitch
        distances = np.where(
            scene.is_kept, abs(above) * drawing.length / np.hypot(1, slopes), np.inf
        )
        return int(distances.argmin()) if distances.min() <= _LINE_REACH else None

    def _lay_out(self) -> None:
        bar, room, drawing = self.horizontalScrollBar(), self.viewport().width(), self.drawing
        bar.setRange(0, drawing.size.width() - room)
        bar.setPageStep(room)
        bar.setSingleStep(drawing.pitch // 3)
        self._draw_lines()

    def _draw_lines(self) -> None:
        """Off the UI thread. A picture under way is finished, or a drag would never show one."""
        self.viewport().update()
        self._is_outdated = self._job.is_busy
        if not self._is_outdated:
            view = self._view()
            work = partial(self.drawing.picture_of_lines, view, self.devicePixelRatioF())
            self._job.start(work, partial(self._take_lines, view))

    def _take_lines(self, view: QRect, lines: QImage) -> None:
        self._lines, self._lines_view = lines, view
        self.viewport().update()
        if self._is_outdated:
            self._draw_lines()
