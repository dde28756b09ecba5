"""Column headings, with a filter field under each when they are wanted."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.filters import bounds_of
from lanescope.widgets.language import tr
from lanescope.widgets.plain import paragraphs

_FIELD_ROW = 26


class FilterHeader(QHeaderView):
    filters_changed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        # By column id. Empty while filters are not wanted.
        self.fields: dict[str, QLineEdit] = {}
        self._columns: Sequence[Column] = ()
        self.setSectionsClickable(True)
        self.setHighlightSections(False)
        self.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.sectionResized.connect(self.place_fields)

    @property
    def filters(self) -> dict[str, str]:
        return {key: field.text() for key, field in self.fields.items() if field.text()}

    def show_fields(self, columns: Sequence[Column], filters: Mapping[str, str]) -> None:
        """A field that stays keeps its focus."""
        wanted, self._columns = {column.id for column in columns}, columns
        for column_id in self.fields.keys() - wanted:
            field = self.fields.pop(column_id)
            field.hide()
            field.deleteLater()
        for column in columns:
            if column.id not in self.fields:
                self.fields[column.id] = QLineEdit(self)
                self.fields[column.id].setObjectName("column_filter")
                self.fields[column.id].textEdited.connect(self._take_edit)
            field, kind = self.fields[column.id], "text" if column.unit == Unit.TEXT else "number"
            if field.text() != filters.get(column.id, ""):
                field.setText(filters.get(column.id, ""))
            field.setPlaceholderText(tr(f"table.filter_{kind}"))
            field.setToolTip(paragraphs(tr(f"table.filter_{kind}_tip")))
        self._mark_unreadable()
        self.geometriesChanged.emit()
        self.place_fields()

    def place_fields(self) -> None:
        top = self.sizeHint().height() - _FIELD_ROW
        for index, column in enumerate(self._columns):
            left, width = self.sectionViewportPosition(index), self.sectionSize(index)
            self.fields[column.id].setGeometry(left + 2, top + 2, width - 4, _FIELD_ROW - 4)
            self.fields[column.id].setVisible(not self.isSectionHidden(index))

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0, _FIELD_ROW * bool(self.fields))

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        super().paintSection(
            painter, rect.adjusted(0, 0, 0, -_FIELD_ROW * bool(self.fields)), index
        )

    def _take_edit(self) -> None:
        self._mark_unreadable()
        self.filters_changed.emit()

    def _mark_unreadable(self) -> None:
        for column in self._columns:
            field = self.fields[column.id]
            is_bad = column.unit != Unit.TEXT and bool(field.text()) and not bounds_of(field.text())
            if is_bad != bool(field.property("unreadable")):
                field.setProperty("unreadable", is_bad)
                field.style().polish(field)
