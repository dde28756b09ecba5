"""The cards of a run's dashboard. Each previews one tag or graph, and leads to its page."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QListView, QStackedWidget, QStyleOptionComboBox, QWidget

from lanescope.core.errors import RefusedError, attempt
from lanescope.core.graph.model import Graph, GraphSource
from lanescope.core.training.curves.line import Options
from lanescope.core.training.model import Scalars
from lanescope.widgets.graph.canvas import GraphCanvas
from lanescope.widgets.icon_button import IconButton
from lanescope.widgets.jobs import Job
from lanescope.widgets.language import tr
from lanescope.widgets.plain import tooltip
from lanescope.widgets.training.card_grid import Card
from lanescope.widgets.training.hint_stack import HintStack, refusal_text
from lanescope.widgets.training.media.view import Choices, View
from lanescope.widgets.training.scalars.chart import Chart
from lanescope.widgets.training.scalars.drawing import Style

_ARROW_ROOM, _SWITCH_SHARE = 40, 0.6


class _TagBox(QComboBox):
    """As wide as its choice, where the card has room. Long tags differ at both ends."""

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=10)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setView(QListView(uniformItemSizes=True))
        self.setStyleSheet("combobox-popup: 0")  # else it lists thousands without scrolling
        self.currentTextChanged.connect(self.updateGeometry)
        self.room = 0

    def sizeHint(self) -> QSize:
        wanted = self.fontMetrics().horizontalAdvance(self.currentText()) + _ARROW_ROOM
        return super().sizeHint().expandedTo(QSize(min(wanted, self.room), 0))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        middle, width = Qt.TextElideMode.ElideMiddle, self.width() - _ARROW_ROOM + 1
        option.currentText = self.fontMetrics().elidedText(option.currentText, middle, width)


class PreviewCard(Card):
    # Its page is wanted.
    opened = Signal()
    switch_tip = "dashboard.tag"

    def __init__(self, kind: str, content: QWidget) -> None:
        super().__init__(kind)
        self.items: Mapping[str, Any] = {}
        self.switch, self.open_button = _TagBox(), IconButton("right", "dashboard.open")
        self._names = QStringListModel(self)
        self.switch.setModel(self._names)
        self.fill(content, buttons=(self.switch, self.open_button))
        self.full_screen.hide()
        self.switch.activated.connect(self.show_chosen)
        self.open_button.clicked.connect(self.opened)

    def preview(self, name: str, item: Any) -> None:
        raise NotImplementedError

    def choose(self, name: str) -> None:
        """Makes what `preview` needs."""

    def forget(self) -> None:
        """Another run follows."""

    def show_items(self, items: Mapping[str, Any]) -> None:
        """The choice stays while there is an item of that name. It starts with the loss, if any."""
        self.items, names = items, list(items)
        if names != self._names.stringList():
            chosen = self.switch.currentText()
            if chosen not in items:
                chosen = next((name for name in names if "loss" in name.casefold()), names[0])
            self._names.setStringList(names)
            self.switch.setCurrentIndex(names.index(chosen))
        self.title.setText(tr(f"dashboard.card.{self.name}"))
        self.choose(self.switch.currentText())

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.switch.room = round(self.width() * _SWITCH_SHARE)
        self.switch.updateGeometry()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Of a click that its content had no use for."""
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self.opened.emit()

    def show_chosen(self) -> None:
        name = self.switch.currentText()
        self.switch.setToolTip(tooltip(name, title=tr(self.switch_tip)))
        self.switch.setAccessibleName(tr(self.switch_tip))
        self.choose(name)
        self.preview(name, self.items[name])


class SeriesCard(PreviewCard):
    def __init__(self, kind: str, make_view: Callable[[Choices], View]) -> None:
        self._holder = QStackedWidget()
        super().__init__(kind, self._holder)
        self._make_view, self._tag = make_view, ""
        self.view: View | None = None

    def choose(self, name: str) -> None:
        if not self.view or name != self._tag:
            self.forget()
            self.view, self._tag = self._make_view(Choices()), name
            self._holder.addWidget(self.view)

    def preview(self, name: str, item: Any) -> None:
        assert self.view
        self.view.show_series(item)

    def forget(self) -> None:
        if self.view:
            self._holder.removeWidget(self.view)
            self.view.deleteLater()
        self.view = None


class ScalarCard(PreviewCard):
    def __init__(self) -> None:
        self.chart = Chart()
        super().__init__("scalars", self.chart)

    def preview(self, name: str, item: Scalars) -> None:
        self.chart.show_lines({name: item}, Options(), Style())


class GraphCard(PreviewCard):
    """It reads its graph itself, so that a large one delays no other card."""

    switch_tip = "dashboard.file"

    def __init__(self, kind: str) -> None:
        self.canvas = GraphCanvas(is_preview=True)
        self.stack = HintStack(self.canvas)
        super().__init__(kind, self.stack)
        self.source: GraphSource | None = None
        self._refusal: RefusedError | None = None
        self._job = Job(self)
        self.stack.setCursor(Qt.CursorShape.PointingHandCursor)
        self.canvas.state.changed.connect(self._describe)

    def preview(self, name: str, item: GraphSource) -> None:
        self.switch.setVisible(len(self.items) > 1)
        if item != self.source:
            self.source, self._refusal = item, None
            self._job.start(lambda: attempt(item.read), self._take)
        self._describe()

    def _take(self, outcome: Graph | RefusedError) -> None:
        if isinstance(outcome, RefusedError):
            self._refusal = outcome
        else:
            self.canvas.show_graph(outcome)
        self._describe()

    def _describe(self) -> None:
        is_drawn = self.canvas.state.picture and not self._job.is_busy
        waiting = "" if is_drawn else tr("table.working")
        self.stack.say(refusal_text(self._refusal) if self._refusal else waiting)
