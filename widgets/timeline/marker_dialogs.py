"""Editing one marker, and the list of them all."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from lanescope.core.trace.view.camera import FIT_MARGIN
from lanescope.core.trace.view.markers import Marker
from lanescope.core.units import short_time
from lanescope.widgets.dialogs import FormDialog, ask_colour
from lanescope.widgets.language import tr
from lanescope.widgets.plain import plain_label
from lanescope.widgets.timeline.state import TimelineState


def _swatch(colour: int) -> QIcon:
    pixmap = QPixmap(12, 12)
    pixmap.fill(QColor(colour))
    swatch = QIcon(pixmap)
    swatch.addPixmap(pixmap, QIcon.Mode.Selected)  # or selection would tint it
    return swatch


def _align_times(item: QTreeWidgetItem) -> None:
    for column in (1, 2):
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


def _delete(state: TimelineState, marker: Marker) -> None:
    state.set_markers([each for each in state.markers if each is not marker])


class MarkerEditor(FormDialog):
    def __init__(self, state: TimelineState, marker: Marker, parent: QWidget) -> None:
        super().__init__(parent, tr("marker.edit"))
        self._state, self._marker = state, marker
        self.name = self.add_field(tr("column.name"), marker.name)
        self.colour_button = QPushButton(tr("marker.recolour"), autoDefault=False)
        self.colour_button.clicked.connect(lambda: ask_colour(self, self._colour, self._set_colour))
        self.form.addRow(tr("marker.colour"), self.colour_button)
        self.add_button(tr("marker.delete"), self._delete)
        self._set_colour(marker.colour)
        self.ask(self._apply)

    def _set_colour(self, colour: int) -> None:
        self._colour = colour
        self.colour_button.setIcon(_swatch(colour))

    def _delete(self) -> None:
        _delete(self._state, self._marker)
        self.reject()

    def _apply(self) -> None:
        self._marker.name, self._marker.colour = self.name.text(), self._colour
        self._state.set_markers(self._state.markers)


class MarkerList(QWidget):
    def __init__(self, state: TimelineState, view: QWidget) -> None:
        super().__init__()
        self._state, self._view = state, view
        self.tree, self._empty = QTreeWidget(), plain_label("quiet", tr("marker.empty"))
        self.tree.setHeaderLabels([tr("column.name"), tr("detail.start"), tr("marker.length")])
        _align_times(self.tree.headerItem())
        self.tree.setRootIsDecorated(False)
        self.tree.setMinimumSize(440, 200)
        self.tree.setColumnWidth(0, 210)
        self.buttons = {
            name: QPushButton(tr(f"marker.{name}")) for name in ("edit", "delete", "clear")
        }
        row, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for button in self.buttons.values():
            row.addWidget(button)
        for widget in (plain_label("strong", tr("marker.title")), self.tree, self._empty):
            column.addWidget(widget)
        column.addLayout(row)
        self.tree.itemClicked.connect(self._jump)
        self.tree.itemActivated.connect(self._jump)
        self.buttons["edit"].clicked.connect(self._edit)
        self.buttons["delete"].clicked.connect(lambda: _delete(state, self._current))
        self.buttons["clear"].clicked.connect(lambda: state.set_markers([]))
        state.markers_changed.connect(self._refresh)
        self._refresh()

    @property
    def _current(self) -> Marker:
        return self._state.markers[self.tree.currentIndex().row()]

    def _refresh(self) -> None:
        markers, row = self._state.markers, self.tree.currentIndex().row()
        self.tree.clear()
        for marker in markers:
            start, length = marker.start_ns - self._state.origin_ns, marker.end_ns - marker.start_ns
            texts = [marker.name, short_time(start), short_time(length) if length else ""]
            _align_times(item := QTreeWidgetItem(self.tree, texts))
            item.setIcon(0, _swatch(marker.colour))
        self.tree.setCurrentIndex(self.tree.model().index(min(max(row, 0), len(markers) - 1), 0))
        self._empty.setVisible(not markers)
        for button in self.buttons.values():
            button.setEnabled(bool(markers))

    def _jump(self) -> None:
        marker = self._current
        self._state.selection.select_marker(marker)
        if marker.end_ns > marker.start_ns:
            self._state.show_range(marker.start_ns, marker.end_ns, FIT_MARGIN)
        else:
            self._state.steer(lambda camera: camera.centre_on(marker.start_ns, marker.end_ns))

    def _edit(self) -> None:
        marker = self._current
        self.window().close()
        MarkerEditor(self._state, marker, self._view)
