"""Part of a tensor as a table. Only the cells in sight are ever formatted."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QTableView

from lanescope.core.training.media.slicing import Part
from lanescope.core.training.media.tensor_values import LARGE, Statistics, value_text
from lanescope.widgets.dialogs import warn
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.tables.grid import ROW_HEIGHT
from lanescope.widgets.tables.model import Index
from lanescope.widgets.theme import theme

_Role = Qt.ItemDataRole
_DISPLAY, _TIP, _ALIGNMENT, _GROUND, _INK = map(
    int,
    (
        _Role.DisplayRole,
        _Role.ToolTipRole,
        _Role.TextAlignmentRole,
        _Role.BackgroundRole,
        _Role.ForegroundRole,
    ),
)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_POSITIVE, _NEGATIVE, _DEEPEST = "#e07b00", "#1e7fe0", 0.4
_PADDING, _MOST_COPIED = 18, 1_000_000
# Qt measures a table in pixels, in 32 bits.
_MOST_PIXELS = 2**31 - 2**16


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.part, self.shape = Part(np.empty((0, 0)), None, None), (0, 0)
        # The sizes that get no tint, and the deepest.
        self.sizes = 0.0, 0.0
        self.shown: Callable[[Any], str] = str
        self.exact: Callable[[Any], str] = str

    def rowCount(self, parent: Index | None = None) -> int:
        return self.shape[0]

    def columnCount(self, parent: Index | None = None) -> int:
        return self.shape[1]

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return _RIGHT
        if role not in (_DISPLAY, _TIP, _GROUND, _INK):
            return None
        value = self.part.values[index.row(), index.column()]
        if role in (_DISPLAY, _TIP):
            return self.shown(value) if role == _DISPLAY else tooltip(self.exact(value))
        if not math.isfinite(value):
            return theme().colour("error" if role == _INK else "error_ground")
        smallest, largest = self.sizes
        if role == _INK or smallest == largest:
            return None
        colour = QColor(_POSITIVE if value > 0 else _NEGATIVE)
        colour.setAlphaF(_DEEPEST * ((abs(float(value)) - smallest) / (largest - smallest)))
        return colour

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return _RIGHT if role == _ALIGNMENT else None
        is_row = orientation == Qt.Orientation.Vertical
        span = self.part.rows if is_row else self.part.columns
        if span is None:
            return "" if is_row else tr("histograms.value")
        return str(span[section]) if section < len(span) else None


class TensorGrid(QTableView):
    """A cell's tint gives its sign and its size."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.cells, self._copying = _Cells(self), Job(self)
        self.setModel(self.cells)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            # Asking whether a row or a column is selected would visit each of its cells.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
            header.sectionPressed.disconnect()
            header.sectionEntered.disconnect()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)

    def show_part(self, part: Part, dtype: str, facts: Statistics, decimals: int) -> bool:
        """False if it is too long for Qt, and its end is left out. The scroll position stays."""
        cells, shown = self.cells, value_text(dtype, decimals)
        last = max(part.columns[0], part.columns[-1]) if part.columns else tr("histograms.value")
        samples = str(last), shown(-math.inf), *map(shown, (facts.minimum, facts.maximum, 0))
        largest = max(abs(facts.minimum), abs(facts.maximum))
        if largest >= LARGE:
            samples = *samples, shown(1 - LARGE)
        width = max(map(self.fontMetrics().horizontalAdvance, samples)) + _PADDING
        rows, columns = part.values.shape
        shape = min(rows, _MOST_PIXELS // ROW_HEIGHT), min(columns, _MOST_PIXELS // width)
        if is_new := shape != cells.shape:
            cells.beginResetModel()
        cells.part, cells.shape = part, shape
        cells.sizes = float(max(facts.minimum, -facts.maximum, 0)), float(largest)
        cells.shown, cells.exact = shown, value_text(dtype, None)
        self.horizontalHeader().setDefaultSectionSize(width)
        if is_new:
            cells.endResetModel()
        for orientation in Qt.Orientation:
            cells.headerDataChanged.emit(orientation, 0, 0)
        for view in (self, self.horizontalHeader(), self.verticalHeader()):
            view.viewport().update()
        return shape == part.values.shape

    def copy(self) -> None:
        """The chosen cells or else all, with every digit."""
        values, exact = self.cells.part.values, self.cells.exact
        for area in self.selectionModel().selection().toList()[:1]:
            values = values[area.top() : area.bottom() + 1, area.left() : area.right() + 1]
        if values.size > _MOST_COPIED:
            warn(self, tr("tensors.too_many_to_copy", most=f"{_MOST_COPIED:,}"))
        else:
            self._copying.start(
                lambda: "".join("\t".join(map(exact, row)) + "\n" for row in values),
                QGuiApplication.clipboard().setText,
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("detail.copy"), self.copy)
        menu.popup(event.globalPos())

    def keyboardSearch(self, _: str, /) -> None:
        """Qt would read every row."""
